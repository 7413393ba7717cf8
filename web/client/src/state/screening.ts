import { Text } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import { ownLevel } from "../clang/languages";
import { Compiler, type Job, type Query, type Run } from "../engine/compiler";
import { type Engine, Stopped } from "../engine/engine";
import type { Progress } from "../engine/messages";
import { Surveyor } from "../graph/surveyor";
import { LogReading } from "../log/reading";
import type { Entry } from "../pipeline/entries";
import type { LinkState, Params, Ref, Result, Story, Target } from "../protocol";
import { messageOf } from "../ui/format";
import { type Screen, ScreenLoader } from "./screen";
import { Typing } from "./typing";

/** Halt is why the latest job has no result, when that is no fault of the input or the pipeline. */
export type Halt = { kind: "cancelled" } | { kind: "crashed"; message: string };

export const openingView: LinkState = { pipeline: "", chosen: true };

/** Most work ends before anyone could read that it is under way, and to say so would only flicker. */
const longWork = 700;

/** Screening turns a text and a view state into a screen, and keeps the screen up to date. */
export class Screening {
  readonly text = signal(Text.empty);
  /** A log too large for the editor, which is the input in place of the text. */
  readonly logFile = signal<File | undefined>(undefined);
  readonly reading = signal<LogReading | null>(null);
  readonly view = signal(openingView);
  readonly screen = signal<Screen | null>(null);
  /** The run that finished last, whatever its outcome. */
  readonly latest = signal<Run | null>(null);
  readonly halt = signal<Halt | null>(null);
  readonly progress = signal<Progress | null>(null);
  /** Whether the engine is at work for the screen. */
  readonly computing = signal(false);
  /** Whether it has been for long enough to say so. */
  readonly isSlow = signal(false);
  /** Whether the screen is about to change: the engine is at work, or will be when the typing pauses. */
  readonly busy = computed(
    () => this.computing.value || this.typing.isWaiting.value || this.reading.value?.state.value === "reading",
  );
  /** Whether the screen shows an earlier run, because the latest job gave nothing to show. */
  readonly stale = signal(false);
  /** Whether the graph is laid out for the step on screen alone, and not for all steps. */
  readonly isPacked = signal(false);

  private readonly compiler: Compiler;
  protected readonly loader: ScreenLoader;
  protected readonly surveyor: Surveyor;
  /** A list that the user has edited, until the engine has read it and spelled it as LLVM needs. */
  protected readonly listed = signal<Entry[] | null>(null);
  /** It outlasts a run that fails before it has one, so that the choice which caused that can be taken back. */
  protected readonly completedTarget = signal<Target | undefined>(undefined);
  protected shown: Run | null = null;
  protected readonly typing: Typing = new Typing(() => ({ text: this.text.value, usesClang: this.usesClang() }));
  private wantsRun = false;
  private wantsScreen = false;
  private running = false;
  private working?: Promise<void>;

  constructor(private readonly engine: Engine) {
    this.compiler = new Compiler(engine);
    this.surveyor = new Surveyor(this.compiler, this.isPacked);
    this.loader = new ScreenLoader(this.compiler, this.surveyor);
    engine.onProgress = (progress) => {
      this.progress.value = progress;
    };
  }

  /** The story of a value on screen, looked for at each of the steps in turn. */
  follow(value: Ref, steps: number[]): Promise<Story | null> {
    return this.asking(async ({ run, moduleIndex: module }) => {
      for (const step of steps) {
        const story = await this.compiler.ask(run, "follow", { module, value, step });
        if (story) return story;
      }
      return null;
    });
  }

  /** Null if the run has left the screen, or another is under way. */
  ask<M extends Query>(run: Run, method: M, params: Params<M>): Promise<Result<M> | null> {
    return this.asking(async (screen) => (screen.run === run ? this.compiler.ask(run, method, params) : null));
  }

  followLine(line: number): Promise<Story | null> {
    return this.asking(({ run, moduleIndex: module }) =>
      this.compiler.ask(run, "follow", { module, selector: { line } }),
    );
  }

  runNow() {
    this.wantsRun = true;
    if (this.running || this.reading.value) this.compiler.stop();
    if (this.reading.value) this.shown = this.screen.value = this.reading.value = null;
    this.surveyor.stop();
    this.refresh();
    this.typing.stopWaiting();
  }

