import type { Extent, Item, Layout, Module } from "../protocol";
import { pictures, type StepPicture, unitLabel } from "../state/place";
import { both, type Pair, sides } from "./pair";

/** Drawn is the last picture of one kind that a run makes of a function. */
export interface Drawn extends StepPicture {
  moduleIndex: number;
  /** Its kind and its function, by which a link names it. */
  name: string;
  label: string;
}

export function drawnIn(modules: Module[]): Drawn[] {
  const all = modules.flatMap((module, moduleIndex) =>
    pictures(module).map((picture) => ({
      ...picture,
      moduleIndex,
      name: `${picture.kind} ${picture.function}`,
      label: unitLabel(module, picture.function),
    })),
  );
  return [...new Map(all.map((each) => [each.name, each])).values()];
}

/** From the surest likeness to the weakest: another target has another kind, and other parameters another symbol. */
const likenesses: ((drawn: Drawn) => string)[] = [
  ({ name }) => name,
  (drawn) => drawn.function,
  ({ kind, label }) => `${kind} ${label.split("(")[0]}`,
  ({ kind }) => kind,
];

/** Files each under its likeness; null if several have it. */
function lone(all: Drawn[], likeness: (drawn: Drawn) => string): Map<string, Drawn | null> {
  const found = new Map<string, Drawn | null>();
  for (const each of all) found.set(likeness(each), found.has(likeness(each)) ? null : each);
  return found;
}

/** Pairs the layouts of two runs. Those that differ most in size come first, and those with no twin last. */
export function pairLayouts([first, second]: Pair<Drawn[]>): Pair<Drawn | undefined>[] {
  const twins = new Map<Drawn, Drawn>();
  const free = new Set(second);
  for (const likeness of likenesses) {
    const [ones, others] = [
      lone(
        first.filter((each) => !twins.has(each)),
        likeness,
      ),
      lone([...free], likeness),
    ];
    for (const [key, one] of ones) {
      const twin = others.get(key);
      if (!one || !twin) continue;
      twins.set(one, twin);
      free.delete(twin);
    }
  }
  const pairs = [
    ...first.map((each) => [each, twins.get(each)] as const),
    ...[...free].map((each) => [undefined, each] as const),
  ];
  const interest = ([a, b]: Pair<Drawn | undefined>) =>
    a && b ? Math.abs(a.size - b.size) + Math.abs((a.spilled ?? 0) - (b.spilled ?? 0)) + (a.size ? 0.5 : 0) : -1;
  return pairs.sort((x, y) => interest(y) - interest(x));
}

/** Held is an item as one layout has it: in a field, or with no offset if it is kept out. */
export interface Held {
  item: Item;
  offset?: number;
  isShared?: boolean;
}

export interface ItemRow {
  key: string;
  held: Pair<Held | undefined>;
}

function heldIn(layout?: Layout): Map<string, Held> {
  const outside = [...(layout?.outside ?? []), ...(layout?.spills?.values ?? [])].map((item) => ({ item }));
  const inside = (layout?.fields ?? []).flatMap(({ items = [], offset }) =>
    items.map((item) => ({ item, offset, isShared: items.length > 1 })),
  );
  return new Map([...outside, ...inside].map((held) => [held.item.key, held]));
}

export function extentOf(held?: Held): Extent | undefined {
  return held?.offset === undefined ? undefined : { offset: held.offset, size: held.item.size };
}

/** The bytes that B has more than A. */
export function growth({ held }: ItemRow): number {
  return (extentOf(held[1])?.size ?? 0) - (extentOf(held[0])?.size ?? 0);
}

export function isChanged({ held: [a, b] }: ItemRow): boolean {
  return a?.offset !== b?.offset || a?.item.size !== b?.item.size || a?.isShared !== b?.isShared;
}

/** Each item that takes room in either layout: the largest changes first, and those that are alike last. */
export function itemRows(layouts: Pair<Layout | undefined>): ItemRow[] {
  const held = both((side) => heldIn(layouts[side]));
  const keys = new Set([...held[0].keys(), ...held[1].keys()]);
  const size = ({ held }: ItemRow) => Math.max(...held.map((each) => extentOf(each)?.size ?? 0));
  return [...keys]
    .map((key) => ({ key, held: both((side) => held[side].get(key)) }))
    .filter((row) => sides.some((side) => extentOf(row.held[side])))
    .sort(
      (x, y) =>
        Math.abs(growth(y)) - Math.abs(growth(x)) || Number(isChanged(y)) - Number(isChanged(x)) || size(y) - size(x),
    );
}

/**
 * What a layout's size has besides its items and its padding, so that a column adds up: less the bytes that
 * shared fields save, or plus those of a field that is larger than its items or that a log does not describe.
 */
export function remainder(layout?: Layout): number {
  const items = (layout?.fields ?? []).flatMap((field) => field.items ?? []);
  return layout ? layout.size - layout.padding - items.reduce((sum, item) => sum + item.size, 0) : 0;
}
