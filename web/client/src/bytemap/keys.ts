import type { Field } from "../protocol";

// Padding has no item and so no key of its own; a selection names it by its offset.
const paddingPrefix = "padding at ";

export function keyOfPadding(field: Field): string {
  return paddingPrefix + field.offset;
}

export function paddingOffset(key?: string): number | undefined {
  return key?.startsWith(paddingPrefix) ? Number(key.slice(paddingPrefix.length)) : undefined;
}

/** The keys by which a field can be selected: one for each item that it holds. */
export function keysOf(field: Field): string[] {
  return field.items?.length ? field.items.map((item) => item.key) : [keyOfPadding(field)];
}
