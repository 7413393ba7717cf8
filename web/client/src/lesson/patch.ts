import type { Node } from "./markdown";
import { type Hunk, Mistake } from "./model";

const mostLines = 500;

/** Reads a diff. It needs no line numbers; a line that begins with @@ parts two hunks. */
export function readPatch(fence: Node): Hunk[] {
  const lines = fence.text.trimEnd().split("\n");
  if (lines.length > mostLines) throw new Mistake(fence.line, `a solution's diff can have at most ${mostLines} lines`);
  const hunks: Hunk[] = [{ lines: [], line: fence.line + 1 }];
  for (const [index, text] of lines.entries()) {
    const line = fence.line + 1 + index;
    const sign = text[0] ?? " ";
    if (text.startsWith("@@")) hunks.push({ lines: [], line: line + 1 });
    else if (sign === "-" || sign === "+") hunks.at(-1)?.lines.push({ sign, text: text.slice(1) });
    else hunks.at(-1)?.lines.push({ sign: " ", text });
  }
  return hunks.filter(({ lines }) => lines.length > 0);
}

/** The lines that a hunk keeps or removes must be in the source just once, however they are indented. */
export function patched(source: string, hunks: Hunk[]): string {
  let lines = source.split("\n");
  for (const hunk of hunks) {
    const old = hunk.lines.filter(({ sign }) => sign !== "+").map(({ text }) => text.trim());
    const bare = lines.map((text) => text.trim());
    const starts = [...bare.keys()].filter((start) => old.every((text, index) => bare[start + index] === text));
    const [start] = starts;
    if (start === undefined) throw new Mistake(hunk.line, "the input does not have these lines of the diff");
    if (starts.length > 1) throw new Mistake(hunk.line, "this fits the input in several places; add a line of context");
    let next = start;
    const made = hunk.lines.flatMap(({ sign, text }) => {
      const line = sign === "+" ? text : lines[next++];
      return sign === "-" ? [] : [line ?? ""];
    });
    lines = lines.slice(0, start).concat(made, lines.slice(next));
  }
  return lines.join("\n");
}
