import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenizeSPIRV } from "../src/code/spirv";
import { Contents } from "../src/module/contents";
import type { Section } from "../src/module/protocol";
import { outlineKeys, rowsOf } from "../src/module/rows";

const coloured = (line: string) => tokenizeSPIRV(line).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);

test("SPIR-V's strings hide ids and comments, and a dimension is no number", () => {
  assert.deepEqual(coloured(String.raw`OpName %1 "a\" %2 ; b" ; c`), [
    "opcode OpName",
    "local %1",
    String.raw`string "a\" %2 ; b"`,
    "comment ; c",
  ]);
  assert.deepEqual(coloured("OpTypeImage 2D OpenCL -0x1.8p+128 !7"), [
    "type OpTypeImage",
    "global 2D",
    "global OpenCL",
    "constant -0x1.8p+128",
    "constant !7",
  ]);
});

test("operands are paired with their words, and a string holds no uses", () => {
  const words = [0x00040005, 2, 0x20312520, 0x0a, 0x00030016, 1, 64, 0x0005002b, 1, 2, 0, 0x3ff00000];
  const instructions = [
    { key: "a", kind: "debug", text: 'OpName %2 " %1 \n"', offset: 0, widths: [1, 2] },
    { key: "b", kind: "type", text: "%1 = OpTypeFloat 64", offset: 16 },
    { key: "c", kind: "constant", text: "%2 = OpConstant %1 1", offset: 28, widths: [1, 1, 2] },
  ];
  const binary = btoa(String.fromCharCode(...new Uint8Array(new Uint32Array(words).buffer)));
  const contents = new Contents({ version: "1.4", generator: "", bound: 3, binary, sections: [], instructions });
  assert.deepEqual(
    instructions.map((each) => contents.operandsOf(each).map(({ text, words }) => `${text}=${words.join()}`)),
    [
      ["OpName=00040005", "%2=00000002", '" %1 \n"=20312520,0000000a'],
      ["OpTypeFloat=00030016", "%1=00000001", "64=00000040"],
      ["OpConstant=0005002b", "%1=00000001", "%2=00000002", "1=00000000,3ff00000"],
    ],
  );
  assert.deepEqual([contents.usersOf("%1"), contents.usersOf("%2"), contents.definitionsOf("%2")], [[2], [0], [2]]);
});

test("closed sections keep their headings, and an outline lists the functions", () => {
  const section = (key: string, first: number, count: number, parts?: Section[]) => ({
    key,
    title: key,
    first,
    count,
    parts,
  });
  const sections = [section("a", 0, 1), section("b", 1, 0), section("c", 1, 3, [section("f", 2, 2)])];
  const shown = (closed: string[]) =>
    rowsOf(sections, new Set(closed)).map((row) => (typeof row === "number" ? row : row.section.key));
  assert.deepEqual(shown([]), ["a", 0, "b", "c", 1, "f", 2, 3]);
  assert.deepEqual(shown(["c"]), ["a", 0, "b", "c"]);
  assert.deepEqual(shown(outlineKeys(sections)), ["a", "b", "c", 1, "f"]);
});
