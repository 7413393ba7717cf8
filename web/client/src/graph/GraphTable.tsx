import { SpokenTable } from "../ui/SpokenTable";
import { namerOf } from "./overlays";
import type { Block, Edge, Graph } from "./protocol";

type Column = [head: string, cell: (block: Block) => string];

/** GraphTable has the blocks, their edges and what the overlay says of them. */
export function GraphTable({ graph, overlay = "", label }: { graph: Graph; overlay?: string; label: string }) {
  const name = namerOf(graph);
  const names = (ids: (number | undefined)[] = []) => ids.flatMap((id) => (id ? name(id) : [])).join(", ") || "none";
  const way = ({ to, labels = [], back, status }: Edge) => {
    const notes = [...labels, back && "back edge", status !== "same" && status].filter(Boolean);
    return notes.length ? `${name(to)} (${notes.join(", ")})` : name(to);
  };
  const ways = ({ id }: Block) => graph.edges.filter(({ from }) => from === id).map(way);
  const overlaid: Record<string, Column[]> = {
    dominators: [["Immediate dominator", ({ idom }) => names([idom])]],
    frontiers: [["Dominance frontier", ({ frontier }) => names(frontier)]],
    loops: [["Header of its loop", ({ loop }) => names([loop])]],
    live: [
      ["Live in", ({ liveIn }) => names(liveIn)],
      ["Live out", ({ liveOut }) => names(liveOut)],
    ],
  };
  const columns: Column[] = [
    ["Block", (block) => (block.unreachable ? `${block.name} (unreachable)` : block.name)],
    ["At this step", ({ status }) => status],
    ["Goes to", (block) => ways(block).join(", ") || "none"],
    ...(overlaid[overlay] ?? []),
  ];
  return (
    <SpokenTable
      caption={`Blocks of ${label}`}
      heads={columns.map(([head]) => head)}
      rows={graph.blocks.map((block) => columns.map(([, cell]) => cell(block)))}
    />
  );
}
