import assert from "node:assert/strict";
import { test } from "node:test";
import { Text } from "@codemirror/state";
import { barLabel, fieldName, shortName } from "../src/bytemap/labels";
import { stateList } from "../src/frame/states";
import { describeChanges } from "../src/pictures/changes";
import { fileNameFor, titleOf } from "../src/state/title";
import { mebibytes, sentence } from "../src/ui/format";
import { withoutRepeats } from "../src/why/events";

test("a text is named after its source file, or else its first function", () => {
  assert.equal(titleOf(Text.of(['source_filename = "/src/gen.cpp"', "define void @f() {"])), "gen.cpp");
  assert.equal(titleOf(Text.of(["declare void @g()", "define i32 @sum(i32 %n) {"])), "@sum");
  assert.equal(titleOf(Text.empty), "Untitled");
});

test("a download has a plain name", () => {
  assert.deepEqual(
    ["gen.cpp", '@"../a b"', "<>"].map((title) => fileNameFor(title)),
    ["gen.ll", "a-b.ll", "input.ll"],
  );
});

test("a size just past a limit does not read as the limit", () => {
  assert.deepEqual([16 << 20, (16 << 20) + 1].map(mebibytes), ["16 MiB", "16.1 MiB"]);
});

test("a message becomes a sentence once", () => {
  assert.equal(sentence(sentence("the link was cut short")), "The link was cut short.");
  assert.equal(sentence("llvm-dis turns it into text"), "llvm-dis turns it into text.");
});

test("changes to a layout name what came, went and grew, and count what moved", () => {
  const item = (name: string, before?: [number, number], after?: [number, number]) => ({
    key: name,
    name,
    status: "changed" as const,
    before: before && { offset: before[0], size: before[1] },
    after: after && { offset: after[0], size: after[1] },
  });
  assert.equal(
    describeChanges([
      item("buf", [32, 4096]),
      item("n", undefined, [32, 4]),
      item("a", [0, 8], [0, 16]),
      item("i", [9, 1], [5, 1]),
    ]),
    "removed buf (4,096 bytes); added n (4 bytes); a went from 8 to 16 bytes; 1 field moved",
  );
});

test("a shared field is named after its large sharers", () => {
  const item = (name: string, size: number) => ({
    key: name,
    name,
    size,
    role: "variable" as const,
    type: "",
    why: [],
  });
  assert.equal(
    fieldName({ offset: 0, size: 1024, role: "variable", items: [item("a", 1024), item("b", 512), item("tmp", 1)] }),
    "a | b +1",
  );
  assert.equal(fieldName({ offset: 0, size: 64, role: "variable", items: [item("aligned", 1)] }), "aligned");
  assert.deepEqual(["__coro_index", "__promise", "is_done"].map(shortName), ["index", "promise", "is_done"]);
});

test("a part of the bar has as much of its label as can be read", () => {
  assert.deepEqual(barLabel("history", 28, 20), { name: "history", share: "28%" });
  assert.deepEqual(barLabel("history", 28, 12), { name: "history" });
  assert.deepEqual(barLabel("i", 5, 2), { name: "i" });
  assert.equal(barLabel("__resume_fn", 11, 5), undefined);
});

test("a run of states is named by its ends", () => {
  const suspends = Array.from({ length: 8 }, (_, index) => ({ name: `S${index}` }));
  assert.equal(stateList([7, 0, 1, 3, 4, 5], suspends), "S0, S1, S3–S5, S7");
});

test("what a step did alike in several functions is told once", () => {
  const event = (step: number, name: string) => ({
    step,
    kind: "made" as const,
    function: name,
    sentence: [{ text: "made" }],
  });
  assert.deepEqual(
    withoutRepeats([event(1, "@f"), event(1, "@f.resume"), event(2, "@f")]).map((told) => told.functions),
    [["@f", "@f.resume"], ["@f"]],
  );
});
