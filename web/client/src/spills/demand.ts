import type { Pressure } from "./protocol";

/** The registers that values can have. */
export function usable({ budget, reserved }: Pressure): number {
  return budget - reserved;
}

/** How many registers it would take to hold all that is live at an instruction. */
export function demandAt({ held = [], spilled = [] }: Pressure, index: number): number {
  return (held[index] ?? 0) + (spilled[index] ?? 0);
}

/** The top of a scale that has room for both the budget and the peak. */
export function scaleOf(pressure: Pressure): number {
  return Math.max(usable(pressure), demandAt(pressure, pressure.peak), 1) * 1.06;
}

/** An SVG path for the area under a series, with a unit for each instruction and each register. */
export function areaUnder(series: number[]): string {
  const steps = series.flatMap((count, index) => (count === series[index - 1] ? [] : [`H${index}V${-count}`]));
  return `M0 0${steps.join("")}H${series.length}V0z`;
}
