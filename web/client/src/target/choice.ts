import type { Text } from "@codemirror/state";
import type { Target, TargetInfo } from "../protocol";

export function sameTarget(a?: Target, b?: Target): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** What was picked, filled in from the last run's target unless that was another back end's. */
export function targetInUse(picked?: Target, completed?: Target): Target | undefined {
  if (!picked || !completed) return picked ?? completed;
  const { triple = completed.triple, cpu = completed.cpu } = picked;
  return sameBackend(triple, completed.triple) ? { ...picked, triple, cpu } : picked;
}

/**
 * What is picked after a change; undefined if all is left to the input. Processors, features and flags
 * belong to one back end, so another starts without them.
 */
export function changedTarget(picked: Target | undefined, change: Target, tripleInUse?: string): Target | undefined {
  const kept = "triple" in change && !sameBackend(change.triple, tripleInUse) ? { level: picked?.level } : picked;
  const parts = Object.entries({ ...kept, ...change }).filter(([, value]) => value && Object.keys(value).length > 0);
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}

export function tripleIn(ir: string): string | undefined {
  return /^\s*target\s+triple\s*=\s*"([^"]+)"/m.exec(ir)?.[1];
}

/** A compiler writes the triple in the first lines. */
const headLength = 4096;

/** Whether a text names another back end than a triple does. */
export function asksForAnother(text: Text, triple?: string): boolean {
  const own = tripleIn(text.sliceString(0, headLength));
  return own !== undefined && !sameBackend(own, triple);
}

export function backendOf(targets: TargetInfo[], triple?: string): TargetInfo | undefined {
  return targets.find(({ triples }) => triples.some((known) => sameBackend(known, triple)));
}

/** A width or a version makes no difference: nvptx and nvptx64 are one back end. */
function sameBackend(a = "", b = ""): boolean {
  return a.split(/[^a-z]/)[0] === b.split(/[^a-z]/)[0];
}

export function featureList(features = ""): string[] {
  return features.split(",").filter(Boolean);
}

/** Adds "+name" or "-name" in place of any other mention of that feature. */
export function withFeature(features: string | undefined, feature: string): string {
  const others = featureList(features).filter((each) => each.replace(/^[+-]/, "") !== feature.slice(1));
  return [...others, feature].join();
}

/** The other flags stay. Without a value, the flag is taken away. */
export function withFlag({ flags }: Target, name: string, value?: number): Partial<Target> {
  const entries = Object.entries(flags ?? {}).filter(([other]) => other !== name);
  if (value !== undefined) entries.push([name, value]);
  return { flags: entries.length ? Object.fromEntries(entries) : undefined };
}
