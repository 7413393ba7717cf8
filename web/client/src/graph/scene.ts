import type { Row } from "../protocol";
import { type Box, boundsOf } from "./plan";
import type { Block } from "./protocol";
import { type Route, routesOf } from "./routes";
import { headHeight, heightOf, lineHeight, lineOf, windowOf } from "./shape";
import type { Chart } from "./surveyor";

/** Scene is a chart's geometry at one step. */
export interface Scene {
  boxes: Map<number, Box>;
  routes: Route[];
  bounds: Box;
}

/** Room at the sides for an overlay's arrows. */
const sideRoom = 40;

export function sceneOf({ graph, plan }: Pick<Chart, "graph" | "plan">, showsLive: boolean): Scene {
  const boxes = new Map<number, Box>();
  for (const block of graph.blocks) {
    const slot = plan.slots.get(block.id);
    if (slot) boxes.set(block.id, { ...slot, height: heightOf(block, showsLive) });
  }
  const routes = routesOf(graph.edges, boxes, plan);
  const bends = routes.flatMap((route) => route.points.map((point) => ({ ...point, width: 0, height: 0 })));
  const { x, y, width, height } = boundsOf([...boxes.values(), ...bends]);
  return { boxes, routes, bounds: { x: x - sideRoom, y, width: width + 2 * sideRoom, height } };
}

/** Stop is a block's label, with a row of -1, or one of its rows. */
export interface Stop {
  block: Block;
  row: number;
  id: number;
}

export function stopsOf(blocks: Block[]): Stop[] {
  return blocks.flatMap((block) => [
    { block, row: -1, id: block.id },
    ...block.rows.map((row, index) => ({ block, row: index, id: lineOf(row).id ?? 0 })),
  ]);
}

/** The rows that are drawn: in a long block, those around the selected row or else the first change. */
export function shownRows(rows: Row[], selectedRow = -1) {
  return windowOf(rows.length, selectedRow >= 0 ? selectedRow : rows.findIndex((row) => row.status !== "same"));
}

export function boxOfStop({ block, row }: Stop, box: Box, showsLive: boolean): Box {
  if (row < 0) return { ...box, height: headHeight };
  const { first } = shownRows(block.rows, row);
  const above = row - first + Number(first > 0) + Number(showsLive);
  return { ...box, y: box.y + headHeight + above * lineHeight, height: lineHeight };
}
