import { bytesOf } from "../engine/base64";
import { figure } from "../ui/format";
import type { Execution, Interpretation } from "./protocol";

export function outputOf({ output = "" }: Execution): string {
  return new TextDecoder().decode(bytesOf(output));
}

/** The first line, counted from 1, on which two texts differ. */
export function firstDifference(before: string, after: string): number | undefined {
  if (before === after) return undefined;
  let line = 1;
  for (let at = 0; before[at] === after[at]; at++) if (before[at] === "\n") line++;
  return line;
}

/** How a count has changed, as "−12 (−40%)"; empty if it has not. */
export function changeOf(before: number, after: number): string {
  if (before === after) return "";
  const [sign, size] = [after < before ? "−" : "+", Math.abs(after - before)];
  // Rounded down, so that only a count that went to nothing reads −100%.
  const percent = before && Math.floor((100 * size) / before);
  return `${sign}${figure(size)}${percent ? ` (${sign}${figure(percent)}%)` : ""}`;
}

/** The counts of both runs by opcode, the most frequent first. */
export function opcodeCounts(before: Execution, after: Execution): { opcode: string; counts: [number, number] }[] {
  const rows = new Map<string, [number, number]>();
  for (const { opcode, count } of before.executed ?? []) rows.set(opcode, [count, 0]);
  for (const { opcode, count } of after.executed ?? []) rows.set(opcode, [rows.get(opcode)?.[0] ?? 0, count]);
  return [...rows]
    .map(([opcode, counts]) => ({ opcode, counts }))
    .sort((a, b) => Math.max(...b.counts) - Math.max(...a.counts));
}

export function verdictOf({ verdict, before, after }: Interpretation): { title: string; detail: string } {
  switch (verdict) {
    case "same":
      return {
        title: "Same behaviour",
        detail: "With these arguments, the ending, result, output and buffers are equal.",
      };
    case "different":
      return {
        title: "Different behaviour",
        detail: before.uninitialised
          ? "The program reads memory that was never written, so a pass may change what it gets."
          : "Unless the program looks at addresses or at how it allocates, this is a fault of a pass.",
      };
    case "undefined":
      return {
        title: before.ending === "undefined" ? "Undefined behaviour before" : "Poison before",
        detail: "With these arguments, the later code may do anything.",
      };
    case "unknown": {
      const endings = [before.ending, after.ending];
      const why = endings.includes("not-started")
        ? "could not start"
        : endings.includes("unsupported")
          ? "met something that the interpreter cannot do"
          : "used up its budget";
      return { title: "No verdict", detail: `A run ${why}.` };
    }
  }
}
