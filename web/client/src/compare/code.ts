import type { Line, Row } from "../protocol";
import { both, lineUp, type Pair, sides } from "./pair";
import type { Key } from "./protocol";

/** Word is a part of a line. Two runs share no ids, so their code is compared by its words. */
interface Word {
  text: string;
  /** What it is compared by: an attribute group's content, or a numbered name less its number. */
  meaning: string;
  /** Set for a name whose number shifts when something before it comes or goes. */
  numbered?: string;
}

/** Context is what the globals say of the names in a function. */
export interface Context {
  /** The content of each attribute group. */
  groups: ReadonlyMap<string, string>;
  /** The named types, which are spelled as values are. */
  types: ReadonlySet<string>;
}

/** Code is one unit at one step. */
export interface Code extends Context {
  lines: Line[];
  language: "ir" | "ptx" | "other";
}

/** Unnamed values and blocks, virtual registers, assembly labels, metadata nodes and attribute groups. */
const numbers = String.raw`(?:%(?:bb\.|ir(?:-block)?\.)?|!|#|\$L__BB\d+_|\.LBB\d+_|^\s*bb\.|^(?=\d+:))\d+\b`;

/** In IR any local name may get a number that makes it unique, as %ref.tmp14 has. A log may not list its types. */
const numberedNames = {
  ir: String.raw`%(?!(?:struct|class|union)\.)[-\w.$]+|^[-\w.$]+(?=:)|${numbers}`,
  ptx: String.raw`%(?:p|r[sdq]?|fd?)\d+\b|${numbers}`,
  other: numbers,
};

export function contextOf(globals: Line[]): Context {
  const all = (pattern: RegExp) => globals.flatMap(({ text }) => [...text.matchAll(pattern)]);
  return {
    groups: new Map(all(/^attributes (#\d+) = (.*)/g).map(([, name = "", content = ""]) => [name, content])),
    types: new Set(all(/^%\S+(?= = type )/g).map(([name]) => name)),
  };
}

function wordsOf({ lines, groups, types, language }: Code): Word[][] {
  const pattern = new RegExp(String.raw`"[^"]*"|(${numberedNames[language]})|[%@]?[\w.$]+|\s+|.`, "gs");
  return lines.map((line) =>
    [...line.text.matchAll(pattern)].map(([text, name]) => {
      if (!name || groups.has(name) || types.has(name))
        return { text, meaning: groups.get(text) ?? (text.trim() || " ") };
      // A label is spelled without its % where it is defined.
      const numbered = name.trim().replace(/^(?=\w)/, "%");
      return { text, meaning: numbered.replace(/\d+/g, ""), numbered };
    }),
  );
}

/** Equal for two pieces of code exactly if they differ in nothing but numbering. */
export function canonical(code: Code): string {
  const order = new Map<string, number>();
  const spell = ({ meaning, numbered }: Word) => {
    if (!numbered) return meaning;
    if (!order.has(numbered)) order.set(numbered, order.size);
    return `${meaning}${order.get(numbered)}`;
  };
  return wordsOf(code)
    .map((words) => words.map(spell).join(""))
    .join("\n");
}

/** A line is like another if only numbers differ, and roughly so if it has the same result or operation. */
function keyOf(words: Word[]): Key {
  const close = words.map((word) => word.meaning).join("");
  const [, result, operation] = /^\s*(?:(\S+) = )?(?:tail )?(\S*)/.exec(close) ?? [];
  return [close, (result && result.length > 1 ? result : operation) ?? ""];
}

/** Numbering says which numbered name of A is which of B. The first pairing of each holds. */
class Numbering {
  private readonly twins = both(() => new Map<string, string>());

  isSame(a?: Word, b?: Word): boolean {
    if (!a || a.meaning !== b?.meaning) return false;
    if (!a.numbered || !b.numbered) return a.numbered === b.numbered;
    if (!this.twins[0].has(a.numbered) && !this.twins[1].has(b.numbered)) {
      this.twins[0].set(a.numbered, b.numbered);
      this.twins[1].set(b.numbered, a.numbered);
    }
    return this.twins[0].get(a.numbered) === b.numbered;
  }
}

/** The rows of a diff from A's code to B's. `match` is the engine's method of that name. */
export async function diffOf(
  code: Pair<Code>,
  match: (before: Key[], after: Key[]) => Promise<number[]>,
): Promise<Row[]> {
  const words = both((side) => wordsOf(code[side]));
  const rows = lineUp(await match(words[0].map(keyOf), words[1].map(keyOf)), words[0].length);
  const numbering = new Numbering();
  const wordsAt = (row: Pair<number | undefined>) => both((side) => words[side][row[side] ?? -1] ?? []);
  // Definitions first, so that a use which comes before one cannot pair a name wrongly.
  for (const row of rows) numbering.isSame(...both((side) => definedBy(wordsAt(row)[side])));
  return rows.map((row): Row => {
    const [before, after] = both((side) => code[side].lines[row[side] ?? -1]);
    if (!before || !after) return { status: before ? "removed" : "added", before, after };
    const differing = differingWords(wordsAt(row), numbering);
    if (sides.every((side) => differing[side].size === 0)) return { status: "same", before, after };
    const [first, second] = both((side) => marked(wordsAt(row)[side], differing[side]));
    return { status: "changed", before: { ...before, ...first }, after: { ...after, ...second } };
  });
}

function definedBy(words: Word[]): Word | undefined {
  const [name, next] = words.filter((word) => word.meaning !== " ");
  return name?.numbered && /^[=:]/.test(next?.text ?? "") ? name : undefined;
}

/** Word for word if the lines have as many, and else all between their common start and end. */
function differingWords([a, b]: Pair<Word[]>, numbering: Numbering): Pair<Set<Word>> {
  if (a.length === b.length) {
    const differs = a.map((word, index) => !numbering.isSame(word, b[index]));
    return both((side) => new Set([a, b][side]?.filter((_, index) => differs[index])));
  }
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && numbering.isSame(a[start], b[start])) start++;
  while (start + end < most && numbering.isSame(a.at(-1 - end), b.at(-1 - end))) end++;
  return [new Set(a.slice(start, a.length - end)), new Set(b.slice(start, b.length - end))];
}

/** A group that differs is spelled out, since its number says nothing. */
function marked(words: Word[], differing: Set<Word>): Pick<Line, "text" | "marks" | "refs"> {
  let text = "";
  const marks: number[] = [];
  for (const word of words) {
    const start = text.length;
    text += differing.has(word) && word.meaning.startsWith("{ ") ? word.meaning : word.text;
    if (!differing.has(word)) continue;
    if (marks.at(-1) === start) marks[marks.length - 1] = text.length;
    else marks.push(start, text.length);
  }
  return { text, marks, refs: undefined };
}
