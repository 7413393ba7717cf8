import type { Diagnostic } from "../protocol";

/** The offsets in a line that a diagnostic underlines. Columns count characters, which may be two offsets wide. */
export function underlined(
  line: string,
  { column = 1, length }: Pick<Diagnostic, "column" | "length">,
): { from: number; to: number } {
  const from = advance(line, 0, column - 1);
  return { from, to: length ? advance(line, from, length) : line.length };
}

function advance(line: string, offset: number, characters: number): number {
  let at = offset;
  for (let left = characters; left > 0 && at < line.length; left--) at += (line.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at;
}
