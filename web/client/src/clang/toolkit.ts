// What stands in for the toolkit of a GPU language, and when.

import type { Job } from "../engine/compiler";
import { sourceOf } from "../engine/text";
import type { Source } from "../source/protocol";

/** Program is a text, how it is compiled, and for what. */
export type Program = Pick<Job, "text" | "target"> & { source: Source };

/** The header that stands in for the libraries of a GPU toolkit. */
export const preludeName = "passlens_gpu.h";

/** Whether a native clang's command names the prelude, which must then be beside the source. */
export function needsPrelude({ text, source, target }: Job): boolean {
  return source !== undefined && hasPrelude({ text, source, target }) && !namesToolkit({ text, source, target });
}

/** A native clang can compile such a program only with the toolkit, and then needs no prelude. */
export function namesToolkit(program: Program): boolean {
  return (
    hasPrelude(program) && contains(program, /^[ \t]*#[ \t]*include[ \t]*["<](cuda|hip\/|device_launch_parameters)/m)
  );
}

export function withoutToolkit(program: Program): string[] {
  const bare = { cuda: ["-nocudainc", "-nocudalib"], hip: ["-nogpuinc", "-nogpulib"] }[
    program.source.language as string
  ];
  return [...(bare ?? []), ...(hasPrelude(program) ? ["-include", preludeName] : [])];
}

function contains({ text, source: { headers = [] } }: Program, pattern: RegExp): boolean {
  return pattern.test(sourceOf(text)) || headers.some((header) => pattern.test(header.text));
}

/** A program that defines __global__ itself was written for no toolkit, and may clash with one. */
export function hasPrelude(program: Program): boolean {
  const { language, flags = "" } = program.source;
  if (/(^|\s)(-nogpuinc|-nocudainc|--no-offload-inc)(\s|$)/.test(flags)) return false;
  if (language === "opencl")
    return !program.target?.triple?.startsWith("spir") && contains(program, /\b(get_\w+|barrier)\s*\(/);
  return (language === "cuda" || language === "hip") && !contains(program, /^#\s*define\s+__global__\s+__attribute__/m);
}
