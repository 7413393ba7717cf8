import type { Spilled, Spills } from "./protocol";

/** Run is neighbouring lanes of one row that hold one thing, or one lane that is free. */
export interface Run {
  lane: number;
  count: number;
  value?: Spilled;
  name?: string;
  /** Whether the value has lanes before and after these. */
  continued?: boolean;
  continues?: boolean;
}

/** Cuts each VGPR into rows of equal length, and each row into runs. */
export function laneRows({ registers = [], values = [], waveSize }: Spills, perRow: number): Run[][][] {
  const cells = registers.map(() => Array.from({ length: waveSize }, (_, lane): Run => ({ lane, count: 1 })));
  for (const value of values) {
    value.lanes?.forEach(({ register, lane, name }, word, all) => {
      const run = { lane, count: 1, value, name, continued: word > 0, continues: word < all.length - 1 };
      cells[register]?.splice(lane, 1, run);
    });
  }
  return cells.map((lanes) =>
    Array.from({ length: waveSize / perRow }, (_, row) => joined(lanes.slice(row * perRow, (row + 1) * perRow))),
  );
}

function joined(cells: Run[]): Run[] {
  const runs: Run[] = [];
  for (const cell of cells) {
    const last = runs.at(-1);
    if (cell.value && last?.value === cell.value && last.name === cell.name) {
      last.count++;
      last.continues = cell.continues;
    } else {
      runs.push(cell);
    }
  }
  return runs;
}

export function span(first: number, count: number): string {
  return count > 1 ? `${first}–${first + count - 1}` : `${first}`;
}

/** Such as "v0 lane 31, v1 lanes 0–2". */
export function describeLanes({ lanes = [] }: Spilled, registers: string[] = []): string {
  return [...new Set(lanes.map((each) => each.register))]
    .map((register) => {
      const [first, ...rest] = lanes.filter((each) => each.register === register);
      return `${registers[register]} ${rest.length ? "lanes" : "lane"} ${span(first?.lane ?? 0, rest.length + 1)}`;
    })
    .join(", ");
}
