import { writeFile } from "node:fs/promises";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";

/**
 * Builds a script that has all that its entry imports, and a chunk for each part that is fetched later.
 * Left to itself, esbuild cuts the script into some forty files, by which of the parts use each.
 */
export async function buildInParts(entry, name, options) {
  const { outputFiles } = await build({
    ...options,
    entryPoints: [{ in: entry, out: name }],
    splitting: true,
    chunkNames: "chunk-[hash]",
    write: false,
    plugins: [partsImport(resolve(entry))],
  });
  // All that is left of the entry is its import of the chunk that everything shares, which can take its name.
  const stub = outputFiles.find(({ path }) => basename(path) === `${name}.js`);
  const [, shared] = /^import ?"\.\/(chunk-\w+\.js)";$/.exec(stub.text.trim());
  for (const { path, text } of outputFiles.filter((file) => file !== stub))
    await writeFile(basename(path) === shared ? stub.path : path, text.replaceAll(shared, `${name}.js`));
}

/** Makes each part import the entry. The entry must then await no part at its top level. */
function partsImport(entry) {
  return {
    name: "parts",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const part = await bundler.resolve(path, { kind: "import-statement", resolveDir });
        return { errors: part.errors, path: relative(".", part.path), namespace: "part" };
      });
      bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
        contents: `import ${JSON.stringify(entry)}; export * from ${JSON.stringify(resolve(path))};`,
        resolveDir: ".",
      }));
    },
  };
}
