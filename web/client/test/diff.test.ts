import assert from "node:assert/strict";
import { test } from "node:test";
import { keepPlace } from "../src/diff/anchor";
import { cellsOf, entryAt, hangingIndent, layOut, stripCount, tighten, wrap } from "../src/diff/sheet";
import type { Row } from "../src/protocol";

const line = (id: number, text = `line ${id}`) => ({ id, number: id, text });
const same = (id: number): Row => ({ status: "same", before: line(id), after: line(id) });
const added = (id: number): Row => ({ status: "added", after: line(id) });
const ids = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const sheetOf = (rows: Row[]) => layOut(rows, "split", 40);

test("wrapping loses nothing and overfills no strip", () => {
  const texts = ["", "short", "x".repeat(200), "  %a = call i32 @f(i32 %one, ptr %two, ptr noundef %three), !dbg !12"];
  for (const text of texts) {
    for (let columns = 16; columns < 80; columns++) {
      const starts = wrap(text, columns);
      const strips = starts.map((start, index) => text.slice(start, starts[index + 1]));
      assert.equal(strips.join(""), text);
      for (const [index, strip] of strips.entries()) {
        assert.ok(strip.trimEnd().length <= columns - (index ? hangingIndent : 0), `${columns}: ${strip}`);
      }
    }
  }
});

test("wrapping breaks between words", () => {
  assert.deepEqual(wrap("store i32 %value, ptr %address", 20), [0, 18]);
});

test("a label loses its padding, and its references follow", () => {
  const padded = { ...line(9, "loop:      ; preds = %entry"), refs: [0, 4, 9, 21, 27, 30], marks: [21, 27] };
  assert.deepEqual(tighten(padded), {
    ...line(9, "loop: ; preds = %entry"),
    refs: [0, 4, 9, 16, 22, 30],
    marks: [16, 22],
  });
});

test("a changed row is one entry side by side and two when unified", () => {
  const rows: Row[] = [
    same(1),
    { status: "changed", before: line(2, "a"), after: line(2, "b") },
    added(3),
    same(4),
    added(5),
  ];
  assert.deepEqual(layOut(rows, "split", 40).hunks, [1, 4]);
  const unified = layOut(rows, "unified", 40);
  assert.deepEqual(
    unified.rows.map((_, entry) => cellsOf(unified, entry)[0]?.line.text),
    ["line 1", "a", "b", "line 3", "line 4", "line 5"],
  );
  assert.deepEqual(unified.hunks, [1, 5]);
});

test("an entry is as tall as its longer side", () => {
  const sheet = sheetOf([same(1), { status: "changed", before: line(2), after: line(2, "y".repeat(100)) }, same(3)]);
  assert.equal(stripCount(sheet), 5);
  assert.deepEqual(
    ids(0, 4).map((strip) => entryAt(sheet, strip)),
    [0, 1, 1, 1, 2],
  );
});

test("the top line stays on top when lines are added above it", () => {
  const old = sheetOf(ids(1, 100).map(same));
  const next = sheetOf([...ids(201, 210).map(added), ...ids(1, 100).map(same)]);
  assert.equal(keepPlace(old, 50.5, next, true), 60.5);
  assert.equal(keepPlace(old, 0, next, true), 0);
});

test("when the top line is gone, the next one keeps its place", () => {
  const old = sheetOf(ids(1, 100).map(same));
  assert.equal(keepPlace(old, 50, sheetOf([...ids(1, 40), ...ids(54, 100)].map(same)), true), 37);
});

test("when all in sight is gone, the nearest line above comes to the top", () => {
  assert.equal(keepPlace(sheetOf(ids(1, 200).map(same)), 100, sheetOf(ids(1, 20).map(same)), true), 19);
});

test("the selected line keeps its place before any other", () => {
  const old = sheetOf(ids(1, 100).map(same));
  const next = sheetOf([...ids(1, 55).map(same), ...ids(201, 210).map(added), ...ids(56, 100).map(same)]);
  assert.equal(keepPlace(old, 50, next, true, 60), 60);
});

test("across runs lines are matched by text, since ids shift", () => {
  const shifted = ids(1, 100).map((id): Row => ({ status: "same", after: line(id + 5, `line ${id}`) }));
  assert.equal(keepPlace(sheetOf(ids(1, 100).map(same)), 50, sheetOf(shifted), false), 50);
});
