import type { Text } from "@codemirror/state";
import { ownLevel } from "../clang/languages";
import type { Translation, Translator } from "../clang/translator";
import type { LogReading } from "../log/reading";
import type { Params, Result, Target, Trace } from "../protocol";
import { withoutHeaders } from "../source/printed";
import type { Source } from "../source/protocol";
import { type Engine, Refusal, Stopped, Trap } from "./engine";
import { sourceOf } from "./text";

/** Job is what to compile. An empty pipeline lets the input choose. */
export interface Job {
  text: Text;
  pipeline: string;
  off?: number[];
  ignoreOptnone?: boolean;
  target?: Target;
  /** Set if the text is a program for clang. */
  source?: Source;
}

/** A job, once clang has done any part that it has in it. */
interface Translated extends Job {
  clang?: Translation;
}

export interface Run extends Translated {
  trace: Trace;
  /** Set for a log that is read from its file, and so cannot be repeated from the text. */
  reading?: LogReading;
}

export type Query =
  | "diff"
  | "remarks"
  | "layout"
  | "elisions"
  | "follow"
  | "compare"
  | "match"
  | "graph"
  | "runnables"
  | "interpret"
  | "excerpt"
  | "wave"
  | "output";

export type Question = { [M in Query]: { method: M; params: Params<M> } }[Query];

const keyOf = (method: Query, params: unknown) => method + JSON.stringify(params);

/** Enough for a screen and those a few steps around it; one diff can be tens of megabytes. */
const keptAnswers = 24;

/**
 * Compiler makes runs and answers questions about them. An engine holds only its latest run,
 * so a question about an earlier one, such as the last that had no error, repeats that run first.
 */
export class Compiler {
  private held?: { job: Job; generation: number };
  private readonly answers = new WeakMap<Run, Map<string, unknown>>();

  private translator?: Translator;

  constructor(private readonly engine: Engine) {}

  /** The questions that are likely to follow go with the run, so that the engine need not wait for the page to ask them. */
  async run(job: Job, likely: Question[] = []): Promise<Run> {
    const clang = job.source || (ownLevel(job.pipeline) && !isLog(job.text)) ? await this.translate(job) : undefined;
    const translated = Object.assign(job, { clang });
    if (clang && clang.input === undefined) return Object.assign(translated, { trace: failed(job, clang) });
    const answers = new Map<string, unknown>();
    const foresee = ({ method, params }: Question) =>
      this.engine.call(method, params).then(
        (answer) => answers.set(keyOf(method, params), answer),
        // The new run may lack what was asked for.
        (cause) => cause instanceof Refusal || Promise.reject(cause),
      );
    const [trace] = await twice(() => Promise.all([this.load(translated), ...likely.map(foresee)]));
    const run = Object.assign(translated, { trace });
    this.answers.set(run, answers);
    return run;
  }

  /** Ends the run under way. A download of clang goes on for the next, unless the user has given up. */
  stop(givesUp = false) {
    this.engine.stop();
    this.translator?.stop(givesUp);
  }

  /** The same question gives the same object, so views can tell by identity what is new. */
  async ask<M extends Query>(run: Run, method: M, params: Params<M>): Promise<Result<M>> {
    const answers = this.answers.get(run) ?? new Map<string, unknown>();
    this.answers.set(run, answers);
    const key = keyOf(method, params);
    const answer = answers.has(key) ? answers.get(key) : await twice(() => this.query(run, method, params));
    answers.delete(key);
    answers.set(key, answer);
    for (const oldest of [...answers.keys()].slice(0, -keptAnswers)) answers.delete(oldest);
    return answer as Result<M>;
  }

  private async translate(job: Job): Promise<Translation> {
    const { generation } = this.engine;
    const { Translator } = await import("../clang/translator");
    const goOn = () => {
      if (generation !== this.engine.generation) throw new Stopped();
    };
    this.translator ??= new Translator(this.engine);
    return this.translator.translate(job, goOn);
  }

  private load(job: Translated): Promise<Trace> {
    this.held = { job, generation: this.engine.generation };
    const { pipeline, off, ignoreOptnone, target, text, clang } = job;
    if (clang?.isLog) return this.engine.call("run", {}, clang.input);
    const source = job.source && withoutHeaders(job.source);
    return this.engine.call("run", { pipeline, off, ignoreOptnone, target, source }, clang?.input ?? sourceOf(text));
  }

  private async query<M extends Query>(run: Run, method: M, params: Params<M>): Promise<Result<M>> {
    if (run.reading && !run.reading.isHeld) throw new Error("it no longer has the log");
    const isHeld = run.reading || (this.held?.job === run && this.held.generation === this.engine.generation);
    // Both calls are posted at once, so that no other run can come between them.
    const [, answer] = await Promise.all([isHeld || this.load(run), this.engine.call(method, params)]);
    return answer;
  }
}

/** The trace of a job that did not get past clang. */
function failed({ pipeline }: Job, { diagnostics, trouble }: Translation): Trace {
  const { message = "", line, column } = trouble ?? diagnostics.find(({ severity }) => severity === "error") ?? {};
  return { version: 0, llvm: "", pipeline, modules: null, error: { in: "input", message, line, column } };
}

/** No pipeline applies to a log, not even LLVM's own. */
function isLog(text: Text): boolean {
  return /^(?:[;#] )?\*{3} IR /m.test(sourceOf(text));
}

/** A trap may come of what earlier runs left in memory, so a fresh instance gets one more try. */
async function twice<T>(attempt: () => Promise<T>): Promise<T> {
  try {
    return await attempt();
  } catch (cause) {
    if (cause instanceof Trap) return attempt();
    throw cause;
  }
}
