import assert from "node:assert/strict";
import { test } from "node:test";
import { Text } from "@codemirror/state";
import { tokenizeGCN } from "../src/code/gcn";
import { isMIR, tokenizersOf } from "../src/code/input";
import { tokenizeMIR } from "../src/code/mir";
import { areaUnder } from "../src/spills/demand";
import { describeLanes, laneRows } from "../src/spills/lanes";
import type { Spilled, Spills } from "../src/spills/protocol";
import { withProcessor, withWaveSize } from "../src/spills/settings";
import { withFlag } from "../src/target/choice";

const textOf = (text: string) => Text.of(text.split("\n"));

test("a tuple is cut where a row or a VGPR ends, and where its name changes", () => {
  const names = ["a", "b", "b", "b"];
  const lanes = names.map((name, word) => ({ register: word >> 1, lane: (30 + word) % 32, name }));
  const value = { key: "t", lanes } as Spilled;
  const spills = { waveSize: 32, registers: ["v0", "v1"], values: [value] } as Spills;
  const rows = laneRows(spills, 16);
  const runs = rows.flat(2).filter((run) => run.value);
  assert.deepEqual(
    runs.map(({ name, lane, count, continued, continues }) => [name, lane, count, continued, continues]),
    [
      ["a", 30, 1, false, true],
      ["b", 31, 1, true, true],
      ["b", 0, 2, true, false],
    ],
  );
  for (const row of rows.flat()) {
    assert.equal(
      row.reduce((sum, run) => sum + run.count, 0),
      16,
    );
  }
  assert.equal(describeLanes(value, spills.registers), "v0 lanes 30–31, v1 lanes 0–1");
});

test("a control leaves the target's other features and flags alone", () => {
  const target = { triple: "amdgcn", cpu: "gfx1030", features: "+cumode,+wavefrontsize32", flags: { a: 1 } };
  assert.deepEqual(withWaveSize(target, 64), { features: "+cumode,+wavefrontsize64" });
  assert.deepEqual(withProcessor(target, "gfx1100"), { cpu: "gfx1100" });
  assert.deepEqual(withProcessor(target, "gfx900"), { cpu: "gfx900", features: "+cumode" });
  assert.deepEqual(withFlag(target, "b", 0), { flags: { a: 1, b: 0 } });
  assert.deepEqual(withFlag(target, "a"), { flags: undefined });
});

test("pressure is drawn as steps", () => {
  assert.equal(areaUnder([2, 2, 5, 1]), "M0 0H0V-2H2V-5H3V-1H4V0z");
});

test("MIR is told from IR, and the IR in it is coloured as IR", () => {
  for (const mir of ["--- |\n  define", "# RUN: llc\n\n---\nname: f", "name: f\nbody: |"])
    assert.ok(isMIR(textOf(mir)));
  for (const ir of ["", "; name: f\n---", "define void @f() {\nentry:\n"]) assert.ok(!isMIR(textOf(ir)));
  const languages = (text: string) =>
    text.split("\n").map((_, index) => (tokenizersOf(textOf(text))(index + 1) === tokenizeMIR ? "mir" : "ir"));
  assert.equal(languages("# c\n--- |\n  declare void @f()\n\n...\n---\nname: f").join(), "mir,mir,ir,ir,mir,mir,mir");
  assert.equal(languages("---\nname: f").join(), "mir,mir");
});

test("AMDGPU assembly has its opcodes, registers and labels told apart", () => {
  const kinds = (line: string) => tokenizeGCN(line).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);
  assert.deepEqual(kinds("\tbuffer_store_dword v0, off, s[0:3], s32 offset:8 ; Spill"), [
    "opcode buffer_store_dword",
    "local v0",
    "local off",
    "local s[0:3]",
    "local s32",
    "type offset",
    "constant 8",
    "comment ; Spill",
  ]);
  assert.deepEqual(kinds("my_kernel:"), ["label my_kernel:"]);
  assert.deepEqual(kinds("\ts_cbranch_execz .LBB0_2"), ["opcode s_cbranch_execz", "label .LBB0_2"]);
  assert.deepEqual(kinds("  - .sgpr_count: 12"), ["meta .sgpr_count:", "constant 12"]);
});
