import { copyFile, mkdir, readdir, rm } from "node:fs/promises";
import { build } from "esbuild";
import { buildInParts } from "./parts.mjs";

const assets = "../../static/assets";
const built = `${assets}/built`;
const options = {
  outdir: built,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox128", "safari17.5"],
  loader: { ".h": "text", ".c": "text", ".cpp": "text", ".cu": "text", ".hip": "text", ".cl": "text" },
  // CodeMirror makes one for commands that have no key here, and the first use of Intl slows the start.
  define: { "Intl.Segmenter": "undefined" },
  logLevel: "warning",
};

// Chunks are named by their content, so old ones would pile up, and an old compressed script would ask for them.
await mkdir(built, { recursive: true });
for (const name of await readdir(built)) {
  if (/^(chunk-|app\.)/.test(name)) await rm(`${built}/${name}`);
}
await buildInParts("src/main.tsx", "app", options);
// These workers are classic scripts, the only kind that a report on disk may start.
await build({
  ...options,
  format: "iife",
  entryPoints: [
    { in: "src/engine/worker.ts", out: "worker" },
    { in: "src/graph/worker.ts", out: "layout" },
    { in: "src/offline/worker.ts", out: "offline" },
  ],
});
await build({
  ...options,
  entryPoints: [
    { in: "src/clang/worker.ts", out: "clang" },
    // A report has the viewer in one piece.
    { in: "src/main.tsx", out: "report" },
    { in: "src/guest/unpack.ts", out: "unpack" },
    { in: `${assets}/app.css`, out: "app" },
  ],
});
await copyFile(`${assets}/icon.svg`, `${built}/icon.svg`);
