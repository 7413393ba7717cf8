import { keyOfPadding, paddingOffset } from "../bytemap/keys";
import type { Compiler, Query, Question, Run } from "../engine/compiler";
import type { Chart, Surveyor } from "../graph/surveyor";
import type { Output } from "../output/protocol";
import { type Drawing, kindOfTab, pictureKinds } from "../pictures/kinds";
import type {
  Diff,
  Field,
  Item,
  ItemRef,
  Layout,
  LayoutChange,
  LayoutKind,
  LinkState,
  Params,
  Remark,
  StepElision,
  Story,
} from "../protocol";
import { codeTabs, type View } from "../result/views";
import type { Runnable } from "../run/protocol";
import { existsAt, isFunction, locate, type Place, pictures, stepIndex } from "./place";

/** Screen is all that the views show, loaded together so that no view is ahead of another. */
export interface Screen extends Place {
  run: Run;
  view: LinkState;
  diff: Diff | null;
  chart: Chart | null;
  output: Output | null;
  /** The functions that exist at either of the compared steps, for the Run view. */
  runnables: Runnable[];
  layout: Layout | null;
  layoutChange: LayoutChange | null;
  elisions: StepElision[];
  remarks: Remark[];
  story: Story | null;
  /** Where the selection is in layouts, at this step or any other. */
  spots: Spot[];
  /** The code for the picture on screen and for those of the spots; a kind is missing if it could not be fetched. */
  drawings: Partial<Record<LayoutKind, Drawing>>;
  /** The code for a tab that is no picture, if it could be fetched. */
  CodeView?: View;
}

/** Spot is an item in a field, an item outside the layout, or a run of padding. */
export interface Spot extends ItemRef {
  layout: Layout;
  field?: Field;
  item?: Item;
}

/** An inlined helper's line can be in every frame of a module. */
const mostSpots = 8;

export class ScreenLoader {
  /** What the last screen asked of its run, each once. After an edit, the next is likely to ask the same. */
  readonly questions = new Map<string, Question>();
  /** For each picture, the layout last seen and how it differed from the one before. */
  private seen = new Map<string, { layout: Layout; change: LayoutChange | null }>();

  constructor(
    private readonly compiler: Compiler,
    private readonly surveyor: Surveyor,
  ) {}

  forgetLayouts() {
    this.seen.clear();
  }

  /** Returns what takes back the layouts that are seen from now on. */
  markLayouts(): () => void {
    const marked = new Map(this.seen);
    return () => {
      this.seen = marked;
    };
  }

  async load(run: Run, view: LinkState): Promise<Screen | null> {
    const place = locate(run.trace, view);
    if (!place) return null;
    const { moduleIndex: module } = place;
    this.questions.clear();
    // These are asked together, so that the engine need not wait for the page between them.
    const [layout, story, diff, elisions, remarks] = await Promise.all([
      this.layout(run, place, view),
      this.story(run, place, view),
      this.diff(run, place, view),
      this.elisions(run, place),
      this.remarks(run, place),
    ]);
    const named = selectedItem(place, view);
    const found = await this.spots(run, place, [...named, ...(story?.items ?? [])]);
    // The story of an object that was merged into another's slot goes on as the other's, which was not picked.
    const [picked] = named.length ? found : [];
    const spots = found.filter((spot) => spot === picked || !spot.field || spot.field !== picked?.field);
    return {
      ...place,
      run,
      view,
      layout,
      story: story && withAccesses(story, spots, place),
      layoutChange: layout && !layout.spirv ? await this.change(run, place, layout) : null,
      diff,
      chart: await this.chart(run, place, view, story),
      output: place.tab === "output" ? await this.ask(run, "output", { module }) : null,
      runnables: await this.runnables(run, place),
      elisions,
      remarks,
      spots,
      CodeView: await codeTabs[place.tab]?.load().catch(() => undefined),
      drawings: await drawingsOf([kindOfTab(place.tab), ...spots.map((spot) => spot.layout.kind)]),
    };
  }

  private ask<M extends Query>(run: Run, method: M, params: Params<M>) {
    this.questions.set(method + JSON.stringify(params), { method, params } as Question);
    return this.compiler.ask(run, method, params);
  }

  /** With no picture and no selection on screen, it is only wanted as the first for later ones to be compared with. */
  private layout(run: Run, place: Place, { selection }: LinkState) {
    const { moduleIndex: module, picture, tab } = place;
    const isFirst = picture?.kind !== "spirv-module" && !this.seen.has(keyOfPicture(place));
    if (!picture || !(kindOfTab(tab) || selection || isFirst)) return null;
    return this.ask(run, "layout", { module, step: picture.step, function: picture.function });
  }

  private diff(run: Run, { moduleIndex: module, unit, from, step, tab }: Place, view: LinkState) {
    if (tab !== "diff" || !(existsAt(unit, from) || existsAt(unit, step))) return null;
    const { hideDebug, hideMetadata } = view;
    return this.ask(run, "diff", { module, unit: unit.name, from, to: step, hideDebug, hideMetadata });
  }

  private chart(run: Run, place: Place, view: LinkState, story: Story | null) {
    const { unit, from, step, tab } = place;
    if (tab !== "graph" || !isFunction(unit.name) || !(existsAt(unit, from) || existsAt(unit, step))) return null;
    const [around] = [...selectedIds(story, step, unit.name), ...selectedIds(story, from, unit.name)];
    return this.surveyor.chart(run, place, view, around);
  }

  private async runnables(run: Run, { moduleIndex: module, from, step, tab }: Place) {
    if (tab !== "run") return [];
    const before = await this.ask(run, "runnables", { module, step: from });
    const after = await this.ask(run, "runnables", { module, step });
    return [...new Map([...before, ...after].map((each) => [each.function, each])).values()];
  }

