import type { ReadonlySignal } from "@preact/signals";
import type { Compiler, Run } from "../engine/compiler";
import type { LinkState } from "../protocol";
import type { Place } from "../state/place";
import { type Placement, placementsOf } from "./placements";
import type { Plan } from "./plan";
import { Planner } from "./planner";
import type { Graph, GraphQuery } from "./protocol";
import { type Shape, shapeOf, unionOf } from "./shape";
import { settled, stretchAround } from "./stretches";

/** Chart is a graph with its layout. */
export interface Chart {
  graph: Graph;
  plan: Plan;
  /** Whether the plan has room for the steps around this one, so that stepping moves no block. */
  isSteady: boolean;
  /** Whether the user asked for a plan of this step alone. */
  isPacked: boolean;
  /** Why the phis that passes have placed up to this step stand where they do. */
  placements: Placement[];
}

/** With more steps that change a function, looking at them all takes too long. */
const mostSteps = 60;

const placesPhis = new Set(["mem2reg", "sroa"]);

/** Surveyor loads a function's graph, and lays it out in the room that it needs over the steps. */
export class Surveyor {
  private readonly planner = new Planner();
  private readonly surveys = new WeakMap<Run, Map<string, (Shape | null)[]>>();
  private centre?: { run: Run; unit: string; around: number };

  constructor(
    private readonly compiler: Compiler,
    private readonly isPacked: ReadonlySignal<boolean>,
  ) {}

  async chart(run: Run, place: Place, view: LinkState, selected?: number): Promise<Chart> {
    const { hideDebug, hideMetadata } = view;
    const subject = { module: place.moduleIndex, unit: place.unit.name, hideDebug, hideMetadata };
    const graph = await this.graph(run, { ...subject, from: place.from, to: place.step }, selected);
    const showsLive = view.overlay === "live";
    const isPacked = this.isPacked.value;
    const all = graph.omitted || isPacked ? null : await this.survey(run, place, subject, showsLive);
    const own = shapeOf(graph, showsLive);
    const plan = await this.planner.plan(all ? unionOf([all, own]) : own);
    return { graph, plan, isSteady: all !== null, isPacked, placements: await this.placements(run, place) };
  }

  stop() {
    this.planner.stop();
  }

  /** A part of a large function is that around the last selection, also after it is cleared. */
  private async graph(run: Run, query: GraphQuery, selected?: number): Promise<Graph> {
    if (selected) this.centre = { run, unit: query.unit, around: selected };
    const around = this.centre?.run === run && this.centre.unit === query.unit ? this.centre.around : undefined;
    const graph = await this.compiler.ask(run, "graph", query);
    return graph.omitted && around ? this.compiler.ask(run, "graph", { ...query, around }) : graph;
  }

  /** The room needed by the steps that share a plan with this one. */
  private async survey(run: Run, place: Place, subject: Omit<GraphQuery, "from" | "to">, showsLive: boolean) {
    const steps = [...(place.unit.first === 0 ? [0] : []), ...changingSteps(place)];
    if (steps.length > mostSteps) return null;
    const surveys = this.surveys.get(run) ?? new Map<string, (Shape | null)[]>();
    this.surveys.set(run, surveys);
    const key = JSON.stringify([subject, showsLive]);
    // Two shapes for each step: with its changes, and as it stays until the next.
    const shapes = surveys.get(key) ?? [];
    surveys.set(key, shapes);
    for (const to of steps.slice(shapes.length / 2)) {
      const graph = await this.compiler.ask(run, "graph", { ...subject, from: Math.max(to - 1, 0), to });
      shapes.push(...[graph, settled(graph)].map((each) => (graph.omitted ? null : shapeOf(each, showsLive))));
    }
    const last = steps.findLastIndex((step) => step <= place.step);
    return stretchAround(shapes, 2 * last + Number(steps[last] !== place.step));
  }

  private async placements(run: Run, place: Place): Promise<Placement[]> {
    const { moduleIndex: module, unit } = place;
    const found: Placement[][] = [];
    for (const step of changingSteps(place)) {
      if (step > place.step || !placesPhis.has(place.module.steps[step]?.pass ?? "")) continue;
      const remarks = await this.compiler.ask(run, "remarks", { module, step, function: unit.name });
      found.push(placementsOf(remarks ?? [], step));
    }
    return found.flat();
  }
}

function changingSteps({ module, unit }: Place): number[] {
  return module.steps.flatMap((step, index) => (step.changes?.some((each) => each.unit === unit.name) ? [index] : []));
}
