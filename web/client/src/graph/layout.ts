import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Plan } from "./plan";
import { edgeKey, type Shape } from "./shape";

export function layOut({ blocks, edges }: Shape): Plan {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankalign: "top", nodesep: 28, edgesep: 22, ranksep: 26 });
  // With a letter, keys stay in the order of the text, and so cycles are broken at their back edges.
  const node = (id: number) => `b${id}`;
  for (const { id, width, height } of blocks) graph.setNode(node(id), { width, height });
  // The edge that is added last tends to end up on the left, where true belongs.
  for (const { from, to, width, height } of edges.toReversed()) {
    graph.setEdge(node(from), node(to), { width: Math.max(width, 1), height, labelpos: "c" });
  }
  layout(graph);
  return {
    slots: new Map(
      blocks.map(({ id, width, height }) => {
        const { x = 0, y = 0 } = graph.node(node(id));
        return [id, { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height }];
      }),
    ),
    ways: new Map(
      edges.map((edge) => {
        const { points = [], x = 0, y = 0 } = graph.edge(node(edge.from), node(edge.to));
        return [edgeKey(edge), { points: points.slice(1, -1), label: { x, y } }];
      }),
    ),
  };
}
