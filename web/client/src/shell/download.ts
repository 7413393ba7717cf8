import { fileNameOf } from "../clang/languages";
import { isMIR, isWords } from "../code/input";
import { sourceOf } from "../engine/text";
import type { App } from "../state/app";
import { fileNameFor } from "../state/title";

export function download(fileName: string, content: string | Uint8Array<ArrayBuffer>) {
  const type = typeof content === "string" ? "text/plain" : "application/octet-stream";
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type }));
  anchor.download = fileName;
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}

export function downloadInput({ explorer, workspace }: App) {
  const text = explorer.text.value;
  const { source } = explorer.view.value;
  if (source) return download(fileNameOf(source), sourceOf(text));
  const extension = explorer.isLog.value ? "log" : isMIR(text) ? "mir" : isWords(text) ? "txt" : "ll";
  download(fileNameFor(workspace.title.value, extension), sourceOf(text));
}
