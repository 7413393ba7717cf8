// Writes NAME.br and NAME.gz beside each built file, for the server to send.
// Brotli's best quality takes many seconds on the engine, so there it is used only with --best.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync, gzipSync } from "node:zlib";

const best = process.argv.includes("--best");
const folder = join(import.meta.dirname, "assets", "built");
const brotli = (data) => ({
  [constants.BROTLI_PARAM_QUALITY]: best || data.length < 2 ** 19 ? 11 : 5,
  [constants.BROTLI_PARAM_LGWIN]: 24,
});
const encodings = [
  { suffix: ".br", pack: (data) => brotliCompressSync(data, { params: brotli(data) }), unpack: brotliDecompressSync },
  { suffix: ".gz", pack: (data) => gzipSync(data, { level: best ? 9 : 4 }), unpack: gunzipSync },
];

for (const name of readdirSync(folder).filter((name) => !/\.(br|gz)$/.test(name))) {
  const data = readFileSync(join(folder, name));
  for (const { suffix, pack, unpack } of encodings) {
    const copy = join(folder, name + suffix);
    if (best || !existsSync(copy) || !unpack(readFileSync(copy)).equals(data)) {
      writeFileSync(copy, pack(data));
    }
  }
}
