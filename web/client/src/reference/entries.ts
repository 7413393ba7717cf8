import fidelityPage from "../../../../docs/fidelity.md" with { type: "text" };
import passesPage from "../../../../docs/passes.md" with { type: "text" };
import type { PassInfo } from "../protocol";
import written from "./passes.json";
import samples from "./samples.txtar" with { type: "text" };

/** Entry is what the reference has on a pass besides what the engine says of it. */
export interface Entry {
  text: string;
  /** Its input: a section of samples.txtar, or an example with its own pipeline and target. */
  sample?: string;
  example?: string;
  /** False for a pass that only checks or analyses. */
  changes?: boolean;
  /** How the codes of its remarks begin, besides with its own name. */
  remarks?: string[];
  /** How it differs from LLVM, where no table in the manual says so. */
  differs?: string;
}

export function entryOf({ name }: PassInfo): Entry | undefined {
  return (written as Record<string, Entry>)[name];
}

export function sampleNamed(name: string): string {
  const sections = samples.split(/^-- (.+) --\r?\n/m);
  return sections[sections.indexOf(name) + 1] ?? "";
}

function rowsOf(page: string): string[][] {
  const plain = page.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").replaceAll("*", "");
  return plain.split("\n").flatMap((line) =>
    line.startsWith("| ")
      ? [
          line
            .split("|")
            .slice(1, -1)
            .map((cell) => cell.trim()),
        ]
      : [],
  );
}

/** The known differences from LLVM. Those that the manual lists are taken from it, so that they stand once. */
export function differencesOf(pass: PassInfo): string[] {
  const name = `\`${pass.name}\``;
  const own = rowsOf(passesPage).find((row) => row[0] === name && /^(Same|Own)$/.test(row[1] ?? ""))?.[3];
  const listed = rowsOf(fidelityPage).filter(([difference]) => difference?.includes(name));
  return [entryOf(pass)?.differs, own, ...listed.map((row) => row.join(" "))].flatMap((text) => text || []);
}
