import type { Module, Step } from "../protocol";

/** A log's loops are units of their own, named after their function. */
function ownerOf(unit: string): string {
  return unit.replace(/ loop \d+$/, "");
}

/** The unit to show at a step of a log: the preferred one if the step has to do with it, or else one that it changed. */
export function subjectOf(step: Step | undefined, preferred: string): string {
  const changed = step?.changes?.map(({ unit }) => unit) ?? [];
  const drawn = step?.pictures?.map((picture) => picture.function) ?? [];
  const units = [...drawn, ...changed];
  return (
    units.find((unit) => unit === preferred) ??
    units.find((unit) => ownerOf(unit) === ownerOf(preferred)) ??
    units.find((unit) => unit.startsWith("@")) ??
    units[0] ??
    preferred
  );
}

export function changesFunction(step: Step, unit: string): boolean {
  const owner = ownerOf(unit);
  return Boolean(step.changes?.some((change) => ownerOf(change.unit) === owner));
}

export interface StepFilter {
  /** Each word must be in the name of the pass or of a unit that it changed. */
  search: string;
  /** Whether to leave out the steps that leave the function on screen alone. */
  isOwn: boolean;
}

/** The indexes of the steps that pass a filter. */
export function filterSteps(module: Module, unit: string, { search, isOwn }: StepFilter): number[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const labels = new Map(words.length ? module.units.map(({ name, label }) => [name, label]) : []);
  const isFound = ({ pass, changes = [] }: Step) => {
    const names = [pass, ...changes.flatMap((change) => [change.unit, labels.get(change.unit)])];
    const text = names.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return module.steps.flatMap((step, index) =>
    (!isOwn || index === 0 || changesFunction(step, unit)) && (!words.length || isFound(step)) ? [index] : [],
  );
}

/** Slot is one unit of a list's length: a level's heading takes one, and a step two, of which the second is null. */
export type Slot = Step["level"] | number | null;

/** The listed steps, with a heading wherever the level changes. A log of one level has none. */
export function slotsOf(steps: Pick<Step, "level">[], listed: number[]): Slot[] {
  const hasLevels = steps.some(({ level }) => level !== steps[0]?.level);
  return listed.flatMap((index, at) => {
    const level = steps[index]?.level;
    const begins = hasLevels && level && level !== steps[listed[at - 1] ?? -1]?.level;
    return begins ? [level, index, null] : [index, null];
  });
}
