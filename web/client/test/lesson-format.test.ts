import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, linesWith } from "../src/lesson/measures";
import { piecesOf } from "../src/lesson/model";
import { largestLesson, readLesson } from "../src/lesson/read";
import { readCall } from "../src/lesson/settings";

const start = "# Title\n\n## One\n\n```show\nexample: generator\n```\n\n";
const fence = (word: string, ...lines: string[]) => `\`\`\`${word}\n${lines.join("\n")}\n\`\`\`\n`;

test("each mistake is reported at its line", () => {
  const cases: [markdown: string, lineText: string, message: RegExp][] = [
    ["", "", /begins with its title/],
    ["\n\nWords\n## One", "Words", /begins with its title/],
    ["# Title\nWords", "# Title", /needs a step/],
    ["# Title\n## One\nWords", "## One", /first step needs/],
    [`${start}\`\`\`llvm input\n## Two`, "```llvm input", /no closing ```/],
    [`${start}## Two\n${fence("show", "pas: sroa")}`, "pas: sroa", /no setting “pas”; there are example/],
    [`${start}## Two\n${fence("show", "sroa")}`, "sroa", /is no setting/],
    [`${start}## Two\n${fence("show", "view: table")}`, "view: table", /no view “table”/],
    [`${start}## Two\n${fence("show", "pass: a", "", "pass: b")}`, "pass: b", /set already, on line 11/],
    [`${start}## Two\n${fence("show", "target: -O9")}`, "target: -O9", /not one of/],
    [`${start}## Two\n${fence("show", "run: f(")}`, "run: f(", /no call/],
    [`${start}${fence("SHOW", "pass: a")}`, "```SHOW", /once/],
    [`${start}${fence("check", "size < 1")}`, "```check", /under ### Task/],
    [`${start}One\ntwo [3](# "weight")`, 'two [3](# "weight")', /no measure “weight”/],
    [`${start}[3](# "constructor")`, '[3](# "constructor")', /no measure/],
    [`${start}[3](# "count")`, '[3](# "count")', /of what/],
    [`${start}[it](#show)`, "[it](#show)", /needs settings/],
    [`${start}### Hint\nThink.`, "### Hint", /no ### Question/],
    [`${start}### Question\nWhy?`, "### Question", /needs a list of choices/],
    [`${start}### Question\n- [x] a\n- b`, "- b", /begins with \[ \]/],
    [`${start}### Question\n- [x] a\n- [x] b`, "- [x] a", /just one/],
    [`${start}### Question\n- [x] a\n- [ ] b\n### Task`, "### Task", /only one/],
    [`${start}### Question\n${fence("answer", "size", "7")}`, "7", /needs a reply/],
    [`${start}### Task\n${fence("check", "size<64")}`, "size<64", /is no check/],
    [`${start}### Task\n${fence("check", "size < few")}`, "size < few", /no whole number/],
    [`${start}### Task\n${fence("check", "same @main")}`, "```check", /needs a goal/],
    [`${start}### Task\n${fence("check", "size < 64")}`, "```check", /deleting the code could pass/],
    [`${start}${">".repeat(500)} deep`, `${">".repeat(500)} deep`, /nested/],
    [`${start}${"**".repeat(5000)}a${"**".repeat(5000)}`, `${"**".repeat(5000)}a${"**".repeat(5000)}`, /nested/],
    [start + "é".repeat(largestLesson / 2), "# Title", /at most 128 KiB/],
    [`${start}${"## Again\n".repeat(99)}## Last`, "## Last", /at most 100 steps/],
  ];
  for (const [markdown, lineText, message] of cases) {
    const [mistake, ...others] = readLesson(markdown).mistakes ?? [];
    assert.match(mistake?.message ?? "no mistake", message);
    assert.equal(markdown.split("\n")[(mistake?.line ?? 0) - 1], lineText, mistake?.message);
    assert.deepEqual(others, []);
  }
});

test("a lesson may be as large as the limits say", () => {
  const markdown = `${start}${"## Again\n".repeat(99)}`.padEnd(largestLesson, "x");
  assert.equal(readLesson(markdown).lesson?.steps.length, 100);
});

test("one reading finds the mistakes of every step", () => {
  const markdown = `${start}## Two\n${fence("show", "a: 1", "b: 2")}## Three\n### Task\n`;
  assert.deepEqual(
    readLesson(markdown).mistakes?.map(({ line }) => line),
    [11, 12, 15],
  );
});

test("a lesson reads the same however an editor saved it", () => {
  const plain = `${start}Größe.\n\n### Task\n\n${fence("check", "same @main", "size < 64", "  Smaller.")}`;
  const { lesson } = readLesson(plain);
  assert.equal(lesson?.steps[0]?.exercise?.kind, "task");
  const variants = [
    `\uFEFF${plain}`,
    plain.replaceAll("\n", "\r\n"),
    plain.replaceAll("\n", "\r"),
    plain.trimEnd(),
    plain.replaceAll(" ", "\u00A0"),
    plain.replaceAll("\n", " \n"),
    plain.replace("  Smaller", "\tSmaller"),
    plain.replaceAll("```", "~~~"),
    plain.replace("### Task", "### TASK").replace("example:", "Example :"),
  ];
  for (const variant of variants) assert.deepEqual(readLesson(variant).lesson, lesson, JSON.stringify(variant));
});

test("a step keeps the job of the one before, until it has an input of its own", () => {
  const { lesson } = readLesson(
    `${start}## Two\n${fence("show", "pipeline: a<b;c>", "target: -O0 -x=1", "pass: a (2)", "select: %x")}## Two\n## Größe!\n${fence("llvm input", "text")}`,
  );
  const [, second, third, fourth] = lesson?.steps ?? [];
  assert.deepEqual(second?.scene.pass, { pass: "a", occurrence: 1 });
  const { input, pipeline, target, pass, select } = third?.scene ?? {};
  assert.deepEqual(
    [input, pipeline, target, pass, select],
    [{ example: "generator", revision: undefined }, "a<b;c>", { level: "O0", flags: { x: 1 } }, undefined, undefined],
  );
  assert.deepEqual([fourth?.scene.input, fourth?.scene.pipeline], [{ source: "text\n" }, undefined]);
  assert.deepEqual(
    lesson?.steps.map(({ slug }) => slug),
    ["one", "two", "two-2", "größe"],
  );
});

test("only a link to the web keeps its address", () => {
  const hostile = [
    "[a](javascript:alert(1)) [a](JaVaScRiPt&colon;alert(1)) [a](data:text/html,x) [a](//host/) [a](/path) <javascript:x>",
    "![a](https://host/a.png) ![a](data:image/png;base64,AA) <img src=x onerror=alert(1)> <script>alert(1)</script>",
    "[kept](https://llvm.org/)",
  ];
  const pieces = piecesOf(readLesson(start + hostile.join(" ")).lesson?.steps[0]?.prose ?? []);
  assert.deepEqual(pieces.slice(1), [{ kind: "web", url: "https://llvm.org/", children: ["kept"] }]);
});

test("a call is cut at the commas between its arguments", () => {
  assert.deepEqual(readCall('k(i32[1, 2], {1, <2, 3>}, "a, ]") on 4', 1), {
    function: "@k",
    args: ["i32[1, 2]", "{1, <2, 3>}", '"a, ]"'],
    launch: { groups: [1, 1, 1], groupSize: [4, 1, 1] },
  });
});

test("words are counted whole, and not in comments", () => {
  const lines = ["%a = add i32 1, 2", "%add = fadd float %x, %add.1", "ret void ; add"].map((text) => ({ text }));
  assert.deepEqual(linesWith(lines, "add"), [lines[0]]);
  assert.ok(agree(5440, "5,440") && agree(-5, "−5") && !agree(12, "1,2"));
});
