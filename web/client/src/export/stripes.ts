import { pixels, split } from "./css";
import { type Rect, rounded } from "./sheet";

type Point = [x: number, y: number];

/** Stripe is all of a gradient that has one colour, as the data of a path. */
interface Stripe {
  colour: string;
  path: string;
}

/**
 * The pictures use linear gradients only with hard stops, for hatching and for bars that are partly filled.
 * As flat shapes they look the same in every program, which SVG's own gradients do not.
 */
export function stripesOf(gradient: string, tile: Rect, within: Rect): Stripe[] {
  const [, repeats, list] = /^(repeating-)?linear-gradient\((.*)\)$/.exec(gradient) ?? [];
  const parts = split(list ?? "", ",");
  const angle = ((/deg$/.test(parts[0] ?? "") ? Number.parseFloat(parts.shift() ?? "") : 180) * Math.PI) / 180;
  const [dx, dy] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs((tile.right - tile.left) * dx) + Math.abs((tile.bottom - tile.top) * dy);
  const along = ([x, y]: Point) =>
    (x - (tile.left + tile.right) / 2) * dx + (y - (tile.top + tile.bottom) / 2) * dy + length / 2;

  let reached = 0;
  const bands = parts.flatMap((part) => {
    const [colour = "", ...places] = split(part, " ");
    const from = reached;
    reached = Math.max(reached, places.length ? pixels(places.at(-1) ?? "", length) : from);
    return { colour, from, to: reached };
  });
  const last = bands.at(-1);
  if (last && !repeats) last.to = Math.max(last.to, length);
  const period = repeats ? Math.max(reached, 1) : length + 1;

  const { left, top, right, bottom } = within;
  const corners: Point[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return bands.flatMap(({ colour, from, to }) => {
    let path = "";
    for (let start = 0; to > from && start < length; start += period) {
      const after = keep(corners, (point) => along(point) - start - from);
      const shape = keep(after, (point) => start + to - along(point));
      if (shape.length > 2) path += `M${shape.map((point) => point.map(rounded).join(" ")).join("L")}z`;
    }
    return path ? [{ colour, path }] : [];
  });
}

/** The part of a convex polygon where a linear function is not negative. */
function keep(polygon: Point[], height: (point: Point) => number): Point[] {
  return polygon.flatMap((point, index) => {
    const next = polygon[(index + 1) % polygon.length] ?? point;
    const [here, there] = [height(point), height(next)];
    const share = here / (here - there);
    const crossing: Point = [point[0] + share * (next[0] - point[0]), point[1] + share * (next[1] - point[1])];
    return [...(here >= 0 ? [point] : []), ...(here * there < 0 ? [crossing] : [])];
  });
}
