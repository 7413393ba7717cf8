import { withoutTabs, withText } from "../code/tabs";
import type { Line, Row } from "../protocol";

export type Arrangement = "split" | "unified";
export type Side = "before" | "after";

/** Cell is a line as one column shows it. */
export interface Cell {
  row: Row;
  side: Side;
  line: Line;
  /** The offsets in the line at which its strips begin. */
  breaks: number[];
}

/** Entry is what stands across the sheet: two cells side by side, of which one may be missing, or a single one. */
export type Entry = (Cell | undefined)[];

/**
 * Sheet is a diff laid out in strips of equal height. Long lines are wrapped here and not by the browser,
 * so the place of every line is known without drawing it.
 */
export interface Sheet {
  entries: Entry[];
  /** The first strip of each entry, and then the number of strips. */
  starts: number[];
  /** The first entry of each run of changes. */
  hunks: number[];
}

/** How far the continuation of a wrapped line is set in, in characters. */
export const hangingIndent = 6;

/** This runs over every row within one task of the page, so it makes nothing that it does not keep. */
export function layOut(rows: Row[], arrangement: Arrangement, columns: number): Sheet {
  const sheet: Sheet = { entries: [], starts: [0], hunks: [] };
  const cellOf = (row: Row, side: Side): Cell | undefined => {
    const given = side === "before" ? row.before : row.after;
    const line = given && tighten(withoutTabs(given));
    return line && { row, side, line, breaks: line.text.length > columns ? wrap(line.text, columns) : unbroken };
  };
  let [strips, wasChange] = [0, false];
  const add = (row: Row, entry: Entry) => {
    const isChange = row.status !== "same";
    if (isChange && !wasChange) sheet.hunks.push(sheet.entries.length);
    wasChange = isChange;
    strips += Math.max(entry[0]?.breaks.length ?? 1, entry[1]?.breaks.length ?? 1);
    sheet.entries.push(entry);
    sheet.starts.push(strips);
  };
  for (const row of rows) {
    if (arrangement === "split") add(row, [cellOf(row, "before"), cellOf(row, "after")]);
    else if (row.status === "same") add(row, [cellOf(row, "after") ?? cellOf(row, "before")]);
    else {
      if (row.before) add(row, [cellOf(row, "before")]);
      if (row.after) add(row, [cellOf(row, "after")]);
    }
  }
  return sheet;
}

const unbroken = [0];

/** LLVM pads a label to put its predecessors at column 50, which would wrap every label. */
export function tighten(line: Line): Line {
  const padding = line.id && !line.text.startsWith(" ") && /(?<=: ) +(?=; )/.exec(line.text);
  if (!padding) return line;
  const { index, 0: spaces } = padding;
  const shift = (offset: number) => (offset <= index ? offset : Math.max(offset - spaces.length, index));
  return withText(line, line.text.slice(0, index) + line.text.slice(index + spaces.length), shift);
}

export function rowOf(entry?: Entry): Row | undefined {
  return (entry?.[0] ?? entry?.[1])?.row;
}

/** The offsets at which the strips of a line begin. It breaks between operands or else words, if it can. */
export function wrap(text: string, columns: number): number[] {
  const starts = [0];
  for (let at = 0, room = columns; text.length - at > room; room = columns - hangingIndent) {
    const reach = text.slice(at, at + room + 1);
    const comma = reach.lastIndexOf(", ") + 1;
    const space = comma > room * 0.6 ? comma : reach.lastIndexOf(" ");
    at += space > room / 3 ? space + 1 : room;
    if (at < text.length) starts.push(at);
  }
  return starts;
}

/** The entry that a strip belongs to. */
export function entryAt({ starts }: Sheet, strip: number): number {
  let low = 0;
  for (let high = starts.length - 2; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= strip) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function startOf({ starts }: Sheet, entry: number): number {
  return starts[entry] ?? 0;
}

export function stripCount({ starts }: Sheet): number {
  return starts.at(-1) ?? 0;
}
