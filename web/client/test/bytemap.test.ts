import assert from "node:assert/strict";
import { test } from "node:test";
import { fold } from "../src/bytemap/grid";
import { keyOfPadding, paddingOffset } from "../src/bytemap/keys";
import type { Field } from "../src/protocol";

function fieldsOf(sizes: number[]): Field[] {
  let offset = 0;
  return sizes.map((size) => {
    offset += size;
    return { offset: offset - size, size, role: "variable" };
  });
}

test("a huge field takes one band, and its neighbour of one byte a column", () => {
  const bands = fold(fieldsOf([8, 4096, 1, 7]), 16);
  assert.deepEqual(
    bands.map(({ offset, rows, pieces }) => [offset, rows, pieces.map(({ width }) => width)]),
    [
      [0, 1, [8, 8]],
      [16, 255, [16]],
      [4096, 1, [8, 1, 7]],
    ],
  );
  assert.equal(bands[1]?.pieces[0]?.labelled, true);
});

test("the pieces of a field add up to it, and one of them is labelled", () => {
  const fields = fieldsOf([3, 13, 17, 1, 64, 30, 5, 200, 16, 16, 2]);
  for (const rowBytes of [8, 16, 32]) {
    const pieces = fold(fields, rowBytes).flatMap((band) => band.pieces.map((piece) => ({ ...piece, band })));
    for (const field of fields) {
      const own = pieces.filter((piece) => piece.field === field);
      assert.equal((own[0]?.band.offset ?? -1) + (own[0]?.column ?? 0), field.offset);
      assert.equal(
        own.reduce((sum, { width, band }) => sum + width * band.rows, 0),
        field.size,
      );
      assert.equal(own.filter((piece) => piece.labelled).length, 1);
    }
  }
});

test("padding is named by its offset", () => {
  assert.equal(paddingOffset(keyOfPadding({ offset: 44, size: 4, role: "padding" })), 44);
  assert.equal(paddingOffset("%padding"), undefined);
});
