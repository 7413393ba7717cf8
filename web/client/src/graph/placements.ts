import type { Remark } from "../protocol";

/** Placement is a pass's own account of why it put a phi in a block. */
export interface Placement {
  step: number;
  phi: number;
  block: number;
  variable: number;
  variableName: string;
  /** The stores and phis that called for it, and the blocks that they are in. */
  causes: number[];
}

export function placementsOf(remarks: Remark[], step: number): Placement[] {
  return remarks.flatMap(({ code, values = [], args }) => {
    const [phi, block, variable, ...causes] = values.map((value) => value.id);
    if (!code.startsWith("mem2reg.phi") || !phi || !block || !variable) return [];
    return [{ step, phi, block, variable, variableName: args?.alloca ?? "", causes }];
  });
}

/** The placements of the selected phi or variable, then those of the phis that called for them, back to the stores. */
export function selectedPlacements(all: Placement[], selectedAt: (step: number) => ReadonlySet<number>): Placement[] {
  const selections = new Map(
    [...new Set(all.map(({ step }) => step))].map((step) => [step, [selectedAt(step), selectedAt(step - 1)]]),
  );
  const found = new Set(
    all.filter(({ step, phi, variable }) => {
      const [after, before] = selections.get(step) ?? [];
      return after?.has(phi) || before?.has(variable);
    }),
  );
  const byPhi = new Map(all.map((placement) => [placement.phi, placement]));
  // The loop also comes to what it adds.
  for (const { causes } of found) for (const cause of causes.flatMap((id) => byPhi.get(id) ?? [])) found.add(cause);
  return [...found];
}
