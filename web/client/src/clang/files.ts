import type { Source } from "../source/protocol";
import { fileNameOf } from "./languages";
import prelude from "./prelude.h";
import { preludeName } from "./toolkit";

export { prelude };

/** Programs include these for what the prelude has. */
const toolkitHeaders = [
  "cuda.h",
  "cuda_runtime.h",
  "cuda_runtime_api.h",
  "device_launch_parameters.h",
  "hip/hip_runtime.h",
];

/** Where the page's clang finds headers, whatever the target: it has those of libc++ and wasi-libc alone. */
export function includeFlags({ language }: Source): string[] {
  const wrappers = language === "cuda" || language === "hip" ? ["/usr/include/cuda_wrappers"] : [];
  const standard = { c: ["/usr/include/wasm32-wasip1"], opencl: [] }[language as string] ?? [
    "/usr/include/c++/v1",
    "/usr/include/wasm32-wasip1",
  ];
  return ["-nostdlibinc", "-I.", ...["/passlens", ...wrappers, ...standard].flatMap((folder) => ["-isystem", folder])];
}

/** The files that clang sees. A browser tells no folders, so a header is also put wherever an #include looks for one of its name. */
export function filesOf(source: Source, text: string, hasPrelude: boolean): Record<string, string> {
  const files = new Map<string, string>();
  if (hasPrelude) {
    files.set(`passlens/${preludeName}`, prelude);
    for (const name of toolkitHeaders) files.set(`passlens/${name}`, "");
  }
  const headers = source.headers ?? [];
  for (const includer of [text, ...headers.map((header) => header.text)]) {
    for (const [, path = ""] of includer.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)) {
      const header = headers.find(({ name }) => path.endsWith(`/${name}`));
      if (header) files.set(path, header.text);
    }
  }
  for (const header of headers) files.set(header.name, header.text);
  return Object.fromEntries(files.set(fileNameOf(source), text));
}
