import type { Line, Row } from "../protocol";
import { entryAt, rowOf, type Sheet, startOf } from "./sheet";

/** Ids hold only within a run; across an edit, and for lines that have no id, the text has to do. */
function identityOf(line: Line, byId: boolean): number | string {
  return (byId && line.id) || line.text;
}

function identities(row: Row | undefined, byId: boolean): (number | string)[] {
  const lines = [row?.after, row?.before].filter((line) => line !== undefined);
  return lines.map((line) => identityOf(line, byId)).filter((identity) => identity !== "");
}

/**
 * The scroll position, in strips, at which a new sheet shows what an old one showed at `top`.
 * The preferred entry keeps its place if it can; else the first line from the top down that both sheets have,
 * or else the nearest one above.
 */
export function keepPlace(old: Sheet, top: number, next: Sheet, byId: boolean, preferred?: number): number {
  if (top <= 0 && preferred === undefined) return 0;
  const first = entryAt(old, Math.floor(top));
  let places = new Map<number | string, number[]>();
  const all = [...candidates(first, old.entries.length, preferred)];
  for (const [turn, candidate] of all.entries()) {
    // One of the first few is nearly always found, and to index every line takes long.
    if (turn === 0 || turn === nearby) {
      const sought = all.slice(turn, turn ? undefined : nearby);
      places = placesOf(next, byId, new Set(sought.flatMap((entry) => identities(rowOf(old.entries[entry]), byId))));
    }
    const [found] = identities(rowOf(old.entries[candidate]), byId).flatMap((identity) => {
      const entries = places.get(identity);
      return entries ? [entries.reduce((a, b) => (Math.abs(b - candidate) < Math.abs(a - candidate) ? b : a))] : [];
    });
    if (found === undefined) continue;
    const offset = startOf(old, candidate) - top;
    const wasInSight = candidate === preferred || (candidate >= first && candidate < first + nearby);
    return Math.max(startOf(next, found) - (wasInSight ? offset : 0), 0);
  }
  return top;
}

/** The entries of a sheet that have each of the identities sought. */
function placesOf(sheet: Sheet, byId: boolean, sought: Set<number | string>): Map<number | string, number[]> {
  const places = new Map<number | string, number[]>();
  const note = (line: Line | undefined, index: number) => {
    const identity = line && identityOf(line, byId);
    if (!identity || !sought.has(identity)) return;
    const found = places.get(identity);
    if (found) found.push(index);
    else places.set(identity, [index]);
  };
  sheet.entries.forEach((entry, index) => {
    note(rowOf(entry)?.after, index);
    note(rowOf(entry)?.before, index);
  });
  return places;
}

/** About a screenful of entries. */
const nearby = 40;

function* candidates(first: number, count: number, preferred?: number) {
  if (preferred !== undefined) yield preferred;
  for (let entry = first; entry < Math.min(first + nearby, count); entry++) yield entry;
  for (let entry = first - 1; entry >= 0; entry--) yield entry;
}
