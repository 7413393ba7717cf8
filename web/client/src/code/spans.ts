import type { Line } from "../protocol";
import { type Tokenizer, type TokenKind, tokenize } from "./tokens";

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
  const within = (range: Range) => range.from < to && range.to > from;
  const tokens = tokenizer(line.text).filter(within);
  const refs = ranges(line.refs, 3).filter(within);
  const marks = ranges(line.marks, 2).filter(within);
  const edges = [...tokens, ...refs, ...marks].flatMap((range) => [range.from, range.to]);
  const cuts = [...new Set([from, ...edges.filter((edge) => edge > from && edge < to)])].sort((a, b) => a - b);
  return cuts.map((start, index) => {
    const covers = (range: Range) => range.from <= start && start < range.to;
    return {
      text: line.text.slice(start, cuts[index + 1] ?? to),
      kind: tokens.find(covers)?.kind,
      ref: refs.find(covers)?.id,
      marked: marks.some(covers),
    };
  });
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
  return all;
}
