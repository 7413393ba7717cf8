import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

const assets = "../../static/assets";

await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/engine/worker.ts", out: "worker" },
    { in: "src/graph/worker.ts", out: "layout" },
    { in: `${assets}/app.css`, out: "app" },
  ],
  outdir: `${assets}/built`,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox128", "safari17.5"],
  logLevel: "warning",
});
await copyFile(`${assets}/icon.svg`, `${assets}/built/icon.svg`);
