import type { Field, Item } from "../protocol";

/** A sharer this much smaller than its field, such as an empty temporary, gets no lane or name of its own. */
export function isMinor(item: Item, field: Field): boolean {
  return item.size * 16 <= field.size && (field.items ?? []).some((other) => other.size > item.size);
}

export function fieldName(field: Field): string {
  const items = field.items ?? [];
  const named = items.filter((item) => !isMinor(item, field)).map((item) => item.name);
  const others = items.length - named.length;
  return items.length === 0 ? "padding" : named.join(" | ") + (others ? ` +${others}` : "");
}

/** For a cell one byte wide: a compiler's own name, such as __coro_index, is known by its last word. */
export function shortName(name: string): string {
  return /^__(?:\w*_)?(\w+)$/.exec(name)?.[1] ?? name;
}

/** A name that is cut shorter than this says nothing. */
const leastCharacters = 7;

/** What fits on a part of the bar that has room for so many characters. Only a large part tells its share. */
export function barLabel(name: string, percent: number, room: number): { name: string; share?: string } | undefined {
  const share = `${Math.round(percent)}%`;
  // One character's room goes to the margins.
  const spare = room - 1;
  if (spare < Math.min(name.length, leastCharacters)) return undefined;
  return percent >= 12 && spare >= `${name} · ${share}`.length ? { name, share } : { name };
}
