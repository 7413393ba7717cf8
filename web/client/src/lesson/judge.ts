import type { Execution, Invocation } from "../run/protocol";
import { figure, sentence } from "../ui/format";
import { type Bench, callText, Fault } from "./bench";
import { Absence, agree, nounOf, printedBy, type Value } from "./measures";
import { type Check, type Prose, quoted, type Scene, type Task } from "./model";
import { patched } from "./patch";
import { changed } from "./settings";

/** Objection is why an attempt does not pass: what the engine found, and what the author says to that. */
export interface Objection {
  finding: string;
  reply?: Prose;
}

/** What a reader can change of a scene. */
export type Attempt = Pick<Scene, "input" | "pipeline" | "off" | "ignoreOptnone" | "target">;

const relations: Record<string, [string, (value: Value, bound: string) => boolean]> = {
  "<": ["be under", (value, bound) => Number(value) < Number(bound)],
  "<=": ["be at most", (value, bound) => Number(value) <= Number(bound)],
  ">": ["be over", (value, bound) => Number(value) > Number(bound)],
  ">=": ["be at least", (value, bound) => Number(value) >= Number(bound)],
  "=": ["be", agree],
  "!=": ["not be", (value, bound) => !agree(value, bound)],
};

/** The first check that an attempt fails, if there is one. Checks look at the end of the pipeline. */
export async function judge(bench: Bench, task: Task, set: Scene, attempt: Attempt): Promise<Objection | undefined> {
  const scene = { ...set, ...attempt, pass: undefined, view: undefined };
  try {
    await bench.run(scene);
    for (const check of task.checks) {
      const finding = await findingOf(bench, check, set, scene);
      if (finding) return { finding: sentence(finding), reply: check.reply };
    }
    return undefined;
  } catch (cause) {
    if (!(cause instanceof Absence)) throw cause;
    const line = cause instanceof Fault && cause.inputLine;
    return { finding: sentence(line ? `Line ${line} of the input has an error: ${cause.message}` : cause.message) };
  }
}

/** The scene with the author's solution, if that has a diff or settings. */
export async function solved(bench: Bench, { patch, changes }: Task, set: Scene): Promise<Scene | undefined> {
  if (!patch && !changes) return undefined;
  const scene = changed(bench.completed(set), changes ?? { lines: {} });
  return patch ? { ...scene, input: { source: patched(await bench.source(scene), patch) } } : scene;
}

export function shown(value: Value): string {
  return typeof value === "number" ? figure(value) : value;
}

async function findingOf(bench: Bench, check: Check, set: Scene, scene: Scene): Promise<string | undefined> {
  const original = { ...set, pass: { pass: "input" }, view: undefined };
  if (check.kind === "compare") {
    const value = await bench.measure(check.measure, scene);
    const [must, holds] = relations[check.relation] ?? [];
    if (holds?.(value, check.bound)) return undefined;
    const call = callText(check.measure.changes.run ?? scene.run);
    return `the ${nounOf(check.measure, call)} is ${shown(value) || "nothing"}, and must ${must} ${check.bound}`;
  }
  if (check.kind === "keep") {
    const textIn = async (each: Scene) => {
      const { listing } = await bench.subject({ ...each, function: check.function, pass: original.pass });
      return (await listing()).map(({ text }) => text).join("\n");
    };
    const isKept = (await textIn(original)) === (await textIn(scene));
    return isKept ? undefined : `${check.function} has changed, and must stay as it was`;
  }
  const runIn = async (each: Scene) =>
    (await bench.subject({ ...each, function: undefined, run: check.run })).execution();
  return difference(check.run, await runIn(original), await runIn(scene));
}

function difference(call: Invocation, before: Execution, after: Execution): string | undefined {
  const now = (verb: string, is = "", was = "") =>
    `${callText(call)} now ${verb} ${is ? quoted(is) : "nothing"}, in place of ${was ? quoted(was) : "nothing"}`;
  if (before.output !== after.output) return now("prints", printedBy(after), printedBy(before));
  if (before.result !== after.result) return now("returns", after.result, before.result);
  if (before.status !== after.status) return now("exits with", `${after.status ?? 0}`, `${before.status ?? 0}`);
  for (const { param, contents } of before.buffers ?? []) {
    const left = after.buffers?.find((each) => each.param === param)?.contents;
    if (left !== contents) return now(`leaves in argument ${param + 1}`, left, contents);
  }
  // Such a load reads 0 here, which can be right by luck.
  const { line } = (before.uninitialised ? undefined : after.uninitialised) ?? {};
  return line ? `${callText(call)} now reads memory that was never written, on line ${line} of the input` : undefined;
}
