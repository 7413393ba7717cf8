import type { Field, Layout } from "../protocol";

/** What any drawing of a layout needs. Nothing here knows what kind of memory it is. */
export interface MapProps {
  layout: Layout;
  selected: ReadonlySet<string>;
  onSelect(key: string): void;
  /** While a layout is replayed, the fields from this offset on are only outlined. */
  placedUpTo?: number;
}

export const isUnplaced = (field: Field, placedUpTo = Infinity) => field.offset >= placedUpTo && "unplaced";
