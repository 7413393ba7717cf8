import assert from "node:assert/strict";
import { test } from "node:test";
import type { Item, Layout, Remark } from "../src/protocol";
import type { Placement } from "../src/stack/protocol";
import { keyOfPlacement, placementOf } from "../src/stack/replay";
import { countObjects } from "../src/stack/wording";

const why: Remark = { code: "", kind: "fact", sentence: [] };
const item = (key: string, size: number): Item => ({ key, name: key, role: "variable", type: "", size, why: [] });
const placed = (key: string | undefined, before: number, offset: number, size: number): Placement => {
  return {
    item: key,
    before,
    align: 8,
    padding: offset - before,
    offset,
    size,
    after: offset + size,
    maxAlign: 8,
    why,
  };
};
const placements = [placed("flag", 0, 0, 1), placed("a", 1, 8, 12), placed(undefined, 20, 24, 0)];
const layout: Layout = {
  kind: "stack-frame",
  function: "@k",
  size: 24,
  align: 8,
  padding: 11,
  fields: [
    { offset: 0, size: 1, role: "variable", items: [item("flag", 1)] },
    { offset: 1, size: 7, role: "padding" },
    { offset: 8, size: 12, role: "variable", items: [item("a", 12), item("b", 4)] },
    { offset: 20, size: 4, role: "padding" },
  ],
  frame: { placements },
};

test("sharers and padding belong to the step that made their place", () => {
  const keys = ["flag", "padding at 1", "a", "b", "padding at 20", "other"];
  assert.deepEqual(
    keys.map((key) => placementOf(layout, key)),
    [0, 1, 1, 1, 2, -1],
  );
});

test("the last step stands for the padding at the end, if there is any", () => {
  assert.deepEqual(
    placements.map((placement) => keyOfPlacement(layout, placement)),
    ["flag", "a", "padding at 20"],
  );
  assert.equal(keyOfPlacement(layout, placed(undefined, 24, 24, 0)), undefined);
});

test("slots are counted only if some are shared", () => {
  assert.equal(countObjects(layout), "3 objects in 2 slots");
  assert.equal(countObjects({ ...layout, fields: layout.fields?.slice(0, 2) ?? [] }), "1 object");
});
