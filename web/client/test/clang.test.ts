import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BadSettings, clangCommand, wordsOf } from "../src/clang/command";
import { readDiagnostics } from "../src/clang/diagnostics";
import { guessLanguage } from "../src/clang/guess";
import { languageOfFile, ownLevel } from "../src/clang/languages";
import { shellCommand } from "../src/clang/native";
import { sourceOfFile } from "../src/clang/settings";
import { hasPrelude } from "../src/clang/toolkit";
import { tokenizersOfSource } from "../src/code/c";
import { textOf } from "../src/engine/text";
import type { Language } from "../src/source/protocol";

const byShell = (words: string) =>
  execFileSync("sh", ["-c", `printf '%s\\0' ${words}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

test("flags are split as a shell splits them", () => {
  for (const flags of [`-DA=1  -DB='x y'\t-DC="a \\"b\\" \\n"`, String.raw`a\ b 'it'\''s' "" ü`, `-DS='"$x"'`])
    assert.deepEqual(wordsOf(flags), byShell(flags));
  for (const flags of ["-DA='x", '"', "a\\"]) assert.throws(() => wordsOf(flags), BadSettings);
});

test("a command comes through a shell as it was", () => {
  const words = ["it's", "$(id) `id`", "a b\nc", "", "*", "~", "default<O2>", "#"];
  assert.deepEqual(byShell(shellCommand(["clang", ...words])), ["clang-22", ...words]);
});

test("a file's name is never taken for a flag, and the target decides the command", () => {
  const command = (language: Language, triple?: string) =>
    clangCommand({ text: textOf(""), source: { language, name: "-a" }, target: { triple } }).join(" ");
  assert.match(command("c"), /--target=x86_64-linux-gnu -O2 .* \.\/-a$/);
  assert.match(command("opencl"), /-mcpu=gfx90a/);
  assert.match(command("opencl", "spirv32-unknown-unknown"), /--target=spirv32-unknown-unknown -cl-std/);
  assert.throws(() => command("cuda", "amdgcn-amd-amdhsa"), /only for NVPTX/);
});

test("a program gets the prelude only if it can use it", () => {
  const has = (language: Language, text: string, flags?: string) =>
    hasPrelude({ text: textOf(text), source: { language, flags } });
  assert.ok(has("cuda", "__global__ void k() {}") && has("opencl", "get_global_id(0)"));
  assert.ok(!has("cuda", "#define __global__ __attribute__((global))") && !has("hip", "", "-O1 -nogpuinc"));
  assert.ok(!has("opencl", "kernel void k() {}") && !has("c++", "get_x()"));
});

test("a native command uses the toolkit if the program includes its headers", () => {
  const command = (text: string) => clangCommand({ text: textOf(text), source: { language: "cuda" } }).join(" ");
  assert.match(command(""), /-nocudainc -nocudalib -include passlens_gpu.h/);
  assert.doesNotMatch(command("#include <cuda_runtime.h>"), /nocuda|passlens/);
});

test("an extension picks the language, and a file opened again keeps its settings", () => {
  const names = ["a.c", "a.C", "A.CPP", "a.b.cu", "k.hip", "k.cl", "a.c.ll", "c"];
  assert.deepEqual(names.map(languageOfFile), ["c", "c++", "c++", "cuda", "hip", "opencl", undefined, undefined]);
  const [old, fresh] = ["old", "fresh"].map((text) => [{ name: "a.h", text }]);
  const again = sourceOfFile("k.cu", fresh ?? [], { language: "hip", flags: "-DA", headers: old });
  assert.deepEqual([again?.language, again?.flags, again?.headers], ["hip", "-DA", fresh]);
  assert.deepEqual([" default<Os> ", "default<O2>,sroa", "sroa"].map(ownLevel), ["Os", undefined, undefined]);
});

test("a text's language is guessed", () => {
  const texts = {
    ir: "; std::vector\ndefine void @f() {",
    c: "static int *f(int a)\n{",
    "c++": "#include <vector>",
    cuda: "#include <cstdio>\n__global__ void k()",
    hip: "#include <hip/hip_runtime.h>\n__global__ void k()",
    opencl: "__kernel void k()",
  };
  for (const [language, text] of Object.entries(texts)) assert.equal(guessLanguage(textOf(text)), language);
  assert.equal(guessLanguage(textOf(`${"\n".repeat(70_000)}hello`)), undefined);
});

test("diagnostics count characters, and those of a header point at the text", () => {
  const text = textOf('#include "a.h"\nint ü😀 = x + yy\nBox<int> box;');
  const messages = [
    "clang: warning: argument unused",
    "In file included from ./b.h:3:",
    "In file included from a:b.cpp:1:",
    "./a.h:7:2: warning: odd [-Wodd]",
    "./a.h:9:1: error: no member",
    "a:b.cpp:3:1: note: in instantiation",
    "a:b.cpp:2:16:{2:14-2:15}{2:18-2:20}: error: invalid operands",
    "a:b.cpp:2:20: fatal error: expected ';'",
    "a:b.cpp:3:1: remark: Split 'f'",
    "a:b.cpp:3:1: note: of the remark",
    "error:                                            ; preds = %entry",
    '@s = constant [20 x i8] c"a:b.cpp:1:1: error: x"',
  ];
  const found = readDiagnostics(messages.join("\n"), "a:b.cpp", text);
  assert.deepEqual(
    found.map(({ severity, line, column, length, elsewhere, notes }) => [
      severity,
      line,
      column,
      length,
      elsewhere,
      notes.length,
    ]),
    [
      ["warning", undefined, undefined, undefined, undefined, 0],
      ["warning", 1, undefined, undefined, "a.h:7:2", 0],
      ["error", 3, 1, 3, "a.h:9:1", 1],
      ["error", 2, 10, 6, undefined, 0],
      ["error", 2, 15, 1, undefined, 0],
    ],
  );
});

test("a comment colours the lines that it spans, unless it begins in a string", () => {
  const text = textOf("char *s = \"/*\"; int n = 1'000; /* int\nint\n*/ return f('\"');");
  const tokenizerAt = tokenizersOfSource(text, false);
  const tokens = (number: number) => {
    const line = text.line(number).text;
    return tokenizerAt(number)(line).map(({ from, to, kind }) => `${kind} ${line.slice(from, to)}`);
  };
  assert.deepEqual(tokens(1), ["type char", 'string "/*"', "type int", "constant 1'000", "comment /* int"]);
  assert.deepEqual(tokens(2), ["comment int"]);
  assert.deepEqual(tokens(3), ["comment */", "opcode return", "global f", "string '\"'"]);
});
