import assert from "node:assert/strict";
import { test } from "node:test";
import { isLargeLog, largestEdited } from "../src/log/sniff";
import { filterSteps, slotsOf, subjectOf } from "../src/log/steps";
import type { Module, Step } from "../src/protocol";

const step = (pass: string, ...units: string[]): Step => ({
  pass,
  title: pass,
  level: "ir",
  changes: units.map((unit) => ({ unit, status: "changed", added: 1, removed: 0, changed: 0 })),
});

const module: Module = {
  name: "input",
  units: [{ name: "@_Z1gv", label: "g()", first: 0, last: 3 }],
  steps: [step("input"), step("GlobalOptPass", "globals", "@f"), step("LICMPass", "@f loop 1"), step("GVN", "@_Z1gv")],
};

test("a step of a log is shown on the function in hand if it changes that, and else on one that it changes", () => {
  assert.equal(subjectOf(step("inline", "@f", "@g"), "@g"), "@g");
  assert.equal(subjectOf(step("inline", "@f", "@g"), "@g loop 2"), "@g");
  assert.equal(subjectOf(step("globalopt", "globals", "@f"), "@g"), "@f");
  assert.equal(subjectOf(step("input"), "@g"), "@g");
});

test("steps are filtered by pass, by function and by label, and a function has its loops", () => {
  assert.deepEqual(filterSteps(module, "@f", { search: "", isOwn: true }), [0, 1, 2]);
  assert.deepEqual(filterSteps(module, "@f", { search: " licm @F", isOwn: false }), [2]);
  assert.deepEqual(filterSteps(module, "@f", { search: "g()", isOwn: false }), [3]);
});

test("a large file is a log if it has two headers", async () => {
  const header = "; *** IR Dump After SROAPass on f ***\r\n";
  const filler = "\n".repeat(largestEdited);
  const isLog = (...parts: string[]) => isLargeLog(new Blob(parts), 4 * largestEdited);
  assert.equal(await isLog("\uFEFF", header, filler, header), true);
  assert.equal(await isLog(header, filler), false);
  assert.equal(await isLog(header, header), false);
  assert.equal(await isLog(`@s = constant c"${header}`.repeat(2), filler), false);
});

test("a list of steps has a heading wherever the level changes, unless the log has only one", () => {
  const steps = (["ir", "ir", "mir", "ir"] as const).map((level) => ({ level }));
  assert.deepEqual(slotsOf(steps, [0, 1, 2, 3]), ["ir", 0, null, 1, null, "mir", 2, null, "ir", 3, null]);
  assert.deepEqual(slotsOf(steps, [1, 3]), ["ir", 1, null, 3, null]);
  assert.deepEqual(slotsOf(module.steps, [0, 2]), [0, null, 2, null]);
});
