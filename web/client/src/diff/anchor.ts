import type { Line, Row } from "../protocol";
import { entryAt, type Sheet, startOf } from "./sheet";

type Identity = number | string;

/** About a screenful of entries. */
const nearby = 40;

/**
 * The scroll position, in strips, at which a new sheet shows what an old one showed at `top`.
 * The preferred entry keeps its place if it can; else the first line from the top down that both sheets have,
 * or else the nearest one above.
 */
export function keepPlace(old: Sheet, top: number, next: Sheet, byId: boolean, preferred?: number): number {
  if (top <= 0 && preferred === undefined) return 0;
  const first = entryAt(old, Math.floor(top));
  const inSight = Array.from({ length: nearby }, (_, index) => first + index);
  for (const entry of preferred === undefined ? inSight : [preferred, ...inSight]) {
    const found = counterpart(old, entry, next, byId);
    if (found !== undefined) return Math.max(startOf(next, found) - (startOf(old, entry) - top), 0);
  }
  const kept = new Set(next.rows.flatMap((row) => identities(row, byId)));
  const above = old.rows.findLastIndex((row, at) => at < first && identities(row, byId).some((each) => kept.has(each)));
  const found = counterpart(old, above, next, byId);
  return found === undefined ? top : startOf(next, found);
}

/** The nearest entry of the next sheet that has a line of an old entry. It is nearly always close, so no index is made. */
function counterpart(old: Sheet, entry: number, { rows }: Sheet, byId: boolean): number | undefined {
  for (const sought of identities(old.rows[entry], byId)) {
    const has = (row?: Row) => identityOf(row?.after, byId) === sought || identityOf(row?.before, byId) === sought;
    for (let distance = 0; distance <= entry || entry + distance < rows.length; distance++) {
      if (distance <= entry && has(rows[entry - distance])) return entry - distance;
      if (has(rows[entry + distance])) return entry + distance;
    }
  }
}

/** Ids hold only within a run; across an edit, and for lines that have no id, the text has to do. */
function identityOf(line: Line | undefined, byId: boolean): Identity {
  return (byId && line?.id) || (line?.text ?? "");
}

function identities(row: Row | undefined, byId: boolean): Identity[] {
  const [after, before] = [identityOf(row?.after, byId), identityOf(row?.before, byId)];
  return (after === before ? [after] : [after, before]).filter((identity) => identity !== "");
}
