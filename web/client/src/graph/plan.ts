import type { Size } from "./shape";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point, Size {}

/** Plan is where a layout put each block of a shape, and the points that each edge passes between its ends. */
export interface Plan {
  slots: Map<number, Box>;
  ways: Map<string, { points: Point[]; label: Point }>;
}

export function boundsOf(boxes: Box[]): Box {
  const least = (of: (box: Box) => number) => boxes.reduce((found, box) => Math.min(found, of(box)), Infinity);
  const [x, y] = [least((box) => box.x), least((box) => box.y)];
  return { x, y, width: -least((box) => -box.x - box.width) - x, height: -least((box) => -box.y - box.height) - y };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
