import type { Graph } from "./protocol";
import { type Shape, unionOf } from "./shape";

/** A plan with room for this many blocks is never too empty. */
const fewSlots = 24;
/** A larger one has at most this many slots for each block of its emptiest step. */
const mostSlotsPerBlock = 3;
const mostSlots = 200;

/**
 * The room needed by the stretch of shapes that has the wanted one. All steps of a stretch share a plan;
 * a new one begins where that plan would be mostly gaps. A null shape, which is too large, stands alone.
 */
export function stretchAround(shapes: (Shape | null)[], wanted: number): Shape | null {
  let stretch: Shape | null = null;
  let fewest = 0;
  for (const [index, shape] of shapes.entries()) {
    const joined: Shape | null = stretch && shape && unionOf([stretch, shape]);
    fewest = Math.min(fewest, shape?.blocks.length || fewest);
    if (joined && joined.blocks.length <= Math.min(Math.max(fewSlots, mostSlotsPerBlock * fewest), mostSlots)) {
      stretch = joined;
    } else if (index > wanted) {
      break;
    } else {
      [stretch, fewest] = [shape, shape?.blocks.length ?? 0];
    }
  }
  return stretch;
}

/** A graph as a later step that changes nothing shows it. */
export function settled(graph: Graph): Graph {
  const kept = <T extends { status: string }>(all: T[]) =>
    all.filter((each) => each.status !== "removed").map((each) => ({ ...each, status: "same" as const }));
  const blocks = kept(graph.blocks).map((block) => ({ ...block, rows: kept(block.rows) }));
  return { ...graph, blocks, edges: kept(graph.edges) };
}
