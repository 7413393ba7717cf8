import type { ItemChange } from "../protocol";
import { bytes, counted, figure } from "../ui/format";

const mostNamed = 4;

/** Names the items that went, came or changed size, or counts them if they are many. */
export function describeChanges(items: ItemChange[]): string {
  const some = (found: ItemChange[], verb: string, tell: (name: string, before: number, after: number) => string) =>
    found.length > mostNamed
      ? [`${counted(found.length, "field")} ${verb}`]
      : found.map(({ name, before, after }) => tell(name, before?.size ?? 0, after?.size ?? 0));
  const gone = items.filter((item) => !item.after);
  const come = items.filter((item) => !item.before);
  const kept = items.filter((item) => item.before && item.after);
  const resized = kept.filter((item) => item.before?.size !== item.after?.size);
  const moved = kept.length - resized.length;
  return [
    ...some(gone, "removed", (name, before) => `removed ${name} (${bytes(before)})`),
    ...some(come, "added", (name, _, after) => `added ${name} (${bytes(after)})`),
    ...some(resized, "changed size", (name, before, after) => `${name} went from ${figure(before)} to ${bytes(after)}`),
    ...(moved ? [`${counted(moved, "field")} moved`] : []),
  ].join("; ");
}
