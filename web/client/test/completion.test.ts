import assert from "node:assert/strict";
import { test } from "node:test";
import { accept, complete } from "../src/pipeline/completion";
import type { PassInfo } from "../src/protocol";

const pass = (name: string, options?: PassInfo["options"]): PassInfo => ({
  name,
  purpose: "",
  scope: "function",
  fidelity: "same-result",
  options,
});
const passes = [
  pass("adce"),
  pass("dce"),
  pass("coro-early"),
  pass("coro-split", [
    { name: "reuse-storage", purpose: "" },
    { name: "limit", purpose: "", number: true },
  ]),
];

/** The bar is the caret. */
const completionAt = (marked: string) => complete(marked.replace("|", ""), marked.indexOf("|"), passes);
const offered = (marked: string) => completionAt(marked).choices.map((choice) => choice.label);

function acceptFirst(marked: string): string {
  const completion = completionAt(marked);
  assert.ok(completion.choices[0]);
  const { text, caret } = accept(marked.replace("|", ""), completion, completion.choices[0]);
  return `${text.slice(0, caret)}|${text.slice(caret)}`;
}

test("passes that begin with the word come before those that hold it", () => {
  assert.deepEqual(offered("function(dc|"), ["dce", "adce"]);
  assert.deepEqual(offered("dce,split|"), ["coro-split"]);
});

test("a finished name, a number and a closed bracket get no offer", () => {
  for (const marked of ["coro-early|", "coro-split<limit=|", "coro-split<limit=3>|"])
    assert.deepEqual(offered(marked), []);
});

test("between angle brackets the pass's unused options are offered", () => {
  assert.deepEqual(offered("coro-split<|"), ["reuse-storage", "limit="]);
  assert.deepEqual(offered("coro-split<reuse-storage;|>"), ["limit="]);
  assert.deepEqual(offered("dce<|"), []);
});

test("a choice replaces the whole word and closes open options", () => {
  assert.equal(acceptFirst("coro-e|xx,dce"), "coro-early|,dce");
  assert.equal(acceptFirst("coro-split<re|,dce"), "coro-split<reuse-storage>|,dce");
  assert.equal(acceptFirst("coro-split<li|"), "coro-split<limit=|>");
  assert.equal(acceptFirst("coro-split<re|>"), "coro-split<reuse-storage|>");
});
