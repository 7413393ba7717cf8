import type { Placement } from "./placements";
import type { Block, Graph } from "./protocol";
import { edgeKey } from "./shape";

export const overlays = [
  { overlay: "", title: "No overlay" },
  { overlay: "dominators", title: "Dominators" },
  { overlay: "frontiers", title: "Frontiers" },
  { overlay: "loops", title: "Loops" },
  { overlay: "live", title: "Live values" },
];

/** Marks is what an overlay adds to a graph. */
export interface Marks {
  /** Facts in the heads of blocks. */
  notes: Map<number, string>;
  /** The parts that blocks play for what is pointed at or selected. */
  tags: Map<number, { text: string; isTarget?: boolean }>;
  /** Edges to stress, by key. */
  stressed: Set<string>;
  /** Arrows that are no edges. */
  arcs: { from: number; to: number }[];
  /** The lines that made a selected phi necessary. */
  causes: Set<number>;
}

export interface Focus {
  /** The block that is pointed at, or else holds the selection. */
  block?: number;
  selected: ReadonlySet<number>;
  placements: Placement[];
}

export function namerOf(graph: Graph): (id: number) => string {
  const names = new Map([...graph.blocks, ...(graph.names ?? [])].map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? "?";
}

export function marksOf(graph: Graph, overlay: string | undefined, focus: Focus): Marks {
  const marks: Marks = { notes: new Map(), tags: new Map(), stressed: new Set(), arcs: [], causes: new Set() };
  if (overlay === "dominators") markDominators(marks, graph, focus);
  if (overlay === "frontiers") markFrontiers(marks, graph, focus);
  if (overlay === "loops") markLoops(marks, graph);
  if (overlay === "live") markLive(marks, graph, focus);
  return marks;
}

const present = (graph: Graph) => graph.blocks.filter((block) => block.status !== "removed" && !block.unreachable);
const presentEdges = (graph: Graph) => graph.edges.filter((edge) => edge.status !== "removed");

/** Joins two blocks: by stressing their edge if they have one, and else by an arrow of its own. */
function link({ stressed, arcs }: Marks, graph: Graph, ends: { from: number; to: number }) {
  const joins = ({ from, to }: typeof ends) => from === ends.from && to === ends.to;
  if (graph.edges.some((edge) => joins(edge) && edge.status !== "removed")) stressed.add(edgeKey(ends));
  else if (!arcs.some(joins)) arcs.push(ends);
}

function tagDominated({ tags }: Marks, graph: Graph, root: Block) {
  for (const queue = [root.id]; queue.length > 0; ) {
    const parent = queue.pop();
    for (const { id } of graph.blocks.filter((block) => block.idom === parent)) {
      tags.set(id, { text: "dominated" });
      queue.push(id);
    }
  }
}

function markDominators(marks: Marks, graph: Graph, focus: Focus) {
  const name = namerOf(graph);

  for (const block of present(graph)) {
    marks.notes.set(block.id, block.idom ? `idom ${name(block.idom)}` : "root");
    if (block.id === focus.block) tagDominated(marks, graph, block);
    if (block.idom) link(marks, graph, { from: block.idom, to: block.id });
  }
}

function markFrontiers(marks: Marks, graph: Graph, focus: Focus) {
  const name = namerOf(graph);
  for (const { id, frontier = [] } of present(graph)) marks.notes.set(id, `DF {${frontier.map(name).join(", ")}}`);
  if (focus.placements.length > 0) return markPlacements(marks, graph, focus.placements);
  const root = present(graph).find((block) => block.id === focus.block);
  if (!root) return;
  tagDominated(marks, graph, root);
  for (const to of root.frontier ?? []) {
    marks.tags.set(to, { text: "frontier", isTarget: true });
    link(marks, graph, { from: root.id, to });
  }
}

function markPlacements(marks: Marks, graph: Graph, placements: Placement[]) {
  const blocks = new Set(graph.blocks.map((block) => block.id));
  for (const { block: to, causes, variableName } of placements) {
    for (const id of causes) {
      if (blocks.has(id)) {
        marks.tags.set(id, { text: `stores ${variableName}` });
        link(marks, graph, { from: id, to });
      } else marks.causes.add(id);
    }
  }
  for (const { block, variableName } of placements) {
    marks.tags.set(block, { text: `phi for ${variableName}`, isTarget: true });
  }
}

function markLoops({ notes, stressed }: Marks, graph: Graph) {
  const name = namerOf(graph);
  const loops = new Map(graph.loops?.map((loop) => [loop.header, loop]));
  const backEdges = presentEdges(graph).filter((edge) => edge.back);
  for (const { id, loop } of present(graph)) {
    if (!loop) continue;
    const isLatch = backEdges.some((edge) => edge.from === id && edge.to === loop);
    const depth = loops.get(loop)?.depth;
    notes.set(id, id === loop ? `header, depth ${depth}` : `${isLatch ? "latch of" : "in"} ${name(loop)}`);
  }
  for (const { preheader } of loops.values()) if (preheader) notes.set(preheader, "preheader");
  for (const edge of backEdges) stressed.add(edgeKey(edge));
}

/** Stresses the edges along which the selected value is live. */
function markLive({ stressed }: Marks, graph: Graph, { selected }: Focus) {
  const blocks = new Map(graph.blocks.map((block) => [block.id, block]));
  for (const edge of presentEdges(graph)) {
    const [from, to] = [blocks.get(edge.from), blocks.get(edge.to)];
    const isCarried = (id: number) => to?.liveIn?.includes(id) || (to && feedsPhi(to, id, edge.from));
    if (from?.liveOut?.some((id) => selected.has(id) && isCarried(id))) stressed.add(edgeKey(edge));
  }
}

/** Only a phi names a value and straight after it the block that it comes from. */
function feedsPhi({ rows }: Block, value: number, from: number): boolean {
  return rows.some(({ after }) => {
    const refs = after?.text.includes(" = phi ") ? (after.refs ?? []) : [];
    return refs.some((id, at) => at % 3 === 2 && id === value && refs[at + 3] === from);
  });
}
