import { exerciseHeadings, readExercise, readShow } from "./exercise";
import { isFence, parseBlocks, type Section, sectionsOf, wordsOf } from "./markdown";
import { type Lesson, type LessonStep, Mistake, noting, piecesOf, type Scene } from "./model";
import { proseOf } from "./prose";
import { carried, changed } from "./settings";

/** In bytes. */
export const largestLesson = 128 << 10;
const mostSteps = 100;

export type Reading = { lesson: Lesson; mistakes?: undefined } | { lesson?: undefined; mistakes: Mistake[] };

/** Reads a lesson's Markdown, and gives either the lesson or all that is wrong with its form. */
export function readLesson(markdown: string): Reading {
  const mistakes: Mistake[] = [];
  const lesson = noting(mistakes, () => lessonOf(markdown, mistakes));
  return lesson && mistakes.length === 0 ? { lesson } : { mistakes };
}

function lessonOf(markdown: string, mistakes: Mistake[]): Lesson {
  if (new TextEncoder().encode(markdown).length > largestLesson) {
    throw new Mistake(1, `a lesson can have at most ${largestLesson >> 10} KiB`);
  }
  const plain = markdown.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // Text that was copied from a web page has no-break spaces, with which a heading or a list would be none.
  const nodes = parseBlocks(plain.replaceAll("\u00A0", " "));
  const { lead, sections } = sectionsOf(nodes, ({ tag }) => tag === "h2");
  const [heading, ...rest] = lead;
  const title = heading?.tag === "h1" ? wordsOf(heading.children).trim() : "";
  if (!title) throw new Mistake(nodes[0]?.line ?? 1, "a lesson begins with its title, as in “# Loops”");
  if (sections.length === 0)
    throw new Mistake(1, "a lesson needs a step, which begins with a heading such as “## Phis”");
  const excess = sections[mostSteps];
  if (excess) throw new Mistake(excess.heading.line, `a lesson can have at most ${mostSteps} steps`);

  const introduction = proseOf(rest, mistakes);
  for (const piece of piecesOf(introduction)) {
    if (piece.kind === "figure") mistakes.push(new Mistake(piece.measure.line, "a figure belongs in a step"));
    if (piece.kind === "show") {
      mistakes.push(new Mistake(Object.values(piece.changes.lines)[0] ?? 1, "a #show link belongs in a step"));
    }
  }
  const steps: LessonStep[] = [];
  for (const section of sections) steps.push(stepOf(section, steps, mistakes));
  if (!steps[0]?.scene.input) {
    const message = "the first step needs a block marked “llvm input”, or “example: NAME” in one marked “show”";
    throw new Mistake(steps[0]?.line ?? 1, message);
  }
  return { title, introduction, steps };
}

function stepOf({ heading: { line }, title, body }: Section, earlier: LessonStep[], mistakes: Mistake[]): LessonStep {
  if (!title) mistakes.push(new Mistake(line, "this step has no title"));
  const { lead, sections } = sectionsOf(body, ({ children }) =>
    exerciseHeadings.includes(wordsOf(children).trim().toLowerCase()),
  );
  const [input, show] = ["input", "show"].map((word) => lead.find((node) => isFence(node, word)));
  const own: Scene = input ? { input: { source: input.text }, lines: { input: input.line } } : { lines: {} };
  if (show) readShow(show, own, mistakes);
  const last = earlier.at(-1);
  return {
    title,
    slug: slugOf(title, earlier),
    line,
    scene: last ? changed(carried(last.scene), own) : own,
    prose: proseOf(
      lead.filter((node) => node !== input && node !== show),
      mistakes,
    ),
    exercise: noting(mistakes, () => readExercise(sections, mistakes)),
  };
}

function slugOf(title: string, earlier: LessonStep[]): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const stem = words?.join("-") ?? "step";
  let slug = stem;
  for (let count = 2; earlier.some((step) => step.slug === slug); count++) slug = `${stem}-${count}`;
  return slug;
}
