import assert from "node:assert/strict";
import { test } from "node:test";
import { spansOf } from "../src/code/spans";
import { tokenize } from "../src/code/tokens";
import { underlined } from "../src/editor/range";

const coloured = (line: string) => tokenize(line).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);

test("an opcode is the first word of an instruction, and flags are not", () => {
  assert.deepEqual(coloured("  %x = add nsw i32 %a, -1, !dbg !7 ; sum"), [
    "local %x",
    "opcode add",
    "type i32",
    "local %a",
    "constant -1",
    "meta !dbg",
    "meta !7",
    "comment ; sum",
  ]);
  assert.deepEqual(coloured("  musttail call void @f()"), ["opcode musttail", "opcode call", "type void", "global @f"]);
});

test("a semicolon in a string or a quoted name begins no comment", () => {
  assert.deepEqual(coloured('@"a;b" = constant [2 x i8] c"x;"').slice(-1), ['string c"x;"']);
  assert.equal(coloured('@"a;b" = global i8 0')[0], 'global @"a;b"');
});

test("a label is only at the start of a line", () => {
  assert.deepEqual(coloured("for.body:  ; preds = %1"), ["label for.body:", "comment ; preds = %1"]);
  assert.ok(!coloured("!1 = !DILocation(line: 3)").some((token) => token.startsWith("label")));
});

test("spans cover the text once and carry references and marks", () => {
  const line = { text: "  %x = add i32 %a, 1", refs: [2, 4, 7, 15, 17, 3], marks: [15, 20] };
  const spans = spansOf(line);
  assert.equal(spans.map((span) => span.text).join(""), line.text);
  assert.deepEqual(
    spans.filter((span) => span.ref).map((span) => [span.text, span.ref, span.marked]),
    [
      ["%x", 7, false],
      ["%a", 3, true],
    ],
  );
});

test("a token that a wrap cuts keeps its colour on both sides", () => {
  const line = { text: "  call void @long_name()" };
  assert.equal(spansOf(line, 0, 16).at(-1)?.kind, "global");
  assert.deepEqual(spansOf(line, 16)[0], { text: "g_name", kind: "global", ref: undefined, marked: false });
});

test("an underline counts characters and stays within its line", () => {
  assert.deepEqual(underlined("😀 bad word", { column: 3, length: 3 }), { from: 3, to: 6 });
  assert.deepEqual(underlined("ret i32", { column: 5 }), { from: 4, to: 7 });
  assert.deepEqual(underlined("ret", { column: 9, length: 4 }), { from: 3, to: 3 });
});
