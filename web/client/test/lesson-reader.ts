// Reads lessons for the fuzzer in e2e/lessons: a line of Base64 in, and a line out that is empty if all is well.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { proseIn } from "../src/lesson/audit";
import { describeMistakes, noting, piecesOf, plainTags } from "../src/lesson/model";
import { patched } from "../src/lesson/patch";
import { largestLesson, readLesson } from "../src/lesson/read";

function examine(markdown: string) {
  const { lesson, mistakes } = readLesson(markdown);
  const lines = markdown.split(/\r\n?|\n/);
  if (mistakes) {
    assert.ok(mistakes.length > 0, "it was refused with no reason");
    for (const { line } of mistakes) assert.ok(line >= 1 && line <= lines.length, `there is no line ${line}`);
    assert.ok(describeMistakes(mistakes).length < 4000, "the message is too long to read");
  }
  if (markdown.length < largestLesson / 8 && !markdown.startsWith("\uFEFF")) {
    assert.deepEqual(readLesson(`\uFEFF${lines.join("\r\n")}`).lesson, lesson, "Windows' line ends change it");
  }
  if (!lesson) return;
  assert.equal(new Set(lesson.steps.map(({ slug }) => slug)).size, lesson.steps.length, "two steps have one address");
  for (const piece of piecesOf([...lesson.introduction, ...lesson.steps.flatMap(proseIn)])) {
    if (piece.kind === "plain") assert.ok(plainTags.includes(piece.tag), piece.tag);
    if (piece.kind === "web") assert.match(URL.parse(piece.url, "https://site/")?.protocol ?? "https:", /^https?:$/);
  }
  for (const { scene, exercise } of lesson.steps) {
    const { input } = scene;
    assert.ok(input, "a step has no input");
    if (exercise?.kind === "task" && "source" in input) noting([], () => patched(input.source, exercise.patch ?? []));
  }
}

console.log("ready");
for await (const line of createInterface({ input: process.stdin })) {
  try {
    examine(Buffer.from(line, "base64").toString());
    console.log("");
  } catch (cause) {
    console.log(JSON.stringify(cause instanceof Error ? cause.stack : cause));
  }
}
