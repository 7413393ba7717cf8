import assert from "node:assert/strict";
import { test } from "node:test";
import { carryOff, entriesOf, moved, numberOption, requestOf, withNumberOption } from "../src/pipeline/entries";

const stage = (title: string, group?: number) => ({ pass: title.replace(/<.*/, ""), title, group });
const entries = entriesOf(
  [stage("sroa"), stage("inline", 2), stage("coro-split<reuse-storage>", 2), stage("dce")],
  [3],
);

test("a list is written with its group and the passes that are off", () => {
  assert.deepEqual(requestOf(entries), { pipeline: "sroa,cgscc(inline,coro-split<reuse-storage>),dce", off: [3] });
});

test("a pass moved past the end of a group joins it, and stays off", () => {
  assert.deepEqual(requestOf(moved(entries, 5, 4)), {
    pipeline: "sroa,cgscc(inline,coro-split<reuse-storage>,dce)",
    off: [3],
  });
  assert.deepEqual(requestOf(moved(entries, 5, 0)), {
    pipeline: "dce,sroa,cgscc(inline,coro-split<reuse-storage>)",
    off: [0],
  });
});

test("groups that touch stay apart, and an emptied one is not written", () => {
  const two = entriesOf([stage("a", 1), stage("b", 1), stage("c", 3), stage("d", 3)]);
  assert.equal(requestOf(two).pipeline, "cgscc(a,b),cgscc(c,d)");
  assert.equal(requestOf(two.toSpliced(1, 2)).pipeline, "cgscc(c,d)");
});

test("a pass stays off while the text around it is edited", () => {
  const after = (text: string) => carryOff("function(sroa,gvn,dce)", text, [1], ["sroa", "gvn", "dce", "adce"]);
  assert.deepEqual(after("function(adce,sroa,gvn,dce)"), [2]);
  assert.deepEqual(after("function(sro,gvn,dce)"), [0]);
  assert.deepEqual(after("function(sroa<dce>,gvn<pre,dce),adce"), [1]);
  assert.equal(after("function(sroa,dce)"), undefined);
  assert.equal(after(""), undefined);
});

test("a number is set on one pass, beside its other options", () => {
  const entries = entriesOf([
    { pass: "a", title: "a", group: 1 },
    { pass: "a", title: "a<keep;n=2>" },
  ]);
  assert.equal(requestOf(withNumberOption(entries, 1, "n", 0)).pipeline, "cgscc(a),a<keep;n=0>");
  assert.equal(requestOf(withNumberOption(entries, 1, "n")).pipeline, "cgscc(a),a<keep>");
  assert.equal(requestOf(withNumberOption(entries, 0, "n", 5)).pipeline, "cgscc(a<n=5>),a<keep;n=2>");
  assert.deepEqual([numberOption("a<keep;n=2>", "n"), numberOption("a<an=2>", "n")], ["2", undefined]);
});
