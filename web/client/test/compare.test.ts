import assert from "node:assert/strict";
import { test } from "node:test";
import { type Code, canonical, contextOf, diffOf } from "../src/compare/code";
import { type Drawn, growth, itemRows, pairLayouts, remainder } from "../src/compare/layouts";
import { lineUp } from "../src/compare/pair";
import { pairStandIns } from "../src/compare/steps";
import type { Field, Item, Layout, LayoutKind } from "../src/protocol";

const linesOf = (text: string) => text.split("\n").map((line, index) => ({ number: index + 1, text: line }));
const code = (text: string, globals = "", language: Code["language"] = "ir"): Code => ({
  lines: linesOf(text),
  language,
  ...contextOf(linesOf(globals)),
});
const isSame = (a: Code, b: Code) => canonical(a) === canonical(b);

test("numbering is no difference, but which value is meant is one", () => {
  const first = code("3:\n  %4 = sub i32 %x.1, %tmp14\n  br label %3\nfor.cond5:\n  br label %for.cond5");
  assert.ok(isSame(first, code("7:\n  %9 = sub i32 %x.2, %tmp\n  br label %7\nfor.cond:\n  br label %for.cond")));
  assert.ok(!isSame(code("%1 = f\n%2 = g\nsub %1, %2"), code("%1 = f\n%2 = g\nsub %2, %1")));
  assert.ok(!isSame(code("add i32 %a, 1"), code("add i32 %a, 2")));
  assert.ok(!isSame(code('c"%1"'), code('c"%2"')));
  assert.ok(!isSame(code("call @f1()"), code("call @f2()")));
});

test("types, physical and special registers keep their numbers", () => {
  const types = "%T1 = type { i8 }\n%T2 = type { i64 }";
  assert.ok(!isSame(code("alloca %T1", types), code("alloca %T2", types)));
  assert.ok(!isSame(code("alloca %struct.S.1"), code("alloca %struct.S.2")));
  assert.ok(!isSame(code("v_mov_b32 v1, s2", "", "other"), code("v_mov_b32 v1, s3", "", "other")));
  assert.ok(isSame(code("mov.b32 %r1, %envreg1", "", "ptx"), code("mov.b32 %r7, %envreg1", "", "ptx")));
  assert.ok(!isSame(code("mov.b32 %r1, %envreg1", "", "ptx"), code("mov.b32 %r1, %envreg2", "", "ptx")));
});

test("an attribute group is compared by its content, and shown if that differs", async () => {
  const first = code("call void @f() #0", "attributes #0 = { cold }");
  assert.ok(isSame(first, code("call void @f() #3", "attributes #3 = { cold }")));
  const [row] = await diffOf([first, code("call void @f() #0", "attributes #0 = { hot }")], async () => [0]);
  assert.deepEqual([row?.after?.text, row?.after?.marks], ["call void @f() { hot }", [15, 22]]);
});

test("a diff marks an operand that has come to mean another value", async () => {
  const rows = await diffOf(
    [code("%1 = load a\n%2 = load b\nret %1"), code("%1 = new\n%2 = load a\n%3 = load b\nret %3")],
    async () => [-1, 0, 1, 2],
  );
  assert.deepEqual(
    rows.map((row) => row.status),
    ["added", "same", "same", "changed"],
  );
  assert.deepEqual(rows[3]?.after?.marks, [4, 6]);
});

test("steps stand in for each other only if they are as many", () => {
  const spell = (matches: number[], length: number) => pairStandIns(lineUp(matches, length)).join(" ");
  assert.equal(spell([0, -1, 2], 3), "0,0 1,1 2,2");
  assert.equal(spell([0, -1, 3, -1], 4), "0,0 1, 2, ,1 3,2 ,3");
});

test("layouts are paired by name, then across kinds and signatures, and never by a guess among several", () => {
  const drawn = (label: string, size = 8, kind: LayoutKind = "stack-frame"): Drawn => ({
    ...{ kind, label, size, function: `@${label}`, name: `${kind} @${label}` },
    ...{ align: 8, step: 1, moduleIndex: 0 },
  });
  const pairs = pairLayouts([
    [drawn("same"), drawn("k"), drawn("f(int)"), drawn("x"), drawn("y")],
    [drawn("f(long)", 64), drawn("k", 16, "spills"), drawn("same"), drawn("z")],
  ]);
  assert.deepEqual(
    pairs.map((pair) => pair.map((each) => each?.label).join()),
    ["f(int),f(long)", "k,k", "same,same", "x,", "y,", ",z"],
  );
});

test("the differences of the items, the padding and the sharing add up to that of the sizes", () => {
  const item = (key: string, size: number): Item => ({ key, size, name: key, role: "variable", type: "", why: null });
  const layout = (padding: number, ...groups: Item[][]): Layout => {
    let size = padding;
    const fields = groups.map((items): Field => {
      const field: Field = { offset: size, size: Math.max(...items.map((each) => each.size)), role: "variable", items };
      size += field.size;
      return field;
    });
    return { kind: "stack-frame", function: "@f", align: 8, size, padding, fields };
  };
  const a = layout(4, [item("x", 64)], [item("y", 32)], [item("gone", 100)]);
  const b = layout(0, [item("x", 64), item("y", 32)], [item("new", 8)]);
  const rows = itemRows([a, b]);
  assert.deepEqual(
    rows.map((row) => `${row.key} ${growth(row)}`),
    ["gone -100", "new 8", "x 0", "y 0"],
  );
  assert.equal(-100 + 8 + (b.padding - a.padding) + (remainder(b) - remainder(a)), b.size - a.size);
});
