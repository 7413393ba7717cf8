import type { Line } from "../protocol";
import { type Token, type Tokenizer, type TokenKind, tokenize } from "./tokens";

/** Span is a run of a line that is set in one way. */
export interface Span {
  text: string;
  kind?: TokenKind;
  /** The id of the value that the text names. */
  ref?: number;
  /** Whether the text is part of a changed word. */
  marked: boolean;
}

/** Cuts a part of a line wherever a token, a reference or a mark begins or ends. */
export function spansOf(
  line: Pick<Line, "text" | "refs" | "marks">,
  from = 0,
  to = line.text.length,
  tokenizer: Tokenizer = tokenize,
): Span[] {
  const [tokens, refs, marks] = [tokensOf(line.text, tokenizer), ranges(line.refs, 3), ranges(line.marks, 2)];
  const spans: Span[] = [];
  let [start, end] = [from, to];
  // Finds the range that covers the span's start, and ends the span at the first edge after that.
  const meet = <R extends Range>(all: R[]): R | undefined => {
    const next = all.find((range) => range.to > start);
    if (next) end = Math.min(end, next.from > start ? next.from : next.to);
    return next && next.from <= start ? next : undefined;
  };
  do {
    const [kind, ref, marked] = [meet(tokens)?.kind, meet(refs)?.id, meet(marks) !== undefined];
    spans.push({ text: line.text.slice(start, end), kind, ref, marked });
    [start, end] = [end, to];
  } while (start < to);
  return spans;
}

/** The last line of each side: a line is asked for once for each strip that it is wrapped to. */
let recent: { text: string; tokenizer: Tokenizer; tokens: Token[] }[] = [];

function tokensOf(text: string, tokenizer: Tokenizer): Token[] {
  const known = recent.find((each) => each.text === text && each.tokenizer === tokenizer);
  if (known) return known.tokens;
  const tokens = tokenizer(text);
  recent = [{ text, tokenizer, tokens }, ...recent.slice(0, 1)];
  return tokens;
}

interface Range {
  from: number;
  to: number;
  id?: number;
}

function ranges(flat: number[] = [], stride: 2 | 3): Range[] {
  const all: Range[] = [];
  for (let at = 0; at < flat.length; at += stride) {
    all.push({ from: flat[at] ?? 0, to: flat[at + 1] ?? 0, id: stride === 3 ? flat[at + 2] : undefined });
  }
  return all.sort((a, b) => a.from - b.from);
}
