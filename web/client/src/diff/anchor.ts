import type { Row } from "../protocol";
import { entryAt, rowOf, type Sheet, startOf } from "./sheet";

/** Ids hold only within a run; across an edit, and for lines that have no id, the text has to do. */
function identities(row: Row | undefined, byId: boolean): (number | string)[] {
  const lines = [row?.after, row?.before].filter((line) => line !== undefined);
  return lines.map((line) => (byId && line.id) || line.text).filter((identity) => identity !== "");
}

/**
 * The scroll position, in strips, at which a new sheet shows what an old one showed at `top`.
 * The preferred entry keeps its place if it can; else the first line from the top down that both sheets have,
 * or else the nearest one above.
 */
export function keepPlace(old: Sheet, top: number, next: Sheet, byId: boolean, preferred?: number): number {
  if (top <= 0 && preferred === undefined) return 0;
  const places = new Map<number | string, number[]>();
  next.entries.forEach((entry, index) => {
    for (const identity of identities(rowOf(entry), byId)) {
      const found = places.get(identity);
      if (found) found.push(index);
      else places.set(identity, [index]);
    }
  });

  const first = entryAt(old, Math.floor(top));
  for (const candidate of candidates(first, old.entries.length, preferred)) {
    const [found] = identities(rowOf(old.entries[candidate]), byId).flatMap((identity) => {
      const all = places.get(identity);
      return all ? [all.reduce((a, b) => (Math.abs(b - candidate) < Math.abs(a - candidate) ? b : a))] : [];
    });
    if (found === undefined) continue;
    const offset = startOf(old, candidate) - top;
    const wasInSight = candidate === preferred || (candidate >= first && candidate < first + nearby);
    return Math.max(startOf(next, found) - (wasInSight ? offset : 0), 0);
  }
  return top;
}

/** About a screenful of entries. */
const nearby = 40;

function* candidates(first: number, count: number, preferred?: number) {
  if (preferred !== undefined) yield preferred;
  for (let entry = first; entry < Math.min(first + nearby, count); entry++) yield entry;
  for (let entry = first - 1; entry >= 0; entry--) yield entry;
}
