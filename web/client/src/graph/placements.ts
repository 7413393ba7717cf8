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

/** The placements of the selected phi, or of all phis of the selected variable. */
export function selectedPlacements(all: Placement[], selectedAt: (step: number) => ReadonlySet<number>): Placement[] {
  return all.filter(({ step, phi, variable }) => selectedAt(step).has(phi) || selectedAt(step - 1).has(variable));
}
