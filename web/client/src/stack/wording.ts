import type { Layout } from "../protocol";
import { counted, figure } from "../ui/format";
import type { CopyLoop, Point } from "./protocol";

/** Counts the objects, and their slots too if some share one. */
export function countObjects(layout: Layout): string {
  const slots = (layout.fields ?? []).filter((field) => field.items?.length);
  const objects = slots.flatMap((field) => field.items).length;
  return counted(objects, "object") + (slots.length < objects ? ` in ${counted(slots.length, "slot")}` : "");
}

export function loopName({ step }: CopyLoop): string {
  return step === 1 ? "byte loop" : "copy loop";
}

export function loopWork({ trips, step }: CopyLoop): string {
  return trips === undefined ? `n turns × ${figure(step)} B` : `${counted(trips, "turn")} × ${figure(step)} B`;
}

/** A point is known by its input line. The function's two ends have none. */
export function pointName(points: Point[], index: number): string {
  if (index === 0) return "entry";
  if (index === points.length - 1) return "end";
  const point = points[index];
  return point?.lines?.[0] === undefined ? (point?.block ?? "") : String(point.lines[0]);
}