  cancel() {
    this.typing.stopWaiting();
    this.wantsRun = this.wantsScreen = false;
    // The engine of a large log has what took long to read.
    if (!this.reading.value) this.compiler.stop(true);
    this.surveyor.stop();
    this.giveUp({ kind: "cancelled" });
  }

  /** Resolves when the engine has nothing more to do for the screen. */
  async settled() {
    await this.working;
  }

  private async asking<T>(question: (screen: Screen) => Promise<T | null>): Promise<T | null> {
    const screen = this.screen.value;
    if (!screen || this.running) return null;
    try {
      return await question(screen);
    } catch (cause) {
      this.fail(cause);
      return null;
    }
  }

  protected usesClang(): boolean {
    const { source, pipeline } = this.view.value;
    return Boolean(source ?? ownLevel(pipeline));
  }

  protected refresh() {
    this.wantsScreen = true;
    this.computing.value = true;
    this.working ??= this.work();
  }

  /** One loop does all the work, so a held arrow key skips screens in place of queueing them. */
  private async work() {
    const timer = setTimeout(() => {
      this.isSlow.value = true;
    }, longWork);
    await Promise.resolve();
    while (this.wantsScreen) {
      try {
        const { pipeline, off, ignoreOptnone, target, source } = this.view.value;
        if (this.wantsRun && this.logFile.value) this.readLog(this.logFile.value);
        if (this.wantsRun) await this.run({ text: this.text.value, pipeline, off, ignoreOptnone, target, source });
        if (!this.wantsRun) await this.draw();
      } catch (cause) {
        this.fail(cause);
      }
    }
    this.working = undefined;
    clearTimeout(timer);
    this.computing.value = this.isSlow.value = false;
  }

  private async run(job: Job) {
    this.wantsRun = this.wantsScreen = false;
    this.running = true;
    this.halt.value = null;
    try {
      const likely = this.shown?.pipeline === job.pipeline ? [...this.loader.questions.values()] : [];
      const run = await this.compiler.run(job, likely);
      const { modules, error } = run.trace;
      // A half-typed pipeline runs no pass, and the bare input is less use than the last result.
      const keepsLast = !modules?.length || (error?.in === "pipeline" && this.shown !== null);
      if (!keepsLast) this.shown = run;
      batch(() => {
        if (this.listed.value && !this.wantsRun && run.trace.stages) {
          this.view.value = { ...this.view.value, pipeline: run.trace.pipeline };
          this.listed.value = null;
        }
        this.latest.value = run;
        if (run.trace.target || !error) this.completedTarget.value = run.trace.target;
      });
    } finally {
      this.running = false;
      this.progress.value = null;
    }
  }

  /** The reading goes on beside the loop that draws, so that the steps so far can be explored. */
  private readLog(file: File) {
    this.wantsRun = false;
    this.engine.stop();
    this.shown = this.screen.value = this.latest.value = this.halt.value = null;
    const reading: LogReading = new LogReading(file, this.engine, {
      show: async (trace) => {
        this.shown = this.latest.value = { text: this.text.value, pipeline: "", trace, reading };
        this.refresh();
        await this.settled();
      },
      fail: (cause) => reading === this.reading.value && this.fail(cause),
    });
    this.reading.value = reading;
  }

  private async draw() {
    this.wantsScreen = false;
    const run = this.shown;
    const screen = run && (await this.loader.load(run, this.view.value));
    if (run !== this.shown) return;
    const home = screen?.story?.home;
    if (home !== undefined && !this.view.value.unit) {
      // A link may name only a line or a variable.
      this.view.value = { ...this.view.value, module: home, unit: run?.trace.modules?.[home]?.subject };
      this.wantsScreen = true;
      return;
    }
    batch(() => {
      this.screen.value = screen;
      this.progress.value = null;
      this.stale.value = run !== null && (run !== this.latest.value || this.halt.value !== null);
    });
  }

  private fail(cause: unknown) {
    if (cause instanceof Stopped) return;
    this.giveUp({ kind: "crashed", message: messageOf(cause) });
  }

  private giveUp(halt: Halt) {
    batch(() => {
      this.halt.value = halt;
      this.progress.value = null;
      if (!this.shown) this.screen.value = null;
      this.stale.value = this.shown !== null;
    });
  }
}
