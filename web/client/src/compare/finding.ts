import type { Run } from "../engine/compiler";
import { Stopped } from "../engine/engine";
import type { Layout, LayoutChange, Row } from "../protocol";
import type { Explorer } from "../state/explorer";
import { isFunction, stepIndex } from "../state/place";
import type { Screen } from "../state/screen";
import { diffOf } from "./code";
import { type Drawn, drawnIn, pairLayouts } from "./layouts";
import { allOf, both, type Pair, sides } from "./pair";
import type { Focus } from "./protocol";
import { type Ask, Reader } from "./reader";
import { compareSteps, differingUnits, type StepRow, type TurningPoints, turningPoints } from "./steps";

/** Finding is all that a comparison shows, loaded together so that no part is ahead of another. */
export interface Finding extends TurningPoints {
  runs: Pair<Run>;
  readers: Pair<Reader>;
  rows: StepRow[];
  /** The units that differ at the first row where any does. */
  firstDiffering: string[];
  view: "code" | "layouts";
  /** The index of the row on screen, and the units that differ there. */
  row: number;
  differing: string[];
  /** The unit on screen, by its name in each run. */
  unit?: Pair<string>;
  diff: Row[];
  drawn: Pair<Drawn[]>;
  pairs: Pair<Drawn | undefined>[];
  pair?: Pair<Drawn | undefined>;
  layouts: Pair<Layout | undefined>;
  change?: LayoutChange;
}

/** Examiner compares what two explorers have on screen. What it has read of a run lasts until that run is replaced. */
export class Examiner {
  private readonly readers: Reader[] = [];
  private last?: Finding;

  constructor(private readonly explorers: Pair<Explorer>) {}

  /** Throws Stopped if one of the runs leaves the screen meanwhile. */
  async examine(screens: Pair<Screen>, focus: Focus): Promise<Finding> {
    const runs = both((side) => screens[side].run);
    const readers = both((side) => this.reader(side, screens[side], Boolean(focus.metadata)));
    const last = sides.every((side) => this.last?.readers[side] === readers[side]) ? this.last : undefined;
    const rows = last?.rows ?? (await compareSteps(readers));
    const points = turningPoints(rows);
    const named = both((side) => stepIndex(readers[side].module, focus.steps?.[side]));
    const picked = rows.findIndex(({ reached }) => sides.every((side) => reached[side] === named[side]));
    const row = picked < 0 ? Math.max(points.diverges, 0) : picked;
    const unitsAt = async (index: number) => (rows[index] ? differingUnits(readers, rows[index]) : []);
    const differing = await unitsAt(row);
    const reached = rows[row]?.reached ?? [0, 0];
    const unit = unitToShow(readers, reached, differing, focus.unit);
    const isSameCode = last?.row === row && String(last.unit) === String(unit);
    const laidOut = await layoutsOf(runs, readers, focus);
    this.last = {
      ...{ runs, readers, rows, row, differing, unit, ...points, ...laidOut },
      firstDiffering: await unitsAt(points.diverges),
      view: laidOut.pair && focus.view !== "code" ? "layouts" : "code",
      diff: isSameCode ? last.diff : unit ? await diffAt(readers, unit, reached) : [],
    };
    return this.last;
  }

  private reader(side: 0 | 1, { run, module, moduleIndex }: Screen, hasMetadata: boolean): Reader {
    const kept = this.readers[side];
    if (kept?.module === module && kept.hasMetadata === hasMetadata) return kept;
    const ask: Ask = async (method, params) => {
      const answer = await this.explorers[side].ask(run, method, params);
      if (answer === null) throw new Stopped();
      return answer;
    };
    const reader = new Reader(ask, module, moduleIndex, hasMetadata);
    this.readers[side] = reader;
    return reader;
  }
}

/** A function that only A has is shown beside one that only B has, if each run has just one such. */
function unitToShow(readers: Pair<Reader>, reached: Pair<number>, differing: string[], wanted?: string) {
  const has = (side: 0 | 1, unit: string) => readers[side].has(unit, reached[side]);
  const all = readers[0].module.units.map(({ name }) => name);
  const unit = [wanted, ...differing, ...all.filter(isFunction), ...all].find(
    (name) => name && sides.some((side) => has(side, name)),
  );
  if (!unit) return undefined;
  const [onlyA, onlyB] = both((side) => differing.filter((name) => isFunction(name) && !has(side ? 0 : 1, name)));
  const renamed: Pair<string> = [onlyA[0] ?? "", onlyB[0] ?? ""];
  return onlyA.length === 1 && onlyB.length === 1 && renamed.includes(unit) ? renamed : both(() => unit);
}

async function diffAt(readers: Pair<Reader>, unit: Pair<string>, reached: Pair<number>): Promise<Row[]> {
  const code = await allOf((side) => readers[side].code(unit[side], reached[side]));
  return diffOf(code, (before, after) => readers[0].ask("match", { before, after }));
}

async function layoutsOf(runs: Pair<Run>, readers: Pair<Reader>, focus: Focus) {
  const drawn = both((side) => drawnIn(runs[side].trace.modules ?? []));
  const pairs = pairLayouts(drawn);
  const named = both((side) => drawn[side].find(({ name }) => name === focus.layouts?.[side]));
  const byOne = pairs.find((each) => sides.some((side) => named[side] && each[side] === named[side]));
  const pair = named[0] && named[1] ? named : (byOne ?? pairs[0]);
  const layouts = await allOf(async (side) => {
    const picture = pair?.[side];
    const query = picture && { module: picture.moduleIndex, step: picture.step, function: picture.function };
    return query && readers[side].ask("layout", query);
  });
  // Only the fields are compared, and a module's instructions would make the message large.
  const [before, after] = both((side) => layouts[side] && { ...layouts[side], spirv: undefined, spills: undefined });
  const change = before && after && (await readers[0].ask("compare", { before, after }));
  return { drawn, pairs, pair, layouts, change };
}
