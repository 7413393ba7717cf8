// The commands that do in a shell what the page's clang does.

import type { Job } from "../engine/compiler";
import { pathOf, quote } from "../reproduce/shell";
import { BadSettings, clangCommand, irName } from "./command";
import { ownLevel } from "./languages";

export const logName = "output.log";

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

/** The flags with which clang dumps the whole module at some points, such as "before=coro-split", of some functions. */
export function dumpFlags(points: string[], functions: string[]): string[] {
  const flags = [...points, "module-scope"].map((flag) => `-print-${flag}`);
  return [...flags, `-filter-print-funcs=${functions.map(symbolOf).join()}`].flatMap((flag) => ["-mllvm", flag]);
}

/** The IR spells a name with a sigil, and quotes and escapes what is not ASCII. */
function symbolOf(spelled: string): string {
  const bytes = spelled
    .replace(/^@"?|"$/g, "")
    .replace(/\\([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}
