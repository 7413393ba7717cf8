import type { Target } from "../protocol";
import type { Source } from "../source/protocol";
import { fileNameOf } from "./languages";
import { namesToolkit, type Program, withoutToolkit } from "./toolkit";

/** Settings with which clang cannot be asked at all. */
export class BadSettings extends Error {}

export const irName = "input.ll";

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
