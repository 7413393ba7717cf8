import type { Text } from "@codemirror/state";
import type { Target } from "../protocol";

export function sameTarget(a?: Target, b?: Target): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Processors, features and flags belong to an architecture, so another architecture starts without them. */
export function changedTarget(old: Target | undefined, change: Partial<Target>): Target {
  const triple = change.triple ?? old?.triple ?? "";
  const kept = old && architecture(old.triple) === architecture(triple) ? old : { level: old?.level };
  return { ...kept, ...change, triple };
}

/** A compiler writes the triple in the first lines. */
const headLength = 4096;

/** Whether a text names no architecture other than the target's. */
export function suits(target: Target, text: Text): boolean {
  const triple = /^\s*target\s+triple\s*=\s*"([^"]+)"/m.exec(text.sliceString(0, headLength))?.[1];
  return !triple || architecture(triple) === architecture(target.triple);
}

/** Without its width or version: nvptx and nvptx64 are one back end. */
function architecture(triple: string): string {
  return /^[a-z]*/.exec(triple)?.[0] ?? "";
}
