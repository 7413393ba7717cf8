import type { Line, Row } from "../protocol";

export type Arrangement = "split" | "unified";
export type Side = "before" | "after";

/** Cell is a line as one column shows it. */
export interface Cell {
  row: Row;
  side: Side;
  line: Line;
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
  columns: number;
}

/** How far the continuation of a wrapped line is set in, in characters. */
export const hangingIndent = 4;

export function layOut(rows: Row[], arrangement: Arrangement, columns: number): Sheet {
  const entries = rows.flatMap(arrangement === "split" ? splitEntries : unifiedEntries);
  const starts = [0];
  const hunks: number[] = [];
  let strips = 0;
  entries.forEach((entry, index) => {
    strips += Math.max(...entry.map((cell) => (cell ? wrap(cell.line.text, columns).length : 1)));
    starts.push(strips);
    if (isChange(entry) && !isChange(entries[index - 1])) hunks.push(index);
  });
  return { entries, starts, hunks, columns };
}

function cellOf(row: Row, side: Side): Cell | undefined {
  const line = row[side];
  return line && { row, side, line };
}

function splitEntries(row: Row): Entry[] {
  return [[cellOf(row, "before"), cellOf(row, "after")]];
}

function unifiedEntries(row: Row): Entry[] {
  const cells = [cellOf(row, "before"), cellOf(row, "after")].filter((cell) => cell !== undefined);
  return (row.status === "same" ? cells.slice(-1) : cells).map((cell) => [cell]);
}

export function rowOf(entry?: Entry): Row | undefined {
  return (entry?.[0] ?? entry?.[1])?.row;
}

function isChange(entry?: Entry): boolean {
  return (rowOf(entry)?.status ?? "same") !== "same";
}

/** The offsets at which the strips of a line begin. It breaks after a space if there is one near the edge. */
export function wrap(text: string, columns: number): number[] {
  const starts = [0];
  for (let at = 0, room = columns; text.length - at > room; room = columns - hangingIndent) {
    const space = text.slice(at, at + room + 1).lastIndexOf(" ");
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
