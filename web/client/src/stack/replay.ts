import { keyOfPadding, keysOf } from "../bytemap/keys";
import type { Layout } from "../protocol";
import type { Placement } from "./protocol";

/** The key that stands for a step of the layout: its object's, or that of the padding which ends the frame. */
export function keyOfPlacement(layout: Layout, placement: Placement): string | undefined {
  const last = layout.fields?.at(-1);
  return placement.item ?? (placement.padding > 0 && last?.role === "padding" ? keyOfPadding(last) : undefined);
}

/** The step that placed an item, one that shares its slot, or a run of padding; -1 if there is none. */
export function placementOf(layout: Layout, key: string): number {
  const placements = layout.frame?.placements ?? [];
  const field = layout.fields?.find((each) => keysOf(each).includes(key));
  if (field?.role === "padding") {
    return placements.findIndex(({ before, offset }) => before <= field.offset && field.offset < offset);
  }
  const keys = field ? keysOf(field) : [key];
  return placements.findIndex(({ item }) => item !== undefined && keys.includes(item));
}
