import type { LinkState, Target } from "../protocol";
import type { Bench } from "./bench";
import type { Attempt, Objection } from "./judge";
import { type Editable, editables, type Scene, type Task } from "./model";

/** What the reader has made of a task's scene, or an objection if that is more than the task allows. */
export async function attemptOn(
  bench: Bench,
  { edits }: Task,
  set: Scene,
  source: string,
  view: LinkState,
): Promise<Attempt | Objection> {
  const { pipeline = "", target } = bench.completed(set);
  const spellings = [pipeline, (await bench.run(set)).trace.pipeline].map(squeezed);
  const isKept: Record<Editable, boolean> = {
    input: source.trim() === (await bench.source(set)).trim(),
    pipeline:
      !view.off?.length &&
      !view.ignoreOptnone &&
      (view.chosen ? !pipeline : spellings.includes(squeezed(view.pipeline))),
    target: spelled(view.target) === spelled(target),
  };
  const touched = editables.find((part) => !isKept[part] && !edits.includes(part));
  if (touched) {
    return {
      finding: `Only the ${edits.join(" and the ")} may change in this task. Undo the change to the ${touched}, or press Reset.`,
    };
  }
  return {
    input: { source },
    pipeline: view.chosen ? "" : view.pipeline,
    off: view.off,
    ignoreOptnone: view.ignoreOptnone,
    target: view.target,
  };
}

function squeezed(pipeline: string): string {
  return pipeline.replace(/\s+/g, "");
}

function spelled({ triple, cpu, features, level = "O2", flags = {} }: Target = {}): string {
  return JSON.stringify([triple, cpu, features, level, Object.entries(flags).sort()]);
}
