import { isFence, linesOf, type Node, parseInline, type Section } from "./markdown";
import { readMeasure } from "./measures";
import {
  type Check,
  type Choice,
  type Count,
  type Exercise,
  editables,
  Mistake,
  noting,
  type Prose,
  quoted,
  type Scene,
  type Task,
} from "./model";
import { readPatch } from "./patch";
import { proseOf } from "./prose";
import { oneOf, readCall, readSetting, splitSettings, unitName } from "./settings";

export const exerciseHeadings = ["question", "task", "hint", "solution"];

/** Reads the ### sections of a step. */
export function readExercise(sections: Section[], mistakes: Mistake[]): Exercise | undefined {
  const parts = new Map<string, Section>();
  for (const section of sections) {
    const name = section.title.toLowerCase().replace(/^(question|task)$/, "question or task");
    if (parts.has(name)) mistakes.push(new Mistake(section.heading.line, `a step can have only one ${name}`));
    else parts.set(name, section);
  }
  const [main, hint, solution] = ["question or task", "hint", "solution"].map((name) => parts.get(name));
  if (!main) {
    const [stray] = sections;
    if (stray) throw new Mistake(stray.heading.line, `this step has no ### Question or ### Task for it to belong to`);
    return undefined;
  }
  const isTask = main.title.toLowerCase() === "task";
  const block = main.body.find((node) => isFence(node, isTask ? "check" : "answer"));
  const list = isTask || block ? undefined : main.body.findLast((node) => node.type === "bullet_list");
  const settings = isTask ? solution?.body.find((node) => isFence(node, "show")) : undefined;
  const shown = (node: Node) => (node === settings ? { ...node, info: [] } : node);
  const words = {
    line: main.heading.line,
    prompt: proseOf(
      main.body.filter((node) => node !== block && node !== list),
      mistakes,
    ),
    hint: hint && proseOf(hint.body, mistakes),
    solution: solution && proseOf(solution.body.map(shown), mistakes),
  };
  if (block && isTask) {
    const diff = solution?.body.find((node) => isFence(node, "diff"));
    const changes = settings && readShow(settings, { lines: {} }, mistakes);
    return { ...words, ...readTask(block, mistakes), patch: diff && readPatch(diff), changes };
  }
  if (block) return { ...words, ...readCount(block, mistakes) };
  if (list) return { ...words, ...readChoice(list, mistakes) };
  throw new Mistake(
    words.line,
    isTask ? "a task needs a block marked “check”" : "a question needs a list of choices, or a block marked “answer”",
  );
}

export function readShow(fence: Node, scene: Scene, mistakes: Mistake[]): Scene {
  for (const { text, line } of linesOf(fence)) noting(mistakes, () => readSetting(scene, text, line));
  return scene;
}

function readChoice(list: Node, mistakes: Mistake[]): Choice {
  const options = list.children.map(({ children: [label, ...rest], line }) => {
    const [first, ...others] = label?.type === "paragraph" ? label.children : [];
    const box = first?.type === "text" ? /^\[([ xX])\]\s*/.exec(first.text) : null;
    if (!first || !box) throw new Mistake(line, "a choice begins with [ ], or with [x] if it is the right one");
    const reply = rest.flatMap((node) => (node.type === "blockquote" ? node.children : [node]));
    return {
      isRight: box[1] !== " ",
      label: proseOf([{ ...first, text: first.text.slice(box[0].length) }, ...others], mistakes),
      reply: proseOf(reply, mistakes),
    };
  });
  if (options.length < 2 || options.filter(({ isRight }) => isRight).length !== 1) {
    throw new Mistake(list.line, "a question needs two choices or more, and just one that is marked [x]");
  }
  return { kind: "choice", options };
}

function readCount(block: Node, mistakes: Mistake[]): Count {
  const [first, ...rest] = entriesOf(block, mistakes);
  if (!first) throw new Mistake(block.line, "this block needs a measure, such as “count phi”");
  const replies = rest.map(({ text, reply, line }) => {
    if (!reply) throw new Mistake(line, `the wrong answer ${quoted(text)} needs a reply, indented on the next line`);
    return { answer: text, reply, line };
  });
  if (first.reply) throw new Mistake(first.line + 1, "a reply belongs under a wrong answer, or under “other”");
  return { kind: "count", measure: readMeasure(first.text, first.line), replies };
}

function readTask(block: Node, mistakes: Mistake[]): Task {
  const task: Task = { kind: "task", edits: ["input"], checks: [] };
  const before = mistakes.length;
  for (const { text, reply, line } of entriesOf(block, mistakes)) {
    noting(mistakes, () => {
      const parts = /^edit:(.*)/i.exec(text)?.[1]?.split(",");
      if (parts) task.edits = parts.map((part) => oneOf(editables, part.trim(), "thing to edit", line));
      else task.checks.push({ ...readCheck(text, line), reply });
    });
  }
  if (mistakes.length > before) return task;
  if (!task.checks.some(({ kind }) => kind === "compare")) {
    throw new Mistake(block.line, "a task needs a goal, such as “size < 64”");
  }
  const guards = (check: Check) => check.kind !== "compare" || ["result", "printed"].includes(check.measure.name);
  if (task.edits.includes("input") && !task.checks.some(guards)) {
    throw new Mistake(block.line, "deleting the code could pass this task; add a check such as “same @main”");
  }
  return task;
}

function readCheck(text: string, line: number): Check {
  if (text.startsWith("same ")) return { kind: "same", run: readCall(text.slice(5).trim(), line), line };
  if (text.startsWith("keep ")) return { kind: "keep", function: unitName(text.slice(5).trim()), line };
  const [head = "", ...settings] = splitSettings(text);
  const sign = [...head.matchAll(/ ([<>!]=|[<>=]) /g)].at(-1);
  if (!sign?.[1]) {
    throw new Mistake(line, `${quoted(text)} is no check, such as “size < 64”, “same @main” or “keep @main”`);
  }
  const [relation, bound] = [sign[1], head.slice(sign.index + sign[0].length).trim()];
  if (/[<>]/.test(relation) && !/^-?\d+$/.test(bound)) throw new Mistake(line, `${quoted(bound)} is no whole number`);
  const measure = readMeasure([head.slice(0, sign.index).trim(), ...settings].join("; "), line);
  return { kind: "compare", measure, relation, bound, line };
}

/** Each line of a block, with the indented lines under it as its reply. */
function entriesOf(block: Node, mistakes: Mistake[]): { text: string; reply?: Prose; line: number }[] {
  const entries: { text: string; more: string[]; line: number }[] = [];
  for (const { text, line } of linesOf(block)) {
    const last = entries.at(-1);
    if (last && /^\s/.test(text)) last.more.push(text.trim());
    else entries.push({ text: text.trim(), more: [], line });
  }
  return entries.map(({ text, more, line }) => ({
    text,
    line,
    reply: more.length > 0 ? proseOf(parseInline(more.join("\n"), line + 1), mistakes) : undefined,
  }));
}
