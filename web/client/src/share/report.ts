import { assetURL } from "../assets";
import type { Translation } from "../clang/translator";
import type { LinkState } from "../protocol";
import type { App } from "../state/app";
import type { Explorer } from "../state/explorer";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";
import { mebibytes } from "../ui/format";
import { workspaceFile } from "./workspace";

/** About describes a report's input, which is a workspace file or a large log. */
export interface About {
  name: string;
  /** Only for a log; a workspace file has its own. */
  view?: LinkState;
  /** What clang printed for the input, since a report has no clang. */
  printed?: Translation["outcomes"];
}

/** As limits.ReportLogBytes. */
const largestLog = 64 << 20;
/** An empty element of the shell, which names the file that goes into it. web/report.go fills the same. */
const slot = /(<script id="([^"]+)" type="application\/gzip"[^>]*>)(?=<\/script>)/g;

export async function downloadReport(app: App) {
  const { explorer, workspace } = app;
  const log = explorer.logFile.value;
  if (log && log.size > largestLog) {
    const sizes = `the log is ${mebibytes(log.size)}, and the limit for a report is ${mebibytes(largestLog)}`;
    throw new Error(`${sizes}; -print-changed or -filter-print-funcs=NAME makes a much smaller one`);
  }
  const sides = explorer.isComparing.value ? (await import("../compare/comparison")).comparisonOf(app).apps : [app];
  const printed = log ? [] : sides.flatMap((side) => printedFor(side.explorer));
  const about: About = { name: workspace.title.value, view: log && explorer.view.value, printed };
  const own: Record<string, Blob> = {
    "about.json": new Blob([JSON.stringify(about)]),
    input: log ?? new Blob([await workspaceFile(app)]),
  };
  const shell = await (await fetchAsset("report.html")).text();
  const packed = await Promise.all(
    [...shell.matchAll(slot)].map(async ([, , name = ""]) => pack(own[name] ?? (await fetchAsset(name)))),
  );
  download(
    fileNameFor(about.name, "html"),
    shell.replace(slot, (tag) => tag + packed.shift()),
  );
}

/** Only this run's: what clang printed for earlier texts is not the reader's to see. */
function printedFor({ busy, halt, latest }: Explorer): Translation["outcomes"] {
  if (busy.value) throw new Error("the run is not finished; try again when it is");
  const clang = latest.value?.clang;
  if (clang?.trouble || halt.value) throw new Error("the run did not finish, so there is nothing to report");
  return clang?.outcomes ?? [];
}

async function fetchAsset(name: string): Promise<Blob> {
  const response = await fetch(assetURL(name)).catch(() => undefined);
  if (!response?.ok) throw new Error(`the file ${name} could not be fetched; check the connection and reload`);
  return response.blob();
}

/** Base64 of gzip: no text of the user's can end the element that holds it. */
async function pack(content: Blob): Promise<string> {
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  reader.readAsDataURL(packed);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (typeof reader.result !== "string") throw reader.error;
  return reader.result.slice(reader.result.indexOf(",") + 1);
}
