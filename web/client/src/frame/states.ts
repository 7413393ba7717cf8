import type { Suspend } from "../protocol";

/** States are a coroutine's suspend points, and which of them is selected. */
export interface States {
  suspends: Suspend[];
  selected: number;
  onSelect(index: number): void;
}

/** Names some states, and runs of three or more by their ends. */
export function stateList(indexes: number[], suspends: Pick<Suspend, "name">[]): string {
  const runs: number[][] = [];
  for (const index of indexes.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === index - 1) run.push(index);
    else runs.push([index]);
  }
  const names = runs.map((run) => run.map((index) => suspends[index]?.name));
  return names.map((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.join(", "))).join(", ");
}
