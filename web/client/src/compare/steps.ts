import type { Step } from "../protocol";
import { isFunction, totalCounts } from "../state/place";
import { allOf, both, letters, lineUp, type Pair, sides } from "./pair";
import type { Key } from "./protocol";
import type { Reader } from "./reader";

/** StepRow is a point that both runs have reached. */
export interface StepRow {
  /** The step that each run takes here; one of them may take none. */
  taken: Pair<Step | undefined>;
  /** The last step of each run so far. */
  reached: Pair<number>;
  differs: boolean;
}

/** A log calls a pass by its class, such as EarlyCSEPass for early-cse. */
function keyOf({ pass }: Step): Key {
  return [pass, pass.toLowerCase().replace(/-|pass$/g, "")];
}

/** A run of passes that only A has, followed by as many that only B has, stand in for each other. */
export function pairStandIns(rows: Pair<number | undefined>[]): Pair<number | undefined>[] {
  const paired: Pair<number | undefined>[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (rows[end]?.includes(undefined)) end++;
    const gap = rows.slice(start, end);
    const [first, second] = both((side) => gap.flatMap((row) => row[side] ?? []));
    paired.push(...(first.length === second.length ? first.map((step, at) => [step, second[at]] as const) : gap));
    paired.push(...rows.slice(end, ++end));
  }
  return paired;
}

function unitsOf(readers: Pair<Reader>): string[] {
  return [...new Set(readers.flatMap(({ module }) => module.units.map(({ name }) => name)))];
}

async function unitDiffers(readers: Pair<Reader>, unit: string, reached: Pair<number>): Promise<boolean> {
  const [first, second] = await allOf((side) => readers[side].form(unit, reached[side]));
  return first !== second;
}

/** Lines up the steps of two runs, and finds after each whether their code differs. */
export async function compareSteps(readers: Pair<Reader>): Promise<StepRow[]> {
  const [before, after] = both((side) => readers[side].module.steps.map(keyOf));
  const matches = await readers[0].ask("match", { before, after });
  const rows: StepRow[] = [];
  const unknown = new Set(unitsOf(readers));
  // One unit that differs settles a row, and settles the next ones until a pass touches it.
  let witness: string | undefined;
  for (const indices of pairStandIns(lineUp(matches, before.length))) {
    const taken = both((side) => readers[side].module.steps[indices[side] ?? -1]);
    const reached = both((side) => indices[side] ?? rows.at(-1)?.reached[side] ?? 0);
    for (const { unit } of taken.flatMap((step) => step?.changes ?? [])) unknown.add(unit);
    if (witness !== undefined && unknown.has(witness)) witness = undefined;
    for (const unit of unknown) {
      if (witness !== undefined) break;
      unknown.delete(unit);
      if (await unitDiffers(readers, unit, reached)) witness = unit;
    }
    rows.push({ taken, reached, differs: witness !== undefined });
  }
  return rows;
}

/** The units that differ at a row, functions first. */
export async function differingUnits(readers: Pair<Reader>, { reached, differs }: StepRow): Promise<string[]> {
  const found: string[] = [];
  for (const unit of differs ? unitsOf(readers) : []) {
    if (await unitDiffers(readers, unit, reached)) found.push(unit);
  }
  return found.sort((a, b) => Number(isFunction(b)) - Number(isFunction(a)));
}

/** Turning points are the rows that the story of two runs is told by; -1 if there is no such row. */
export interface TurningPoints {
  /** The first row whose code differs. */
  diverges: number;
  /** The row from which the code is the same again, to the end. */
  converges: number;
  /** For inputs that differ, the first row at which the passes change different numbers of lines. */
  actsOtherwise: number;
}

export function turningPoints(rows: StepRow[]): TurningPoints {
  const diverges = rows.findIndex((row) => row.differs);
  const effect = ({ taken }: StepRow, side: 0 | 1) =>
    JSON.stringify(totalCounts(taken[side]?.changes?.filter(({ unit }) => isFunction(unit))));
  return {
    diverges,
    converges: diverges < 0 || rows.at(-1)?.differs ? -1 : rows.findLastIndex((row) => row.differs) + 1,
    actsOtherwise: diverges === 0 ? rows.findIndex((row) => effect(row, 0) !== effect(row, 1)) : -1,
  };
}

/** A row's name, such as "gvn", "gvn in A" or "gvn in A and sroa in B". */
export function rowLabel({ taken }: StepRow): string {
  const [first, second] = both((side) => taken[side]?.title);
  if (first === second) return first ?? "";
  return sides.flatMap((side) => (taken[side] ? `${taken[side].title} in ${letters[side]}` : [])).join(" and ");
}
