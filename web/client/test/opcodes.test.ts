import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { describeOpcode, opcodeAt } from "../src/opcodes/describe";

const root = join(import.meta.dirname, "../../..");

/** The first group of each match, in the files of a folder and those below it. */
function found(folder: string, name: RegExp, pattern: RegExp): string[] {
  const files = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => name.test(file) && !file.endsWith("_test.go"))
    .flatMap((file) =>
      [...readFileSync(join(root, folder, file), "utf8").matchAll(pattern)].map((match) => match[1] ?? ""),
    );
}

function check(opcodes: string[], atLeast: number) {
  const all = [...new Set(opcodes)];
  assert.ok(all.length >= atLeast, `only ${all.length} opcodes were found`);
  // A family whose table lacks a word would have "undefined" in its place.
  const isSentence = (text = "") => /^[A-Z][^.]+\.$/.test(text) && !/(?<!is )undefined/.test(text);
  assert.deepEqual(
    all.filter((opcode) => !isSentence(describeOpcode(opcode))),
    [],
  );
}

test("every opcode of IR has a sentence", () => {
  check(found("ir", /^opcode\.go$/, /^\t\w+: +\{"(\w+)", [^\n]+, [^\n]+\},$/gm), 66);
});

test("every pseudo-instruction has a sentence", () => {
  const declared = /Opcode\{Name: "(\w+)"[,}]/g;
  check([...found("mir", /\.go$/, declared), ...found("targets", /\.go$/, declared)], 12);
});

test("every instruction that is printed for NVPTX has a sentence", () => {
  const table = found("targets/nvptx", /nvvm\.txt$/, /^[a-z]\S* +([a-z][\w.:]*)/gm);
  const selected = found("targets/nvptx/internal/isel", /\.go$/, /\.(?:emit|define|op|typed)\("(?!cas")([a-z][\w.]*)/g);
  const printed = found("targets/nvptx", /\.golden$/, /^\s+(?:@!?%\w+ )?(?!bb\.)([a-z]\w*(?:\.[\w:]+)+)[\s;]/gm);
  // A name with no modifier could be taken for one of IR.
  check(
    [...table, ...selected, ...printed].map((name) => `${name.replace(/\.$/, "")}.b32`),
    200,
  );
});

test("every instruction of the AMDGPU back end has a sentence, in machine IR and for each generation", () => {
  const listed = found("targets/amdgpu", /mnemonics\.txt$/, /(\w+)/g);
  const forSpills = found(
    "targets/amdgpu/internal",
    /^(spill|emit).*\.go$/,
    /"((?:[SV]|SI)_\w+_(?:[BUI]\d\d|e32|e64|VGPR))"/g,
  );
  const printed = found(
    "targets/amdgpu/testdata",
    /\.golden$/,
    /^\s+(?:.* = )?((?:[svSV]|SI|ds|buffer|global|flat|scratch)_\w+)[ \n]/gm,
  );
  check([...listed, ...forSpills, ...printed], 700);
});

test("every instruction that the SPIR-V back end makes has a sentence", () => {
  const named = found(
    "targets/spirv/internal",
    /^(assemble|instrinfo|isel|lower|refine|types).*\.go$/,
    /grammar\.(Op[A-Z]\w+)\b(?!\()/g,
  );
  const builtins = found("targets/spirv/internal", /opcall\.go$/, /^\S:\S+ ([A-Z].*)$/gm).flatMap((names) =>
    names.split(" "),
  );
  const printed = found("targets/spirv/testdata", /\.golden$/, /^\s*(?:\S+ = )?(Op[A-Z]\w+)/gm);
  check([...named, ...builtins.map((name) => `Op${name}`), ...printed], 150);
});

test("a family's sentence is about the very instruction", () => {
  for (const [opcode, sentence] of Object.entries({
    V_SUB_CO_U32_e64: "Subtracts two 32-bit unsigned integers and gives the borrow, in each active lane.",
    s_cmp_lt_i32: "Sets SCC to whether one 32-bit signed integer is less than another.",
    v_cvt_f64_u32: "Converts a 32-bit unsigned integer to a 64-bit float, in each active lane.",
    global_store_dwordx3: "Each active lane writes 12 bytes to global memory.",
    "ld.volatile.shared::cluster.b32": "Reads shared memory, which is on the chip and common to a block of threads.",
    "mul.wide.s32": "Multiplies two integers into a product twice as wide.",
    OpFUnordLessThanEqual: "Says whether a floating-point number is at most another; with a NaN it is true.",
  }))
    assert.equal(describeOpcode(opcode), sentence);
  for (const other of ["define", "v_made_up_b32", "OpMadeUp", "constructor", ""])
    assert.equal(describeOpcode(other), undefined);
});

test("an opcode is found from any of its pieces", () => {
  assert.equal(opcodeAt("\tld.param.b64 %rd1, [k_param_0];", 11), "ld.param.b64");
  assert.equal(opcodeAt("  %x = add i32 %a, 1", 8), "add");
});
