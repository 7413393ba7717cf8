import {
  type Counts,
  globalsUnit,
  type LinkState,
  type Module,
  metadataUnit,
  type Picture,
  type Step,
  type StepName,
  type Trace,
  type Unit,
} from "../protocol";

export type Tab = "diff" | "frame" | "graph" | "run";

export interface StepPicture extends Picture {
  step: number;
}

/** Place is a view state, which holds names, found in one trace. */
export interface Place {
  moduleIndex: number;
  module: Module;
  step: number;
  from: number;
  unit: Unit;
  tab: Tab;
  /** The unit's latest picture up to this step, or else the first that is still to come. */
  picture?: StepPicture;
}

export function locate(trace: Trace, view: LinkState): Place | null {
  const moduleIndex = trace.modules?.[view.module ?? 0] ? (view.module ?? 0) : 0;
  const module = trace.modules?.[moduleIndex];
  const unit = module && (unitNamed(module, view.unit) ?? openingUnit(module));
  if (!module || !unit) return null;
  const step = stepIndex(module, view.step) ?? (trace.error ? module.steps.length - 1 : openingStep(module));
  const pinned = stepIndex(module, view.from);
  const from = pinned !== undefined && pinned < step ? pinned : Math.max(step - 1, 0);
  const own = pictures(module).filter((each) => each.function === unit.name || each.parts?.includes(unit.name));
  const picture = own.findLast((each) => each.step <= step) ?? own[0];
  return { moduleIndex, module, step, from, unit, picture, tab: tabFor(view, step, unit, picture) };
}

function tabFor(view: LinkState, step: number, unit: Unit, picture?: StepPicture): Tab {
  if (view.view === "graph" || view.view === "run") return view.view;
  if (view.view === "frame") return picture && picture.step > step ? "diff" : "frame";
  return !view.view && picture?.step === step && picture.function === unit.name ? "frame" : "diff";
}

/** The view that shows code and its changes: the graph if that is open, or else the diff. */
export function codeTab({ tab }: Place): Tab {
  return tab === "graph" ? "graph" : "diff";
}

/** A step's pass, numbered if it is not the first of its name. */
export function stepLabel(module: Module, index: number): string {
  const { pass = "", occurrence } = module.steps[index] ?? {};
  return occurrence ? `${pass} (${occurrence + 1})` : pass;
}

export function pictures(module: Module): StepPicture[] {
  return module.steps.flatMap((each, step) => (each.pictures ?? []).map((picture) => ({ ...picture, step })));
}

function openingStep(module: Module): number {
  return (
    pictures(module)[0]?.step ??
    Math.max(
      module.steps.findIndex((step) => didSomething(step) || step.remarks),
      0,
    )
  );
}

/** The choice does not depend on the step, so that the function stays the same while stepping. */
function openingUnit(module: Module): Unit | undefined {
  const changed = module.steps.flatMap((step) => step.changes ?? []).find((change) => isFunction(change.unit));
  return (
    unitNamed(module, pictures(module)[0]?.function ?? changed?.unit) ??
    module.units.find((unit) => isFunction(unit.name)) ??
    module.units[0]
  );
}

export function isFunction(unit: string): boolean {
  return unit !== globalsUnit && unit !== metadataUnit;
}

export function unitNamed(module: Module, name?: string): Unit | undefined {
  return module.units.find((unit) => unit.name === name);
}

export function unitLabel(module: Module, name: string): string {
  return unitNamed(module, name)?.label ?? name;
}

/** A function split from another is known by its suffix, since a C++ name is too long to repeat. */
export function partLabel(module: Module, name: string, whole: string): string {
  const [part, stem] = [name, whole].map((each) => each.replace(/"$/, ""));
  return part && stem && part.startsWith(`${stem}.`) ? part.slice(stem.length) : unitLabel(module, name);
}

export function existsAt(unit: Unit, step: number): boolean {
  return unit.first <= step && step <= unit.last;
}

export function stepIndex(module: Module, name?: StepName): number | undefined {
  const index = module.steps.findIndex(
    (step) => step.pass === name?.pass && (step.occurrence ?? 0) === (name.occurrence ?? 0),
  );
  return index < 0 ? undefined : index;
}

export function stepName(module: Module, index: number): StepName | undefined {
  const step = module.steps[index];
  return step && { pass: step.pass, occurrence: step.occurrence };
}

export function didSomething(step: Step): boolean {
  return Boolean(step.changes?.length || step.pictures?.length);
}

/** The nearest step in a direction that is the input or did something. */
export function neighbourStep(module: Module, step: number, direction: 1 | -1): number | undefined {
  for (let index = step + direction; ; index += direction) {
    const candidate = module.steps[index];
    if (!candidate) return undefined;
    if (index === 0 || didSomething(candidate)) return index;
  }
}

export function totalCounts(changes: Counts[] = []): Counts {
  const total = { added: 0, removed: 0, changed: 0 };
  for (const change of changes) {
    total.added += change.added;
    total.removed += change.removed;
    total.changed += change.changed;
  }
  return total;
}
