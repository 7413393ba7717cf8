import { kindOfTab, pictureKinds } from "../pictures/kinds";
import {
  type Counts,
  globalsUnit,
  type LayoutKind,
  type LinkState,
  type Module,
  metadataUnit,
  type Picture,
  type Step,
  type StepName,
  type Trace,
  type Unit,
} from "../protocol";
import { moduleFor } from "../source/modules";

/** Tab is "diff", "graph", "run", "output" or the tab of a kind of picture. */
export type Tab = string;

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
  tabs: Tab[];
  /** Whether the run is for a back end, even if it failed before there was machine code. */
  isCompiled: boolean;
  /** Whether the steps are those of a compiler's log. */
  isImported: boolean;
  /** The unit's picture of the kind that the view names, or else of any kind. */
  picture?: StepPicture;
}

export function locate(trace: Trace, view: LinkState): Place | null {
  const asked = trace.modules?.[view.module ?? 0] ? (view.module ?? 0) : 0;
  const moduleIndex = trace.start === "coroutines" ? moduleFor(trace.modules ?? [], view, asked) : asked;
  const module = trace.modules?.[moduleIndex];
  const unit = module && (unitNamed(module, view.unit) ?? openingUnit(module));
  if (!module || !unit) return null;
  const opensOnLast = trace.error || (view.view === "output" && module.output);
  const step = stepIndex(module, view.step) ?? (opensOnLast ? module.steps.length - 1 : openingStep(module));
  const pinned = stepIndex(module, view.from);
  const from = pinned !== undefined && pinned < step ? pinned : Math.max(step - 1, 0);
  const isPrinted = step >= (module.output?.step ?? 0);
  const isCompiled = Boolean(trace.target ?? view.target) || module.steps.some(({ level }) => level !== "ir");
  const isImported = Boolean(trace.log);
  const tabs = isImported ? tabsOfLog(module) : tabsOf(module, isCompiled, trace.error && view.view);
  const opening = module.caller && step > 0 ? "frame" : undefined;
  const named = tabs.find((tab) => tab === (view.view === "output" && !isPrinted ? "diff" : (view.view ?? opening)));
  const picture = pictureOf(module, unit, step, kindOfTab(named));
  return {
    moduleIndex,
    module,
    step,
    from,
    unit,
    picture,
    tabs,
    isCompiled,
    isImported,
    tab: tabFor(named, step, unit, picture),
  };
}

/** The tabs that apply to a module. Without a back end there is always Frame, which says how to get one. */
function tabsOf(module: Module, isCompiled: boolean, open?: Tab): Tab[] {
  const drawn = new Set(pictures(module).map((picture) => picture.kind));
  // Its controls can make a run fail, and must stay within reach to undo that.
  if (open === "spills") drawn.add("spills");
  if (drawn.size === 0 && !isCompiled) drawn.add("coroutine-frame");
  // An input that is a finished module has nothing to compare or run.
  if (module.steps[0]?.level === "asm") return [...tabsOfKinds(drawn), "output"];
  return ["diff", ...tabsOfKinds(drawn), "graph", "run", ...(module.output ? ["output"] : [])];
}

/** A log's steps are only text, which cannot be run. */
function tabsOfLog(module: Module): Tab[] {
  return ["diff", ...tabsOfKinds(new Set(pictures(module).map((picture) => picture.kind))), "graph"];
}

function tabsOfKinds(kinds: Set<LayoutKind>): Tab[] {
  return Object.entries(pictureKinds).flatMap(([kind, { tab }]) => (kinds.has(kind as LayoutKind) ? [tab] : []));
}

/** A unit's latest picture up to a step, or else the first to come. A picture of the globals is every unit's. */
export function pictureOf(module: Module, unit: Unit, step: number, kind?: LayoutKind): StepPicture | undefined {
  const own = pictures(module).filter(
    (each) => (!kind || each.kind === kind) && (isOf(each, unit) || each.parts?.includes(unit.name)),
  );
  return own.findLast((each) => each.step <= step) ?? own[0];
}

function isOf(picture: Picture, unit: Unit): boolean {
  return picture.function === unit.name || picture.function === globalsUnit;
}

function tabFor(named: Tab | undefined, step: number, unit: Unit, picture?: StepPicture): Tab {
  if (named) return kindOfTab(named) && picture && picture.step > step ? "diff" : named;
  return (picture?.step === step && isOf(picture, unit) && pictureKinds[picture.kind]?.tab) || "diff";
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
  const all = module.steps.flatMap((each, step) => (each.pictures ?? []).map((picture) => ({ ...picture, step })));
  return all.filter((picture) => pictureKinds[picture.kind]);
}

/** Most functions of a kernel's module have an empty stack, which is not what the user came to see. */
function openingPicture(module: Module): StepPicture | undefined {
  const mayBeEmpty: LayoutKind[] = ["stack-frame", "spills"];
  const all = pictures(module);
  return all.find((picture) => picture.size > 0 || picture.spilled || !mayBeEmpty.includes(picture.kind)) ?? all[0];
}

function openingStep(module: Module): number {
  return (
    openingPicture(module)?.step ??
    Math.max(
      module.steps.findIndex((step) => didSomething(step) || step.remarks),
      0,
    )
  );
}

/** The choice does not depend on the step, so that the function stays the same while stepping. */
function openingUnit(module: Module): Unit | undefined {
  const included = new Set(module.units.flatMap((unit) => (unit.included ? unit.name : [])));
  const isOwn = (name: string) => isFunction(name) && !included.has(name);
  const changed = module.steps.flatMap((step) => step.changes ?? []).find((change) => isOwn(change.unit));
  const drawn = module.subject ?? openingPicture(module)?.function;
  return (
    unitNamed(module, drawn && isFunction(drawn) ? drawn : changed?.unit) ??
    module.units.find((unit) => isOwn(unit.name)) ??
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
