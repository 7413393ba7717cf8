import { fileNameOf } from "../clang/languages";
import { isMIR, isWords } from "../code/input";
import { sourceOf } from "../engine/text";
import type { App } from "../state/app";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";

export function inputFileName({ explorer, workspace }: App): string {
  const text = explorer.text.value;
  const { source } = explorer.view.value;
  const extension = explorer.isLog.value ? "log" : isMIR(text) ? "mir" : isWords(text) ? "txt" : "ll";
  return source ? fileNameOf(source) : fileNameFor(workspace.title.value, extension);
}

export function downloadInput(app: App) {
  download(inputFileName(app), sourceOf(app.explorer.text.value));
}
