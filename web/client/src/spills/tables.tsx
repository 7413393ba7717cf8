import { rowsOf } from "../pictures/tables";
import type { Layout } from "../protocol";
import { SpokenTable } from "../ui/SpokenTable";
import { demandAt } from "./demand";
import { span } from "./lanes";
import type { Pressure } from "./protocol";

export function ScratchTable({ layout }: { layout: Layout }) {
  const rows = rowsOf(layout).map(({ field, item }) => [
    item?.name ?? "padding",
    field.offset,
    item?.size ?? field.size,
  ]);
  return <SpokenTable caption="Scratch memory" heads={["Name", "Offset", "Size"]} rows={rows} />;
}

const mostStretches = 20;

/** The chart in stretches of instructions, each by the one that needs the most registers. */
export function PressureTable({ title, pressure }: { title: string; pressure: Pressure }) {
  const { held = [], spilled = [] } = pressure;
  const length = Math.ceil(held.length / mostStretches);
  const rows = [];
  for (let first = 0; first < held.length; first += length) {
    const indices = held.slice(first, first + length).map((_, offset) => first + offset);
    const peak = indices.reduce((a, b) => (demandAt(pressure, b) > demandAt(pressure, a) ? b : a));
    rows.push([span(first + 1, indices.length), demandAt(pressure, peak), held[peak] ?? 0, spilled[peak] ?? 0]);
  }
  const heads = ["Instructions", "Most live", "In registers", "Spilled"];
  return <SpokenTable caption={`${title} that are live`} heads={heads} rows={rows} />;
}

/** The wave in runs of lanes that hold the same. */
export function WaveTable({ registers }: { registers: { name: string; lanes: string[] }[] }) {
  const rows = registers.flatMap(({ name, lanes }) => {
    const starts = lanes.flatMap((text, lane) => (text === lanes[lane - 1] ? [] : [lane]));
    return starts.map((lane, run) => [name, span(lane, (starts[run + 1] ?? lanes.length) - lane), lanes[lane] ?? ""]);
  });
  return <SpokenTable caption="The wave" heads={["Register", "Lanes", "Holds"]} rows={rows} />;
}
