import type { App } from "../state/app";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";

/** A workspace file is a link's fragment under a line that says what it is; internal/workspace writes the same. */
export async function workspaceFile({ workspace }: App): Promise<string> {
  return `passlens workspace: drop this file on the explorer to open it\n#${await workspace.link()}\n`;
}

export async function downloadWorkspace(app: App) {
  download(fileNameFor(app.workspace.title.value, "passlens"), await workspaceFile(app));
}
