import { sourceOf } from "../engine/text";
import type { App } from "../state/app";
import { fileNameFor } from "../state/title";

export function downloadInput({ explorer, workspace }: App) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([sourceOf(explorer.text.value)], { type: "text/plain" }));
  anchor.download = fileNameFor(workspace.title.value);
  anchor.click();
  URL.revokeObjectURL(anchor.href);
}
