import type { Box, Plan, Point } from "./plan";
import type { Edge } from "./protocol";
import { characterWidth, edgeKey, headHeight, labelOf } from "./shape";

export interface Route {
  edge: Edge;
  path: string;
  /** The arrow's head, as a path of its own. */
  head: string;
  label: Point;
  /** The points that it passes, by which its extent is known. */
  points: Point[];
}

export const headLength = 7;
const selfLoopReach = 18;

/** Routes the edges between blocks, which may be shorter than their slots. */
export function routesOf(edges: Edge[], boxes: Map<number, Box>, plan: Plan): Route[] {
  const bands = bandsOf(plan);
  const bandAt = (y: number) => bands.find(({ top, bottom }) => top - 1 <= y && y <= bottom + 1);
  const ports = new Map<string, Point[]>();
  const drafts = edges.flatMap((edge) => {
    const [from, to, way] = [boxes.get(edge.from), boxes.get(edge.to), plan.ways.get(edgeKey(edge))];
    if (!from || !to || !way || edge.from === edge.to) return [];
    // Every edge is worked out from the top down, and one that goes up is then turned round.
    const goesUp = to.y < from.y;
    const [upper, lower] = goesUp ? [to, from] : [from, to];
    const between = (goesUp ? way.points.toReversed() : way.points).flatMap(({ x, y }) => {
      const band = bandAt(y);
      return band ? [band.top, band.bottom].map((end) => ({ x, y: end })) : [{ x, y }];
    });
    const start = { x: between[0]?.x ?? 0, y: upper.y + upper.height };
    const end = { x: between.at(-1)?.x ?? 0, y: lower.y };
    for (const [side, port] of [
      [`${goesUp ? edge.to : edge.from} bottom`, start],
      [`${goesUp ? edge.from : edge.to} top`, end],
    ] as const) {
      ports.set(side, [...(ports.get(side) ?? []), port]);
    }
    return [{ edge, goesUp, upper, start, between, end, label: way.label }];
  });
  for (const [side, points] of ports) spread(points, boxes.get(Number.parseInt(side, 10)));

  const routes = drafts.map(({ edge, goesUp, upper, start, between, end, label }): Route => {
    const clear = { x: start.x, y: bandAt(upper.y)?.bottom ?? start.y };
    // With no label to pass through, an edge has the whole gap between two rows to bend in.
    const passed = between.filter(({ y }) => bandAt(y) || (y === label.y && labelOf(edge)));
    const downward = [start, clear, ...passed, end];
    const points = goesUp ? downward.toReversed() : downward;
    const tip = goesUp ? start : end;
    const direction = { x: 0, y: goesUp ? -1 : 1 };
    const base = { x: tip.x, y: tip.y - direction.y * headLength };
    const stem = points.slice(0, -1).filter((point) => (base.y - point.y) * direction.y > 0);
    return { edge, path: curveThrough([...stem, base]), head: arrowHead(tip, direction), label, points };
  });
  return [...routes, ...edges.flatMap((edge) => selfLoop(edge, boxes.get(edge.from)))];
}

/** The rows of blocks. Edges run straight through them, and bend only in the gaps between. */
function bandsOf({ slots }: Plan): { top: number; bottom: number }[] {
  const bands: { top: number; bottom: number }[] = [];
  for (const { y, height } of slots.values()) {
    const band = bands.find(({ top }) => Math.abs(top - y) <= 1);
    if (band) band.bottom = Math.max(band.bottom, y + height);
    else bands.push({ top: y, bottom: y + height });
  }
  return bands;
}

/** Moves the ends of edges onto a side of a block, in order and apart, each as near to its way as it can be. */
function spread(ports: Point[], box?: Box) {
  if (!box) return;
  const gap = Math.min(16, box.width / (ports.length + 1));
  let least = box.x + gap;
  for (const [index, port] of ports.toSorted((a, b) => a.x - b.x).entries()) {
    port.x = Math.min(Math.max(port.x, least), box.x + box.width - gap * (ports.length - index));
    least = port.x + gap;
  }
}

function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      if (!last) return `M${x} ${y}`;
      const middle = (last.y + y) / 2;
      return `C${last.x} ${middle} ${x} ${middle} ${x} ${y}`;
    })
    .join("");
}

export function arrowHead({ x, y }: Point, direction: Point): string {
  const [back, aside] = [headLength + 1, 4];
  const corner = (sign: number) =>
    `${x - direction.x * back + sign * direction.y * aside} ${y - direction.y * back + sign * direction.x * aside}`;
  return `M${x} ${y}L${corner(1)}L${corner(-1)}z`;
}

function selfLoop(edge: Edge, box?: Box): Route[] {
  if (!box || edge.from !== edge.to) return [];
  const [x, top, bottom] = [box.x + box.width, box.y + headHeight / 2, box.y + box.height - headHeight / 2];
  const far = x + selfLoopReach;
  const label = { x: far + (labelOf(edge).length * characterWidth) / 2 + 6, y: (top + bottom) / 2 };
  const path = `M${x} ${bottom}Q${far} ${bottom} ${far} ${bottom - 8}V${top + 8}Q${far} ${top} ${x + headLength} ${top}`;
  return [{ edge, path, head: arrowHead({ x, y: top }, { x: -1, y: 0 }), label, points: [label] }];
}
