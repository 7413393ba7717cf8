import type { Job } from "../engine/compiler";
import { sourceOf } from "../engine/text";
import type { Target } from "../protocol";
import { pathOf, quote } from "../reproduce/shell";
import type { Source } from "../source/protocol";
import { fileNameOf, ownLevel } from "./languages";

/** Settings with which clang cannot be asked at all. */
export class BadSettings extends Error {}

/** The header that stands in for the libraries of a GPU toolkit. */
export const preludeName = "passlens_gpu.h";

export const irName = "input.ll";
export const logName = "output.log";

/** Program is a text, how it is compiled, and for what. */
type Program = Pick<Job, "text" | "target"> & { source: Source };

const host = "--target=x86_64-linux-gnu";

/**
 * The command that makes a source's IR, as words, without its output. It is the same for the page and for a shell,
 * except that the page adds where its headers are, and that it has no toolkit. `more` comes last, and so overrides the source's own flags.
 */
export function clangCommand(program: Program, more: string[] = []): string[] {
  const { source, target = {} } = program;
  const { language, level = "O2" } = source;
  const flags = wordsOf(source.flags ?? "");
  const name = fileNameOf(source);
  const standard = { c: [], opencl: ["-cl-std=CL2.0"] }[language as string] ?? ["-std=c++20"];
  return [
    language === "c" || language === "opencl" ? "clang" : "clang++",
    ...["-x", language === "opencl" ? "cl" : language],
    ...targetFlags(source, target),
    ...(namesToolkit(program) ? [] : withoutToolkit(program)),
    ...standard,
    `-${level}`,
    ...["-g", "-fno-discard-value-names", "-S", "-emit-llvm"],
    ...flags,
    ...more,
    /^[\p{L}\p{N}_]/u.test(name) ? name : `./${name}`,
  ];
}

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

function targetFlags({ language }: Source, { triple, cpu }: Target): string[] {
  const [nvidia, amd] = [triple?.startsWith("nvptx"), triple?.startsWith("amdgcn")];
  const only = (family: string) => new BadSettings(`unsupported target ${triple}: this language is only for ${family}`);
  if (language === "cuda") {
    if (triple && !nvidia) throw only("NVPTX");
    // The host's pointers decide the device's.
    const owner = triple?.startsWith("nvptx-") ? "--target=i386-linux-gnu" : host;
    // With no toolkit to ask, clang would take a PTX too old for the warp's builtins.
    const arch = cpu ?? "sm_80";
    const ptx = /^sm_(88|110)/.test(arch) ? 90 : /^sm_\d\d$/.test(arch) ? 78 : 88;
    return [owner, "--cuda-device-only", `--cuda-gpu-arch=${arch}`, `--cuda-feature=+ptx${ptx}`];
  }
  if (language === "hip") {
    if (triple && !amd) throw only("AMDGPU");
    return [host, "--cuda-device-only", `--offload-arch=${cpu ?? "gfx90a"}`, "--no-gpu-bundle-output"];
  }
  if (nvidia) return [`--target=${triple}`, `-march=${cpu ?? "sm_80"}`, "-nogpulib"];
  if (amd || (!triple && language === "opencl"))
    return [`--target=${triple ?? "amdgcn-amd-amdhsa"}`, `-mcpu=${cpu ?? "gfx90a"}`, "-nogpulib"];
  return [triple ? `--target=${triple}` : host];
}

/** Splits flags as a shell does, by its quotes and backslashes. Nothing is expanded. */
export function wordsOf(flags: string): string[] {
  const word = /(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|(\S)/gs;
  const quoted = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"/gs;
  return [...flags.matchAll(word)].map(([text, stray]) => {
    if (stray) throw new BadSettings(`the flags have a ${stray} that nothing ends`);
    return text.replace(
      quoted,
      (_, escaped, single, double) => escaped ?? single ?? double.replace(/\\(["\\$`])/g, "$1"),
    );
  });
}

/** A command for a POSIX shell, with the program named as Debian and Ubuntu name it. */
export function shellCommand([program, ...args]: string[]): string {
  return [`${program}-22`, ...args].map(quote).join(" ");
}

/** The command with which a native LLVM writes what the page needs of its clang: output.ll, or a log for LLVM's own passes. */
export function shellCommandOf({ text, source, target, pipeline }: Job, log = logName): string | undefined {
  const level = ownLevel(pipeline);
  const logged = (command: string[]) => `${shellCommand(command)} 2> ${quote(pathOf(log))}`;
  const triple = target?.triple ? [`-mtriple=${target.triple}`] : [];
  if (!source)
    return logged(["opt", ...triple, `-passes=${pipeline.trim()}`, "-print-changed", "-disable-output", irName]);
  try {
    if (level)
      return logged(
        clangCommand({ text, source: { ...source, level }, target }, ["-mllvm", "-print-changed", "-o", "output.ll"]),
      );
    const beforePasses =
      source.language === "c" || source.language === "c++" ? ["-Xclang", "-disable-llvm-passes"] : [];
    return shellCommand(clangCommand({ text, source, target }, [...beforePasses, "-o", "output.ll"]));
  } catch (cause) {
    if (cause instanceof BadSettings) return undefined;
    throw cause;
  }
}
