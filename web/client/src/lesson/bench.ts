import { Compiler, type Run } from "../engine/compiler";
import { type Engine, Refusal } from "../engine/engine";
import { textOf } from "../engine/text";
import type { Description, Example, Line, StepName } from "../protocol";
import type { Execution, Invocation } from "../run/protocol";
import { isFunction, locate, type Place, pictureOf, stepIndex, unitNamed } from "../state/place";
import { messageOf } from "../ui/format";
import { Absence, present, type Subject, take, type Value } from "./measures";
import { type Measure, Mistake, quoted, type Scene, type SceneKey } from "./model";
import { changed } from "./settings";

/** Fault is an Absence that one setting of a scene caused. */
export class Fault extends Absence {
  constructor(
    readonly key: SceneKey,
    message: string,
    /** The line of the input, if the fault is there. */
    readonly inputLine?: number,
  ) {
    super(message);
  }
}

/** A check must not keep the reader waiting on a loop that never ends. */
const interpreterSteps = 2_000_000;
const keptRuns = 16;

/** Bench compiles and measures a lesson's scenes, in an engine of its own. */
export class Bench {
  readonly compiler: Compiler;
  private readonly runs = new Map<string, Run>();

  constructor(
    private readonly engine: Engine,
    private readonly description: Description,
  ) {
    this.compiler = new Compiler(engine);
  }

  async source({ input }: Scene): Promise<string> {
    if (!input || "source" in input) return input?.source ?? "";
    const latest = this.exampleOf({ input });
    if (!latest) throw new Fault("input", `there is no example ${quoted(input.example)}`);
    return this.engine
      .call("example", { name: latest.name, revision: input.revision ?? latest.revision })
      .catch((cause) => Promise.reject(cause instanceof Refusal ? new Fault("input", cause.message) : cause));
  }

  exampleOf({ input }: Pick<Scene, "input">): Example | undefined {
    return this.description.examples.find(({ name }) => input && "example" in input && name === input.example);
  }

  /** A scene with what its example suggests, where it says nothing itself. */
  completed(scene: Scene): Scene {
    const example = this.exampleOf(scene);
    const saysTarget = scene.target || scene.lines.target;
    return {
      ...scene,
      pipeline: scene.pipeline ?? example?.pipeline,
      target: saysTarget ? scene.target : example?.target,
    };
  }

  async run(scene: Scene): Promise<Run> {
    const { pipeline = "", off, ignoreOptnone, target } = this.completed(scene);
    const source = await this.source(scene);
    const key = JSON.stringify([source, pipeline, off, ignoreOptnone, target]);
    const run =
      this.runs.get(key) ?? (await this.compiler.run({ text: textOf(source), pipeline, off, ignoreOptnone, target }));
    this.runs.set(key, run);
    for (const oldest of [...this.runs.keys()].slice(0, -keptRuns)) this.runs.delete(oldest);
    const { error } = run.trace;
    if (!error) return run;
    if (error.in === "input") throw new Fault("input", error.message, error.line);
    throw new Fault(scene.lines.pipeline ? "pipeline" : "target", error.message);
  }

  /** Finds a scene's pass and function in its run. The explorer would put up with their absence. */
  async find(scene: Scene): Promise<Place & { run: Run }> {
    const run = await this.run(scene);
    const module = present(run.trace.modules?.[0], "code");
    const named = (key: "pass" | "from"): StepName | undefined => {
      const name = scene[key]?.pass === "end" ? module.steps.at(-1) : scene[key];
      if (!name) return undefined;
      if (stepIndex(module, name) !== undefined) return { pass: name.pass, occurrence: name.occurrence };
      const written = name.occurrence ? `${name.pass} (${name.occurrence + 1})` : name.pass;
      const known = [...new Set(module.steps.map(({ pass }) => pass))].join(", ");
      throw new Fault(key, `there is no pass ${quoted(written)} here; there are ${known}`);
    };
    if (scene.function && !unitNamed(module, scene.function)) {
      throw new Fault("function", `there is no function ${quoted(scene.function)}`);
    }
    const view = { pipeline: "", step: named("pass"), from: named("from"), unit: scene.function, view: scene.view };
    return { ...present(locate(run.trace, view), "code"), run };
  }

  /** With no pass named, a measure is of the pipeline's end. */
  async subject(scene: Scene): Promise<Subject> {
    const { run, module, unit, step, isCompiled } = await this.find({
      ...scene,
      pass: scene.pass ?? { pass: "end" },
      from: undefined,
    });
    const { compiler } = this;
    return {
      module,
      needsNoStack: Boolean(module.output) && isFunction(unit.name) && !pictureOf(module, unit, step),
      listing: () => this.listing(run, unit.name, step),
      output: async () => {
        present(module.output, "output, since no back end printed one");
        return (await compiler.ask(run, "output", { module: 0 })).lines;
      },
      layout: () => {
        const picture = present(pictureOf(module, unit, step), `frame, stack or other picture of ${unit.name}`);
        return compiler.ask(run, "layout", { module: 0, step: picture.step, function: picture.function });
      },
      // A back end's passes leave IR that only its target can run.
      execution: () => this.execute(run, isCompiled ? 0 : step, scene.run),
    };
  }

  async measure(measure: Measure, scene: Scene): Promise<Value> {
    return take(measure, await this.subject(changed(scene, measure.changes)));
  }

  async listing(run: Run, unit: string, step: number): Promise<Line[]> {
    const { rows } = await this.compiler.ask(run, "diff", { module: 0, unit, from: step, to: step });
    return rows?.flatMap(({ after }) => after ?? []) ?? [];
  }

  private async execute(run: Run, step: number, call?: Invocation): Promise<Execution> {
    const query = { ...call, module: 0, from: step, to: step, budget: { steps: interpreterSteps } };
    const { after } = await this.compiler.ask(run, "interpret", query);
    const { ending, problem } = after;
    if (ending === "returned" || ending === "exited") return after;
    const how = { undefined: "has undefined behaviour", budget: "does not end", "not-started": "cannot start" };
    const where = problem?.line && ending !== "not-started" ? ` on line ${problem.line} of the input` : "";
    const what = ending in how ? how[ending as keyof typeof how] : "stops";
    throw new Absence(`${callText(call)} ${what}${where}: ${problem?.message ?? ending}`);
  }
}

export function callText({ function: name = "@main", args = [] }: Invocation = {}): string {
  return args.length > 0 ? `${name}(${args.join(", ")})` : name;
}

/** Puts what went wrong with a scene on the line of the lesson that is to blame. */
export function blame(cause: unknown, scene: Scene, line: number): Mistake {
  if (cause instanceof Mistake) return cause;
  const message = messageOf(cause);
  if (!(cause instanceof Fault))
    return new Mistake(line, cause instanceof Absence ? message : `the engine stopped: ${message}`);
  const within = scene.input && "source" in scene.input ? (cause.inputLine ?? 0) : 0;
  return new Mistake((scene.lines[cause.key] ?? line) + within, message);
}
