import type { Row } from "../protocol";
import type { Sheet, Side } from "./sheet";

/** The ids of the selected lines on each side. */
export type Selected = Record<Side, ReadonlySet<number>>;

export function isSelected(row: Row, side: Side, selected: Selected): boolean {
  const id = row[side]?.id;
  return id !== undefined && selected[side].has(id);
}

export function selectedEntries({ rows, sides }: Sheet, selected: Selected): number[] {
  const entries: number[] = [];
  if (selected.before.size + selected.after.size === 0) return entries;
  rows.forEach((row, entry) => {
    if (sides[entry]?.some((side) => isSelected(row, side, selected))) entries.push(entry);
  });
  return entries;
}