  private story(run: Run, place: Place, { selection }: LinkState) {
    if (!selection || paddingOffset(selection.item) !== undefined) return null;
    return this.ask(run, "follow", { module: place.moduleIndex, selector: selection });
  }

  private async elisions(run: Run, { moduleIndex: module, unit, picture, tab }: Place) {
    if (tab !== "frame" || !isFunction(unit.name)) return [];
    return (await this.ask(run, "elisions", { module, function: picture?.function ?? unit.name })) ?? [];
  }

  /** The step's remarks on the function on screen or, if there are none, on the others. */
  private async remarks(run: Run, { moduleIndex: module, module: { steps }, step, unit, picture }: Place) {
    if (!steps[step]?.remarks) return [];
    const subject = picture?.step === step && isFunction(picture.function) ? picture.function : unit.name;
    const own = await this.ask(run, "remarks", { module, step, function: subject });
    return own?.length ? own : ((await this.ask(run, "remarks", { module, step })) ?? []);
  }

  /** An edit that leaves the layout alone keeps the last difference on screen. */
  private async change(run: Run, place: Place, layout: Layout) {
    const key = keyOfPicture(place);
    const earlier = this.seen.get(key);
    if (earlier && !kindOfTab(place.tab)) return null;
    let change = earlier?.change ?? null;
    if (earlier && earlier.layout !== layout) {
      const found = await this.compiler.ask(run, "compare", {
        before: extents(earlier.layout),
        after: extents(layout),
      });
      if (found.items?.length || found.sizeBefore !== found.sizeAfter) change = found;
    }
    this.seen.set(key, { layout, change });
    return change;
  }

  private async spots(run: Run, place: Place, refs: ItemRef[]): Promise<Spot[]> {
    const spots: Spot[] = [];
    for (const ref of refs) {
      if (spots.length === mostSpots) break;
      const query = { module: place.moduleIndex, step: ref.step, function: ref.function };
      const spot = findSpot(await this.ask(run, "layout", query), ref);
      const isSame = (other: Spot) =>
        other.key === ref.key && other.function === ref.function && other.layout.kind === spot?.layout.kind;
      if (spot && !spots.some(isSame)) spots.push(spot);
    }
    return spots;
  }
}

function keyOfPicture({ module, picture }: Place): string {
  const step = module.steps[picture?.step ?? 0];
  return JSON.stringify([picture?.function, step?.pass, step?.occurrence]);
}

/** What a comparison reads of a layout. The reasons are most of it, and the engine is slow to parse them. */
function extents({ kind, size, fields }: Layout): Layout {
  const bare = fields?.map(({ offset, items }) => ({
    offset,
    items: items?.map(({ key, name, size }) => ({ key, name, size })),
  }));
  return { kind, size, fields: bare } as Layout;
}

/** Machine code has no value for a stack object, only the instructions that take its address. Those light up with it. */
function withAccesses(story: Story, spots: Spot[], { module }: Place): Story {
  const accesses = spots.flatMap(({ layout, item }) => (layout.kind === "stack-frame" && item?.accesses) || []);
  const isMachine = (step: number) => module.steps[step]?.level !== "ir";
  return {
    ...story,
    steps: story.steps.map((refs, step) => (isMachine(step) ? [...(refs ?? []), ...accesses] : refs)),
  };
}

async function drawingsOf(kinds: (LayoutKind | undefined)[]): Promise<Screen["drawings"]> {
  const drawings: Screen["drawings"] = {};
  for (const kind of new Set(kinds)) {
    if (kind) drawings[kind] = await pictureKinds[kind]?.load().catch(() => undefined);
  }
  return drawings;
}

/** The item that the selection names outright; padding has no story to find it by. */
function selectedItem({ module }: Place, { selection }: LinkState): ItemRef[] {
  const step = stepIndex(module, selection?.step);
  const picture = pictures(module).find((each) => each.step === step && each.function === selection?.function);
  return picture && selection?.item ? [{ step: picture.step, function: picture.function, key: selection.item }] : [];
}

export function findSpot(layout: Layout, ref: ItemRef): Spot | undefined {
  const instruction = layout.spirv?.instructions.find(({ key }) => key === ref.key);
  if (instruction) {
    const { key, text: name, lines, source, why = [] } = instruction;
    return { ...ref, layout, item: { key, name, lines, source, why, role: "instruction", type: "", size: 0 } };
  }
  const named = (item: Item) => item.key === ref.key;
  for (const field of layout.fields ?? []) {
    const item = field.items?.find(named);
    if (item || (field.role === "padding" && keyOfPadding(field) === ref.key)) return { ...ref, layout, field, item };
  }
  const item = layout.outside?.find(named) ?? layout.spills?.values?.find(named);
  return item && { ...ref, layout, item };
}

/** The ids in a function that belong to the selection at a step. */
export function selectedIds(story: Story | null, step: number, unit: string): Set<number> {
  return new Set((story?.steps[step] ?? []).filter((ref) => ref.function === unit).map((ref) => ref.id));
}

/** The keys in the layout on screen that belong to the selection. */
export function selectedKeys({ spots, picture }: Screen): Set<string> {
  const here = spots.filter((spot) => spot.step === picture?.step && spot.function === picture.function);
  return new Set(here.map((spot) => spot.key));
}

/** The input lines that the selection comes from. */
export function selectedLines({ story, spots }: Screen): number[] {
  return story?.lines ?? spots.flatMap((spot) => spot.item?.lines ?? []);
}
