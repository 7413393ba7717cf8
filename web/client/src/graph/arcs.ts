import { type Box, overlaps, type Point } from "./plan";
import { arrowHead, headLength } from "./routes";
import { headHeight } from "./shape";

const clearance = 14;
const corner = 6;

/**
 * An overlay's arrow between two blocks. It leaves and arrives at their sides, where no edge of the graph does,
 * and runs along the nearest lane that is free of blocks.
 */
export function arcBetween(from: Box, to: Box, blocks: Box[]): { path: string; head: string; lane: number } {
  const [startY, tipY] = [from.y + from.height - headHeight / 2, to.y + headHeight / 2];
  const span = { y: Math.min(startY, tipY), height: Math.abs(tipY - startY) };
  const beside = blocks.filter((box) => overlaps(box, { ...span, x: box.x, width: 1 }));
  const rimOf = (box: Box, lane: number) => (lane < box.x ? box.x : box.x + box.width);
  const crossings = (box: Box, lane: number, y: number) => {
    const rim = rimOf(box, lane);
    const leg = { x: Math.min(rim, lane), y, width: Math.abs(rim - lane), height: 0 };
    return beside.filter((other) => overlaps(other, leg)).length;
  };
  const cost = (lane: number) =>
    2000 * (crossings(from, lane, startY) + crossings(to, lane, tipY)) +
    Math.abs(lane - rimOf(from, lane)) +
    Math.abs(lane - rimOf(to, lane));
  const [best] = beside
    .flatMap((box) => [box.x - clearance, box.x + box.width + clearance])
    .filter((lane) => !beside.some((box) => overlaps(box, { ...span, x: lane - 4, width: 8 })))
    .map((lane) => ({ lane, cost: cost(lane) }))
    .sort((a, b) => a.cost - b.cost);
  const lane = best?.lane ?? from.x - clearance;

  const start: Point = { x: rimOf(from, lane), y: startY };
  const tip: Point = { x: rimOf(to, lane), y: tipY };
  const [out, back] = [Math.sign(lane - start.x), Math.sign(tip.x - lane)];
  const bend = Math.sign(tipY - startY) * Math.min(corner, span.height / 2);
  const path = [
    `M${start.x} ${startY}H${lane - out * corner}Q${lane} ${startY} ${lane} ${startY + bend}`,
    `V${tipY - bend}Q${lane} ${tipY} ${lane + back * corner} ${tipY}H${tip.x - back * headLength}`,
  ].join("");
  return { path, head: arrowHead(tip, { x: back, y: 0 }), lane };
}
