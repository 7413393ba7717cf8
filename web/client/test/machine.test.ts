import assert from "node:assert/strict";
import { test } from "node:test";
import { tokenizeMIR } from "../src/code/mir";
import { tokenizePTX } from "../src/code/ptx";
import { withoutTabs } from "../src/code/tabs";
import type { Tokenizer } from "../src/code/tokens";
import { Listing } from "../src/output/listing";

const told = (tokenizer: Tokenizer, line: string) =>
  tokenizer(line)
    .map(({ from, to, kind }) => `${kind}[${line.slice(from, to)}]`)
    .join(" ");

test("a PTX instruction has its name, its types and its operands", () => {
  assert.equal(
    told(tokenizePTX, "\tld.param.b64 \t%rd1, [k_param_0+8]; // src"),
    "opcode[ld] opcode[.param] type[.b64] local[%rd1] global[k_param_0] constant[8] comment[// src]",
  );
  assert.equal(told(tokenizePTX, "\t@!%p1 bra \t$L__BB0_2;"), "local[@!%p1] opcode[bra] label[$L__BB0_2]");
  assert.equal(told(tokenizePTX, "\tret;"), "opcode[ret]");
  assert.equal(told(tokenizePTX, "mov.u32 %r1, %tid.x;"), "opcode[mov] type[.u32] local[%r1] local[%tid.x]");
});

test("a PTX directive is no instruction", () => {
  assert.equal(
    told(tokenizePTX, "\t.local .align 16 .b8 \t__local_depot0[464];"),
    "meta[.local] meta[.align] constant[16] type[.b8] global[__local_depot0] constant[464]",
  );
  assert.equal(told(tokenizePTX, "$L__BB0_1:"), "label[$L__BB0_1:]");
});

test("a MIR opcode is found after definitions and flags", () => {
  assert.equal(
    told(tokenizeMIR, "    %3:b64 = nuw ADD64ri killed %stack.0.a, -1 :: (load (s8) from %ir.p)"),
    "local[%3] type[b64] opcode[ADD64ri] local[%stack.0.a] constant[-1] type[s8] local[%ir.p]",
  );
  assert.equal(told(tokenizeMIR, "    dead $scc = S_CMP @g"), "local[$scc] opcode[S_CMP] global[@g]");
  assert.equal(told(tokenizeMIR, "    GOTO %bb.1"), "opcode[GOTO] local[%bb.1]");
});

test("MIR's labels and keys are no opcodes", () => {
  assert.equal(told(tokenizeMIR, "  bb.1.loop-exit:"), "label[bb.1.loop-exit]");
  assert.equal(told(tokenizeMIR, "    successors: %bb.2"), "meta[successors:] local[%bb.2]");
  assert.equal(told(tokenizeMIR, "  - { id: 0, name: d }"), "meta[id:] constant[0] meta[name:]");
});

test("tabs become spaces, and references move with their text", () => {
  const { text, refs, marks } = withoutTabs({
    number: 1,
    text: "\tneg.s32 \t%r1, %r2;",
    refs: [15, 18, 7],
    marks: [1, 4],
  });
  assert.equal(text, "  neg.s32         %r1, %r2;");
  assert.deepEqual(
    [text.slice(refs?.[0], refs?.[1]), refs?.[2], text.slice(marks?.[0], marks?.[1])],
    ["%r2", 7, "neg"],
  );
});

test("equal ids of two functions stay apart in a whole file", () => {
  const listing = new Listing([
    { function: "globals", text: ".version 8.0" },
    { function: "@f", text: "a", id: 3 },
    { function: "@g", text: "b", id: 3, refs: [0, 1, 2] },
  ]);
  const [head, f, g] = listing.rows.map((row) => row.after);
  assert.equal(head?.id, undefined);
  assert.deepEqual(listing.refOf(f?.id ?? 0), { function: "@f", id: 3 });
  assert.deepEqual(listing.refOf(g?.refs?.[2] ?? 0), { function: "@g", id: 2 });
  assert.equal(listing.idOf({ function: "@g", id: 3 }), g?.id);
  assert.equal(listing.starts.get("@g"), 2);
});
