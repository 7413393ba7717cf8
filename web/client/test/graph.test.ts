import assert from "node:assert/strict";
import { test } from "node:test";
import { arcBetween } from "../src/graph/arcs";
import { anchored, fitted, opening, revealing, sightOf, zoomed } from "../src/graph/camera";
import { layOut } from "../src/graph/layout";
import { marksOf } from "../src/graph/overlays";
import { placementsOf, selectedPlacements } from "../src/graph/placements";
import { overlaps } from "../src/graph/plan";
import type { Block, Edge, Graph } from "../src/graph/protocol";
import { sceneOf } from "../src/graph/scene";
import { labelOf, mostLines, shapeOf, unionOf, windowOf } from "../src/graph/shape";
import { settled, stretchAround } from "../src/graph/stretches";
import type { Remark } from "../src/protocol";

const rows = (count: number) =>
  Array.from({ length: count }, (_, number) => ({ status: "same" as const, after: { number, text: "  ret void" } }));
const block = (id: number, more: Partial<Block> = {}): Block => ({
  id,
  name: `%b${id}`,
  status: "same",
  rows: rows(2),
  ...more,
});
const edge = (from: number, to: number, more: Partial<Edge> = {}): Edge => ({ from, to, status: "same", ...more });

/** A loop headed by 2, with a diamond 3, 4, 5, 6 for its body. */
const loop: Graph = {
  blocks: [
    block(1),
    block(2, { idom: 1, frontier: [2], loop: 2 }),
    block(3, { idom: 2, frontier: [2], loop: 2 }),
    block(4, { idom: 3, frontier: [6], loop: 2, rows: rows(12) }),
    block(5, { idom: 3, frontier: [6], loop: 2 }),
    block(6, { idom: 3, frontier: [2], loop: 2 }),
    block(7, { idom: 2 }),
  ],
  edges: [
    edge(1, 2),
    edge(2, 3, { labels: ["true"] }),
    edge(2, 7, { labels: ["false"] }),
    edge(3, 4, { labels: ["true"] }),
    edge(3, 5, { labels: ["false"] }),
    edge(4, 6),
    edge(5, 6),
    edge(6, 2, { back: true }),
  ],
  loops: [{ header: 2, depth: 1, blocks: [2, 3, 4, 5, 6], preheader: 1 }],
};
const plan = layOut(shapeOf(loop, false));
const scene = sceneOf({ graph: loop, plan }, false);
const boxOf = (id: number) => scene.boxes.get(id) ?? assert.fail(`no block ${id}`);
const nothing = { selected: new Set<number>(), placements: [] };

test("only back edges go up, true is on the left, and no blocks overlap", () => {
  for (const { from, to, back } of loop.edges) assert.equal(boxOf(to).y < boxOf(from).y, Boolean(back));
  assert.ok(boxOf(4).x < boxOf(5).x);
  for (const a of scene.boxes.values()) for (const b of scene.boxes.values()) assert.equal(overlaps(a, b), a === b);
});

test("an edge touches its own blocks, even one shorter than its slot, and passes through none", () => {
  const shrunk = { ...loop, blocks: loop.blocks.map((each) => ({ ...each, rows: rows(1) })) };
  const { routes, boxes } = sceneOf({ graph: shrunk, plan }, false);
  assert.equal(routes.length, loop.edges.length);
  for (const { edge, points } of routes) {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    assert.ok(from && to);
    assert.deepEqual(
      [points[0]?.y, points.at(-1)?.y],
      edge.back ? [from.y, to.y + to.height] : [from.y + from.height, to.y],
    );
    for (const point of points)
      for (const box of boxes.values()) assert.ok(!overlaps(box, { ...point, width: 0, height: 0 }));
  }
});

test("an overlay's arrow keeps clear of the blocks between its ends", () => {
  const { lane } = arcBetween(boxOf(3), boxOf(6), [...scene.boxes.values()]);
  for (const id of [3, 4, 5, 6]) assert.ok(lane < boxOf(id).x || lane > boxOf(id).x + boxOf(id).width);
});

test("a union has room for each block at its largest", () => {
  const union = unionOf([
    { blocks: [{ id: 1, width: 10, height: 50 }], edges: [] },
    {
      blocks: [
        { id: 2, width: 1, height: 1 },
        { id: 1, width: 30, height: 20 },
      ],
      edges: [],
    },
  ]);
  assert.deepEqual(union.blocks, [
    { id: 1, width: 30, height: 50 },
    { id: 2, width: 1, height: 1 },
  ]);
});

test("steps share a plan until it would be mostly gaps", () => {
  const shape = (count: number) => ({
    blocks: Array.from({ length: count }, (_, id) => ({ id, width: 1, height: 1 })),
    edges: [],
  });
  const slotsOf = (...counts: (number | null)[]) => {
    const shapes = counts.map((count) => (count === null ? null : shape(count)));
    return shapes.map((_, index) => stretchAround(shapes, index)?.blocks.length);
  };
  assert.deepEqual(slotsOf(20, 7, 1, 0), [20, 20, 20, 20]);
  assert.deepEqual(slotsOf(60, 90, 40, 5, 8), [90, 90, 90, 8, 8]);
  assert.deepEqual(slotsOf(10, null, 12, 14), [10, undefined, 14, 14]);
});

