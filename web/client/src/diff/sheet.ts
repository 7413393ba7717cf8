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

/**
 * Sheet is a diff laid out in strips of equal height. Long lines are wrapped here and not by the browser,
 * so the place of every line is known without drawing it. An entry is what stands across the sheet: a row, or one side of it.
 */
export interface Sheet {
  /** The row of each entry, and which of its sides the entry has columns for. */
  rows: Row[];
  sides: Side[][];
  /** The first strip of each entry, and then the number of strips. */
  starts: number[];
  /** The first entry of each run of changes. */
  hunks: number[];
  columns: number;
}

/** How far the continuation of a wrapped line is set in, in characters. */
export const hangingIndent = 6;

/** How many strips are kept between the cursor and the edge of the view, and so left blank below the last. */
export const margin = 3;

const [bothSides, beforeAlone, afterAlone]: [Side[], Side[], Side[]] = [["before", "after"], ["before"], ["after"]];

/** This runs over every row within one task of the page, so it only counts. Cells are made for what is in sight. */
export function layOut(rows: Row[], arrangement: Arrangement, columns: number): Sheet {
  const sheet: Sheet = { rows: [], sides: [], starts: [0], hunks: [], columns };
  let [strips, wasChange] = [0, false];
  const add = (row: Row, sides: Side[], height: number) => {
    const isChange = row.status !== "same";
    if (isChange && !wasChange) sheet.hunks.push(sheet.rows.length);
    wasChange = isChange;
    strips += height;
    sheet.rows.push(row);
    sheet.sides.push(sides);
    sheet.starts.push(strips);
  };
  for (const row of rows) {
    const after = heightOf(row.after, columns);
    const before = row.before?.text === row.after?.text ? after : heightOf(row.before, columns);
    if (arrangement === "split") add(row, bothSides, Math.max(before, after));
    else {
      if (row.before && !(row.after && row.status === "same")) add(row, beforeAlone, before);
      if (row.after) add(row, afterAlone, after);
    }
  }
  return sheet;
}

function heightOf(line: Line | undefined, columns: number): number {
  const text = line ? asShown(line).text : "";
  let height = 1;
  for (let at = nextBreak(text, 0, columns); at < text.length; at = nextBreak(text, at, columns)) height++;
  return height;
}

/** The cells of an entry, from left to right. Side by side, one may be missing. */
export function cellsOf({ rows, sides, columns }: Sheet, entry: number): (Cell | undefined)[] {
  const row = rows[entry];
  return (sides[entry] ?? []).map((side) => {
    const line = row?.[side] && asShown(row[side]);
    return row && line && { row, side, line, breaks: wrap(line.text, columns) };
  });
}

function asShown(line: Line): Line {
  return tighten(withoutTabs(line));
}

/** LLVM pads a label to put its predecessors at column 50, which would wrap every label. */
export function tighten(line: Line): Line {
  const padding = line.id && !/^[ !@]/.test(line.text) && /(?<=: ) +(?=; )/.exec(line.text);
  if (!padding) return line;
  const { index, 0: spaces } = padding;
  const shift = (offset: number) => (offset <= index ? offset : Math.max(offset - spaces.length, index));
  return withText(line, line.text.slice(0, index) + line.text.slice(index + spaces.length), shift);
}

/** The offsets at which the strips of a line begin. */
export function wrap(text: string, columns: number): number[] {
  const starts = [0];
  for (let at = nextBreak(text, 0, columns); at < text.length; at = nextBreak(text, at, columns)) starts.push(at);
  return starts;
}

/** Where the strip that begins at an offset ends: between operands or else words, if it can. */
function nextBreak(text: string, at: number, columns: number): number {
  const room = at ? columns - hangingIndent : columns;
  if (text.length - at <= room) return text.length;
  let lastSpace = 0;
  for (let width = room; width > room / 3; width--) {
    if (text[at + width] !== " ") continue;
    lastSpace ||= width;
    if (width <= room * 0.6) break;
    if (text[at + width - 1] === ",") return at + width + 1;
  }
  return at + (lastSpace ? lastSpace + 1 : room);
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
