import { type Bench, blame } from "./bench";
import { judge, shown, solved } from "./judge";
import { agree } from "./measures";
import {
  type Exercise,
  type Lesson,
  type LessonStep,
  Mistake,
  type Prose,
  piecesOf,
  quoted,
  type Scene,
} from "./model";
import { changed } from "./settings";
import { stage } from "./stage";

/** Tries a whole lesson on the engine: its scenes, figures and answers, and that its solutions solve its tasks. */
export async function audit(bench: Bench, lesson: Lesson): Promise<Mistake[]> {
  const mistakes: Mistake[] = [];
  for (const step of lesson.steps) {
    const trying = (scene: Scene, line: number, attempt: () => Promise<unknown>) =>
      attempt().then(
        () => true,
        (cause) => !mistakes.push(blame(cause, scene, line)),
      );
    const { scene, exercise } = step;
    if (!(await trying(scene, step.line, () => stage(bench, scene)))) continue;
    for (const piece of piecesOf(proseIn(step))) {
      if (piece.kind === "show") {
        const other = changed(scene, piece.changes);
        await trying(other, step.line, () => stage(bench, other));
      } else if (piece.kind === "figure") {
        const { measure, written } = piece;
        await trying(changed(scene, measure.changes), measure.line, async () => {
          const value = await bench.measure(measure, scene);
          if (!agree(value, written))
            throw new Mistake(measure.line, `the figure ${quoted(written)} is now ${shown(value)}`);
        });
      }
    }
    if (exercise) await trying(scene, exercise.line, () => auditExercise(bench, exercise, scene));
  }
  return mistakes;
}

async function auditExercise(bench: Bench, exercise: Exercise, scene: Scene) {
  if (exercise.kind === "count") {
    const answer = await bench.measure(exercise.measure, scene);
    const slip = exercise.replies.find((each) => agree(each.answer, answer));
    if (slip) throw new Mistake(slip.line, `${shown(answer)} is listed as a wrong answer, and is the right one`);
  }
  if (exercise.kind !== "task") return;
  if (!(await judge(bench, exercise, scene, {}))) throw new Mistake(exercise.line, "this task passes with no change");
  const solution = await solved(bench, exercise, scene);
  if (!solution) return;
  const { input, pipeline, target } = solution;
  const objection = await judge(bench, exercise, scene, { input, pipeline, target });
  if (objection) throw new Mistake(exercise.line, `the solution does not pass. ${objection.finding}`);
  await stage(bench, { ...solution, select: undefined });
}

export function proseIn({ prose, exercise }: LessonStep): Prose {
  if (!exercise) return prose;
  const replies =
    exercise.kind === "choice"
      ? exercise.options.flatMap(({ label, reply }) => [label, reply])
      : (exercise.kind === "count" ? exercise.replies : exercise.checks).map(({ reply = [] }) => reply);
  return [prose, exercise.prompt, exercise.hint ?? [], exercise.solution ?? [], ...replies].flat();
}
