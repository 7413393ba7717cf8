import { withoutTabs } from "../code/tabs";
import type { Row } from "../protocol";
import type { Block, Edge, Graph } from "./protocol";

// In pixels at full zoom; graph.css has the same. Sizes come of counting, so nothing has to be drawn to be measured.
export const characterWidth = 7.3;
export const lineHeight = 17;
export const headHeight = 23;
const blockPadding = 7;
const labelHeight = 16;

export const mostLines = 40;
/** The spaces that every instruction begins with, which a block leaves out. */
export const codeIndent = 2;
const mostColumns = 76;
/** The characters of a line beside its code: the sign and the margins. */
const gutter = 4;
/** The characters kept free beside a block's name, for its status and an overlay's words. */
const noteColumns = 29;
const mostLabels = 3;

export interface Size {
  width: number;
  height: number;
}

/** Shape is all that a layout depends on: the room that each block and each edge's label needs. */
export interface Shape {
  blocks: (Size & { id: number })[];
  edges: (Size & { from: number; to: number })[];
}

export const signs = { same: "", added: "+", removed: "−", changed: "~" };

export const edgeKey = ({ from, to }: { from: number; to: number }) => `${from}>${to}`;

export function lineOf(row: Row) {
  return withoutTabs(row.after ?? row.before ?? { number: 0, text: "" });
}

/** The lines that a block has besides its code: live values, and edges to blocks that are left out. */
function extraLines(block: Block, showsLive: boolean): number {
  return (showsLive && block.status !== "removed" ? 2 : 0) + (block.omittedIn || block.omittedOut ? 1 : 0);
}

export function heightOf(block: Block, showsLive: boolean): number {
  const lines = Math.min(block.rows.length, mostLines) + extraLines(block, showsLive);
  return headHeight + lines * lineHeight + blockPadding;
}

export function labelOf({ labels = [], status }: Edge): string {
  const named = labels.length > mostLabels ? [...labels.slice(0, 2), `${labels.length - 2} more`] : labels;
  return [signs[status], named.join(", ")].join(" ").trim();
}

export function shapeOf(graph: Graph, showsLive: boolean): Shape {
  const names = new Map(graph.names?.map(({ id, name }) => [id, name]));
  const listed = (ids: number[] = []) => ids.reduce((sum, id) => sum + (names.get(id)?.length ?? 0) + 1, 5);
  return {
    blocks: graph.blocks.map((block) => {
      const code = block.rows.reduce((most, row) => Math.max(most, lineOf(row).text.length - codeIndent), 0);
      const live = showsLive ? Math.max(listed(block.liveIn), listed(block.liveOut)) : 0;
      const columns = Math.min(Math.max(code, live, block.name.length + noteColumns), mostColumns) + gutter;
      return { id: block.id, width: Math.ceil(columns * characterWidth), height: heightOf(block, showsLive) };
    }),
    edges: graph.edges.map((edge) => ({
      from: edge.from,
      to: edge.to,
      width: Math.ceil(labelOf(edge).length * characterWidth),
      height: labelHeight,
    })),
  };
}

/** A shape with room for every block and edge of the others, each at its largest. */
export function unionOf(shapes: Shape[]): Shape {
  const largest = <T extends Size>(all: T[], keyOf: (each: T) => unknown) => {
    const kept = new Map<unknown, T>();
    for (const each of all) {
      const { width, height } = kept.get(keyOf(each)) ?? each;
      kept.set(keyOf(each), { ...each, width: Math.max(width, each.width), height: Math.max(height, each.height) });
    }
    return [...kept.values()];
  };
  return {
    blocks: largest(
      shapes.flatMap((shape) => shape.blocks),
      (block) => block.id,
    ),
    edges: largest(
      shapes.flatMap((shape) => shape.edges),
      edgeKey,
    ),
  };
}

/** Which of a long block's rows are drawn: those around one, less a line at each end that is cut. */
export function windowOf(count: number, around: number): { first: number; end: number } {
  if (count <= mostLines) return { first: 0, end: count };
  // Whole pages, so that the rows stay still while the selection moves among them.
  const page = mostLines - 2;
  const first = 1 + Math.floor(Math.max(around - 1, 0) / page) * page;
  if (first === 1) return { first: 0, end: mostLines - 1 };
  return first + page + 1 >= count ? { first: count - mostLines + 1, end: count } : { first, end: first + page };
}