test("a settled graph has nothing that was removed", () => {
  const changed = block(1, { status: "changed", rows: [{ status: "removed" }, ...rows(1)] });
  assert.deepEqual(
    settled({ blocks: [changed, block(2, { status: "removed" })], edges: [edge(1, 2, { status: "removed" })] }),
    { blocks: [block(1, { rows: rows(1) })], edges: [] },
  );
});

test("a long block shows the wanted row, always in the same number of lines", () => {
  for (const count of [41, 42, 77, 78, 79, 200]) {
    for (let row = 0; row < count; row++) {
      const { first, end } = windowOf(count, row);
      assert.ok(first <= row && row < end, `row ${row} of ${count}`);
      assert.equal(end - first + Number(first > 0) + Number(end < count), mostLines);
    }
  }
});

test("an edge's label has its status as a sign, and few of many cases", () => {
  assert.equal(labelOf(edge(1, 2, { status: "added" })), "+");
  assert.equal(labelOf(edge(1, 2, { status: "removed", labels: ["1", "2", "3", "4"] })), "− 1, 2, 2 more");
});

test("the dominator tree uses edges where it can", () => {
  const marks = marksOf(loop, "dominators", { ...nothing, block: 3 });
  assert.deepEqual(marks.arcs, [{ from: 3, to: 6 }]);
  assert.deepEqual([...marks.stressed], ["1>2", "2>3", "3>4", "3>5", "2>7"]);
  assert.deepEqual([...marks.tags.keys()].sort(), [4, 5, 6]);
});

test("loops name their parts", () => {
  const { notes, stressed } = marksOf(loop, "loops", nothing);
  assert.deepEqual(
    [1, 2, 3, 6, 7].map((id) => notes.get(id)),
    ["preheader", "header, depth 1", "in %b2", "latch of %b2", undefined],
  );
  assert.deepEqual([...stressed], ["6>2"]);
});

test("a phi is traced through other phis back to the stores", () => {
  const remark = (code: string, ...ids: number[]): Remark => ({
    code,
    kind: "applied",
    values: ids.map((id) => ({ function: "@f", id })),
    args: { alloca: "%n" },
    sentence: [],
  });
  const all = placementsOf(
    [
      remark("mem2reg.promoted-with-phis", 10, 11, 12),
      remark("mem2reg.phi-of-phis", 20, 2, 10, 6, 21),
      remark("mem2reg.phi", 21, 6, 10, 4, 5, 30, 31),
    ],
    1,
  );
  const phisFor = (step: number, id: number) =>
    selectedPlacements(all, (at) => new Set(at === step ? [id] : [])).map(({ phi }) => phi);
  assert.deepEqual([phisFor(1, 21), phisFor(1, 20), phisFor(0, 10), phisFor(1, 30)], [[21], [20, 21], [20, 21], []]);

  const { tags, stressed, causes } = marksOf(loop, "frontiers", { ...nothing, placements: all });
  assert.deepEqual(
    [4, 6, 2].map((id) => tags.get(id)?.text),
    ["stores %n", "phi for %n", "phi for %n"],
  );
  assert.deepEqual([...stressed].sort(), ["4>6", "5>6", "6>2"]);
  assert.deepEqual([...causes], [21, 30, 31]);
});

test("the camera zooms about a point, fits, reveals, and holds a block through a new layout", () => {
  const view = { width: 440, height: 240 };
  assert.deepEqual(zoomed({ x: 10, y: 0, scale: 1 }, 2, { x: 110, y: 50 }), { x: -90, y: -50, scale: 2 });
  assert.deepEqual(fitted({ x: 0, y: 0, width: 800, height: 100 }, view), { x: 20, y: 95, scale: 0.5 });

  const far = { x: 0, y: 5000, width: 100, height: 20 };
  const camera = { x: 20, y: 0, scale: 1 };
  assert.deepEqual(revealing(camera, far, view), { x: 20, y: -4800, scale: 1 });
  const opened = opening({ x: 0, y: 0, width: 100, height: 9000 }, far, view);
  assert.ok(opened.scale > 0.7 && overlaps(sightOf(opened, view), far));

  const planAt = (x: number) => ({ slots: new Map([[1, { ...far, x }]]), ways: new Map() });
  assert.equal(anchored(camera, view, planAt(0), planAt(300), [1])?.x, -280);
  assert.equal(anchored(camera, view, planAt(0), planAt(300), [2]), null);
});

test("any graph is laid out, with self-loops, irreducible cycles and blocks that nothing reaches", () => {
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 150; round++) {
    const count = 1 + below(14);
    const blocks = Array.from({ length: count }, (_, index) => block(index + 1, { rows: rows(1 + below(9)) }));
    const edges = blocks.flatMap(({ id }) => {
      const targets = new Set(Array.from({ length: below(4) }, () => 1 + below(count)));
      return [...targets].map((to) => edge(id, to, { labels: below(2) ? ["true"] : [] }));
    });
    const graph = { blocks, edges };
    const { routes, boxes } = sceneOf({ graph, plan: layOut(shapeOf(graph, false)) }, false);
    assert.equal(routes.length, edges.length);
    for (const a of boxes.values()) for (const b of boxes.values()) assert.equal(overlaps(a, b), a === b);
    for (const { path, points, edge } of routes) {
      assert.doesNotMatch(path, /NaN|Infinity/);
      const isInABlock = (x: number, y: number) =>
        [...boxes.values()].some((box) => overlaps(box, { x, y, width: 0, height: 0 }));
      assert.ok(edge.from === edge.to || !points.some(({ x, y }) => isInABlock(x, y)), `round ${round}`);
    }
  }
});
