import { compileEngine, Engine } from "../engine/engine";
import type { Description, Diff, LinkState, Module, PassInfo, Remark } from "../protocol";
import { isFunction, stepName } from "../state/place";
import { type Entry, sampleNamed } from "./entries";

/** Trial is what a pass did to its sample just now. */
export interface Trial {
  module: Module;
  step: number;
  /** The units that it changed, functions first; or else those that there are. */
  diffs: { unit: string; diff: Diff }[];
  remarks: Remark[];
  /** The fragment of a link to that step in the explorer. */
  link: string;
}

/** Library answers the reference's questions, with an engine of its own. */
export class Library {
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly engine: Engine,
    readonly description: Description,
    /** The sentence for each remark's code. */
    readonly sentences: Record<string, string>,
  ) {}

  static async open(): Promise<Library> {
    const engine = new Engine(compileEngine());
    return new Library(engine, await engine.call("describe", undefined), await engine.call("sentences", undefined));
  }

  /** Trials take turns, since the engine holds one run. */
  try(pass: PassInfo, entry: Entry): Promise<Trial> {
    const trial = this.queue.then(() => this.run(pass, entry));
    this.queue = trial.catch(() => {});
    return trial;
  }

  private async run(pass: PassInfo, { sample = "", example: name }: Entry): Promise<Trial> {
    const { engine } = this;
    const example = this.description.examples.find((each) => each.name === name);
    const text = example ? await engine.call("example", example) : sampleNamed(sample);
    // A back end's pass needs those before it, which the sample's triple chooses.
    const pipeline = example ? example.pipeline : pass.targets ? undefined : pass.name;
    const trace = await engine.call("run", { pipeline, target: example?.target }, text);
    const [module] = trace.modules ?? [];
    const own = module?.steps.filter((each) => each.pass === pass.name) ?? [];
    const taken = own.find((each) => each.changes?.length) ?? own[0];
    if (!module || !taken) throw new Error(trace.error?.message ?? "the sample does not reach this pass");
    const step = module.steps.indexOf(taken);
    const units = taken.changes?.map(({ unit }) => unit) ?? module.units.map((unit) => unit.name).filter(isFunction);
    units.sort((a, b) => Number(isFunction(b)) - Number(isFunction(a)));
    const diffAt = (unit: string) => engine.call("diff", { module: 0, unit, from: step - 1, to: step });
    const state: LinkState = { pipeline: trace.pipeline, chosen: !pipeline, target: example?.target };
    return {
      module,
      step,
      diffs: await Promise.all(units.map(async (unit) => ({ unit, diff: await diffAt(unit) }))),
      remarks: (await engine.call("remarks", { module: 0, step })) ?? [],
      link: await engine.call("link", { ...state, step: stepName(module, step), unit: units[0] }, text),
    };
  }
}
