// With the argument "yes", puts clang's two files in files/VERSION and describes them in the viewer's clang.json.
// With "no", takes them out. They are gzipped, and the page inflates them itself, so any host sends them small.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const here = import.meta.dirname;
const files = join(here, "files");
const built = join(here, "..", "..", "assets", "built");
const version = JSON.parse(readFileSync(join(here, "package.json"), "utf8")).dependencies["@yowasp/clang"];

/** Compressing takes seconds, so its result stays beside the package, and goes when that is installed again. */
function pack(original) {
  const source = join(here, "node_modules", "@yowasp", "clang", "gen", original);
  // Some hosts take .gz for an encoding, and the browser would inflate it first.
  const [packed, name] = [`${source}.gzip`, `${original}.gzip`];
  if (!existsSync(packed)) {
    writeFileSync(`${packed}.part`, gzipSync(readFileSync(source)));
    renameSync(`${packed}.part`, packed);
  }
  mkdirSync(join(files, version), { recursive: true });
  copyFileSync(packed, join(files, version, name));
  return { name, bytes: statSync(packed).size };
}

const wanted = process.argv[2];
if (wanted !== "yes" && wanted !== "no") {
  console.error(`CLANG must be yes or no, not "${wanted}"`);
  process.exit(2);
}
for (const name of readdirSync(files).filter((name) => name !== "NOTICE")) rmSync(join(files, name), { recursive: true });
const manifest = wanted === "yes" ? { version, program: pack("llvm.core.wasm"), headers: pack("llvm-resources.tar") } : null;
mkdirSync(built, { recursive: true });
writeFileSync(join(built, "clang.json"), `${JSON.stringify(manifest)}\n`);
