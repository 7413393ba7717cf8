import type { Engine } from "../engine/engine";
import type { Source } from "./protocol";

/** ClangRun is the IR that one run of clang wrote, and its standard error. */
interface ClangRun {
  code: string | Uint8Array;
  messages: string | Uint8Array;
}

/**
 * Runs clang as often as the engine asks, and gives the input for the method run.
 * `clang` adds the flags to its own, and throws if the program has errors.
 */
export async function printedByClang(
  engine: Engine,
  source: Source,
  clang: (flags: string[]) => Promise<ClangRun>,
): Promise<Uint8Array> {
  const parts: BlobPart[] = [];
  for (;;) {
    const printed = new Uint8Array(await new Blob(parts).arrayBuffer());
    const flags = await engine.call("clang-flags", withoutHeaders(source), printed);
    if (!flags) return printed;
    const { code, messages } = await clang(flags);
    parts.push(code as BlobPart, "\0", messages as BlobPart, "\0");
  }
}

/** The engine needs the headers only for a link. */
export function withoutHeaders(source: Source): Source {
  return { ...source, headers: undefined };
}
