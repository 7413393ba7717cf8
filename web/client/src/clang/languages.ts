import { dependencies } from "../../../../static/internal/clang/package.json";
import type { LinkState } from "../protocol";
import type { Language, Source } from "../source/protocol";

export const clangVersion = dependencies["@yowasp/clang"];

/** The first extension is that of a file that has no name yet. */
export const languages: Record<Language, { title: string; extensions: string[] }> = {
  c: { title: "C", extensions: ["c"] },
  "c++": { title: "C++", extensions: ["cpp", "cc", "cxx", "c++", "cp", "C"] },
  cuda: { title: "CUDA", extensions: ["cu"] },
  hip: { title: "HIP", extensions: ["hip"] },
  opencl: { title: "OpenCL", extensions: ["cl"] },
};

export type Level = NonNullable<Source["level"]>;

export function languageOfFile(name: string): Language | undefined {
  const extension = /\.([^.]+)$/.exec(name)?.[1] ?? "";
  const all = Object.keys(languages) as Language[];
  const having = (wanted: string) => all.find((language) => languages[language].extensions.includes(wanted));
  return having(extension) ?? having(extension.toLowerCase());
}

export function isHeaderFile(name: string): boolean {
  return /\.(h|hh|hpp|hxx|h\+\+|cuh|inc|inl|ipp|tcc|def)$/i.test(name);
}

export function fileNameOf({ name, language }: Source): string {
  return name || `input.${languages[language].extensions[0]}`;
}

/** The pipeline that asks for LLVM's own passes, spelled as for opt. */
export const ownPipeline = (level: Level) => `default<${level}>`;

/** The level at which a pipeline asks for LLVM's own passes, if it does. */
export function ownLevel(pipeline: string): Level | undefined {
  return /^\s*default<(O[0-3sz])>\s*$/.exec(pipeline)?.[1] as Level | undefined;
}

export function levelOf({ pipeline, source }: Pick<LinkState, "pipeline" | "source">): Level {
  return ownLevel(pipeline) ?? source?.level ?? "O2";
}
