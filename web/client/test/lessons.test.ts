// The lessons of the menu, tried on the engine that `make build` made.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { audit } from "../src/lesson/audit";
import { Bench } from "../src/lesson/bench";
import { judge, solved } from "../src/lesson/judge";
import { describeMistakes, type Lesson } from "../src/lesson/model";
import { readLesson } from "../src/lesson/read";
import { builtEngine } from "./engine";

const folder = new URL("../../../lessons/", import.meta.url);
const engine = builtEngine();
const bench = new Bench(engine, await engine.call("describe", undefined));

function lessonOf(markdown: string): Lesson {
  const { lesson, mistakes = [] } = readLesson(markdown);
  assert.ok(lesson, describeMistakes(mistakes));
  return lesson;
}

const lessonIn = (file: string) => lessonOf(readFileSync(new URL(file, folder), "utf8"));

/** The input with nothing in it, with each function emptied in turn, and with each line left out in turn. */
function deletions(source: string): string[] {
  const lines = source.split("\n");
  const emptied = [...source.matchAll(/^(define[^@]*?(\{.*?\}|\S+) @[^{]*\{\n)[\s\S]*?^\}/gm)].map(
    ([whole, head, type]) => source.replace(whole, `${head}ret ${type}${type === "void" ? "" : " zeroinitializer"}\n}`),
  );
  assert.ok(emptied.length > 0);
  return ["", ...emptied, ...lines.map((_, index) => lines.toSpliced(index, 1).join("\n"))];
}

for (const file of readdirSync(folder)) {
  test(`${file}: every scene, figure, answer and solution holds`, async () => {
    const lesson = lessonIn(file);
    assert.equal(describeMistakes(await audit(bench, lesson)), "");
    assert.ok(lesson.steps.some(({ exercise }) => exercise && exercise.kind !== "choice"));
  });

  test(`${file}: every task has a solution, and deleting code is none`, async () => {
    for (const { exercise, scene, title } of lessonIn(file).steps) {
      if (exercise?.kind === "choice")
        assert.ok(
          exercise.options.every(({ reply }) => reply.length > 0),
          title,
        );
      if (exercise?.kind !== "task") continue;
      assert.ok(exercise.hint && (await solved(bench, exercise, scene)), title);
      if (!exercise.edits.includes("input")) continue;
      for (const source of deletions(await bench.source(scene))) {
        assert.ok(await judge(bench, exercise, scene, { input: { source } }), `“${title}” is passed by:\n${source}`);
      }
    }
  });
}

test("a wrong attempt is told what the engine found", async () => {
  const finding = async (file: string, slug: string, edit: (source: string) => string) => {
    const step = lessonIn(file).steps.find((each) => each.slug === slug);
    assert.ok(step?.exercise?.kind === "task");
    const source = edit(await bench.source(step.scene));
    return (await judge(bench, step.exercise, step.scene, { input: { source } }))?.finding ?? "passed";
  };
  const frame = (edit: (source: string) => string) => finding("frames.md", "under-64-bytes", edit);
  assert.equal(await frame((source) => source), "The size is 304, and must be under 64.");
  assert.match(
    await frame((source) => source.replace("[256 x i8]", "[8 x i8]")),
    /^@main has undefined behaviour on line \d+/,
  );
  assert.match(
    await frame((source) => source.replace("call i32 @puts(ptr %name)", "")),
    /^@main now prints .* in place of/,
  );
  assert.match(await frame((source) => source.replace("i32 42", "i32 43")), /^@main has changed/);
  assert.match(await frame((source) => source.replace("alloca", "allocate")), /^Line 14 of the input has an error/);

  const sum = (edit: (source: string) => string) => finding("ssa.md", "do-it-by-hand", edit);
  assert.match(await sum((source) => source.replace("%n, 1", "%n, 0")), /^@sum\(4\) does not end/);
  assert.match(await sum((source) => source.replace("store i32 0, ptr %slot", "")), /never written/);
  assert.equal(
    await sum((source) => source.replace("ret i32 %total", "ret i32 10")),
    "@sum(0) now returns “10”, in place of “0”.",
  );

  const halfway = await finding("retcon-and-async.md", "when-it-does-not-fit", (source) =>
    source.replace("i32 8,", "i32 16,"),
  );
  assert.match(halfway, /undefined behaviour/);
});

test("an audit names the line of each thing that the engine does not bear out", async () => {
  const step = (title: string, ...lines: string[]) => [`## ${title}`, ...lines];
  const show = (...settings: string[]) => ["```show", ...settings, "```"];
  const task = (goal: string, ...diff: string[]) => [
    ...["### Task", "```check", "same @main", goal, "```", "### Solution", "```diff", ...diff, "```"],
  ];
  const lines = [
    "# Faults",
    ...step("Input", "```llvm input", "define i32 @main() {", "  ret i64 0 ; input", "}", "```"),
    ...step("Example", ...show("example: nonesuch")),
    ...step("Pipeline", ...show("example: generator", "pipeline: sora")),
    ...step("Pass", ...show("pipeline: default", "pass: gvn")),
    ...step("View", ...show("view: stack")),
    ...step("Selection", ...show("select: %nothing")),
    ...step("Figure", '[71](# "size")', "", '[1](# "offset nowhere")'),
    ...step("Link", '[it](#show "function: @absent")'),
    ...step("Easy", ...task("size < 100", "-%temp = alloca i64")),
    ...step("Hard", ...task("size < 8", "-%temp = alloca i64", "+%temp = alloca i64")),
    ...step("Stale", ...task("size < 8", "-no such line")),
  ];
  const found = await audit(bench, lessonOf(lines.join("\n")));
  const expected: [string, RegExp][] = [
    ["  ret i64 0 ; input", /i64|i32/],
    ["example: nonesuch", /no example “nonesuch”/],
    ["pipeline: sora", /sora/],
    ["pass: gvn", /no pass “gvn” here; there are input, coro-early/],
    ["view: stack", /not among this input's: diff, frame/],
    ["select: %nothing", /no “%nothing” to select in @fib/],
    ['[71](# "size")', /“71” is now 72/],
    ['[1](# "offset nowhere")', /no field “nowhere”/],
    ['[it](#show "function: @absent")', /no function “@absent”/],
    ["### Task", /passes with no change/],
    ["### Task", /the solution does not pass. The size is 72/],
    ["-no such line", /does not have these lines/],
  ];
  assert.deepEqual(
    found.map(({ line }) => lines[line - 1]),
    expected.map(([text]) => text),
  );
  for (const [index, [, message]] of expected.entries()) assert.match(found[index]?.message ?? "", message);
});

test("the lesson in the manual holds", async () => {
  const manual = readFileSync(new URL("../docs/lessons.md", folder), "utf8");
  const [, markdown = ""] = /^````markdown\n([\s\S]*?)^````/m.exec(manual) ?? [];
  assert.equal(describeMistakes(await audit(bench, lessonOf(markdown))), "");
});
