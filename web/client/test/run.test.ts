import assert from "node:assert/strict";
import { test } from "node:test";
import { invocationOf, runnableOf } from "../src/run/invocation";
import type { Execution, Runnable } from "../src/run/protocol";
import { changeOf, firstDifference, opcodeCounts, outputOf } from "../src/run/report";

const main: Runnable = { function: "@main", label: "main" };
const kernel: Runnable = {
  function: "@k",
  label: "k",
  kernel: true,
  params: ["%a", "%b"].map((name) => ({ name, type: "i32", suggestion: "8" })),
};
const execution = (more: Partial<Execution>): Execution => ({
  ending: "returned",
  instructions: 0,
  allocations: 0,
  ...more,
});

test("the function to run is that picked, else that looked at, else the first", () => {
  assert.equal(runnableOf([main, kernel], { invocation: { function: "@main" }, unit: "@k" }), main);
  assert.equal(runnableOf([main, kernel], { invocation: { function: "@gone" }, unit: "@k" }), kernel);
  assert.equal(runnableOf([main, kernel], { unit: "globals" }), main);
});

test("arguments that were not given for this function are suggested", () => {
  assert.deepEqual(invocationOf(kernel, { function: "@k", args: ["1"] }).args, ["1", "8"]);
  assert.deepEqual(invocationOf(kernel, { function: "@main", args: ["1"] }).args, ["8", "8"]);
  assert.ok(invocationOf(kernel).launch && !invocationOf(main).launch);
});

test("output is read as UTF-8, whatever bytes it has", () => {
  assert.equal(outputOf(execution({ output: "w6n/" })), "é\ufffd");
});

test("the first differing line is found", () => {
  assert.equal(firstDifference("a\nb", "a\nb"), undefined);
  assert.equal(firstDifference("a\nb\nc", "a\nx\nc"), 2);
  assert.equal(firstDifference("a\n", "a\nb"), 2);
});

test("counts are compared", () => {
  assert.deepEqual([changeOf(5, 5), changeOf(0, 3), changeOf(2000, 1)], ["", "+3", "−1,999 (−99%)"]);
  const [before, after] = [
    { opcode: "load", count: 2 },
    { opcode: "phi", count: 7 },
  ].map((each) => execution({ executed: [each] }));
  assert.ok(before && after);
  assert.deepEqual(opcodeCounts(before, after), [
    { opcode: "phi", counts: [0, 7] },
    { opcode: "load", counts: [2, 0] },
  ]);
});
