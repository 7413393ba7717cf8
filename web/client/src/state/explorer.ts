import { Text } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import { ownLevel, ownPipeline } from "../clang/languages";
import { sameSource } from "../clang/settings";
import { Compiler, type Job, type Query, type Run } from "../engine/compiler";
import { type Engine, Stopped } from "../engine/engine";
import type { Progress } from "../engine/messages";
import { Surveyor } from "../graph/surveyor";
import { LogReading } from "../log/reading";
import { type Entry, entriesOf, requestOf } from "../pipeline/entries";
import type { LinkState, Params, Ref, Result, Story, Target } from "../protocol";
import type { Source } from "../source/protocol";
import { asksForAnother, changedTarget, sameTarget, targetInUse } from "../target/choice";
import { locate } from "./place";
import { type Screen, ScreenLoader } from "./screen";
import { Typing } from "./typing";

/** A move is worth an entry in the browser's history; an adjustment, such as a keystroke, is not. */
export type Gesture = "move" | "adjust";
export type Happening = Gesture | "edit";

/** Halt is why the latest job has no result, when that is no fault of the input or the pipeline. */
export type Halt = { kind: "cancelled" } | { kind: "crashed"; message: string };

export interface Edit {
  /** Whether nothing is left of the text before, as when another is pasted over it. */
  replacesAll: boolean;
  /** Where a line of the text before is now. */
  moveLine(line: number): number | undefined;
}

interface Opening {
  /** Whether it is a later version of the last input, so that their layouts are compared. */
  laterVersion?: boolean;
  suggested?: boolean;
  logFile?: File;
}

export const openingView: LinkState = { pipeline: "", chosen: true };

/** Explorer turns a text and a view state into a screen, and keeps the screen up to date. */
export class Explorer {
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
  /** Whether the screen is about to change: the engine is at work, or will be when the typing pauses. */
  readonly busy = computed(
    () => this.computing.value || this.typing.isWaiting.value || this.reading.value?.state.value === "reading",
  );
  /** Whether the input is a compiler's log, to which no pipeline or target applies. */
  readonly isLog = computed(() => {
    const run = this.latest.value ?? this.screen.value?.run;
    return Boolean(this.logFile.value ?? (run?.trace.log && !run.clang));
  });
  /** Whether the screen has the log of LLVM's own passes on the input. Its lines are the log's, and not the input's. */
  readonly showsOwnLog = computed(() => Boolean(this.screen.value?.run.clang?.isLog));
  /** Whether the screen shows an earlier run, because the latest job gave nothing to show. */
  readonly stale = signal(false);
  /** Where the view state points; unlike the screen, it does not wait for the engine. */
  readonly place = computed(() => this.screen.value && locate(this.screen.value.run.trace, this.view.value));
  /** What was picked of the target, and what the input chose for the rest. */
  readonly target = computed(() => targetInUse(this.view.value.target, this.completedTarget.value));
  readonly isComparing = computed(() => this.view.value.view === "compare" && Boolean(this.view.value.compare));
  /** Whether the graph is laid out for the step on screen alone, and not for all steps. */
  readonly isPacked = signal(false);
  /** The pipeline as a list; null while its text has an error or has not been read. */
  readonly entries = computed(() => {
    const { pipeline, off } = this.view.value;
    const run = [this.latest.value, this.screen.value?.run].find(
      (each) => each?.trace.stages && (each.pipeline === pipeline || each.trace.pipeline === pipeline),
    );
    return this.listed.value ?? (run?.trace.stages ? entriesOf(run.trace.stages, off) : null);
  });
  readonly listeners = new Set<(happening: Happening) => void>();

  private readonly compiler: Compiler;
  private readonly loader: ScreenLoader;
  private readonly surveyor: Surveyor;
  /** A list that the user has edited, until the engine has read it and spelled it as LLVM needs. */
  private readonly listed = signal<Entry[] | null>(null);
  /** It outlasts a run that fails before it has one, so that the choice which caused that can be taken back. */
  private readonly completedTarget = signal<Target | undefined>(undefined);
  private shown: Run | null = null;
  private readonly typing: Typing = new Typing(() => {
    const { source, pipeline } = this.view.value;
    return { text: this.text.value, usesClang: Boolean(source ?? ownLevel(pipeline)) };
  });
  /** Whether the pipeline and the target came with an example, and so are nobody's choice for another text. */
  private isSuggested = false;
  private takeBackLayouts?: () => void;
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

  /** Shows another input. */
  open(text: Text, view: LinkState, { laterVersion, suggested = false, logFile }: Opening = {}) {
    this.isSuggested = suggested;
    const latest = this.latest.value;
    const sameText = logFile === this.logFile.value && text.eq(this.text.value);
    const sameRun =
      sameText &&
      (logFile || !this.busy.value) &&
      !this.halt.value &&
      !view.ignoreOptnone === !latest?.ignoreOptnone &&
      sameTarget(view.target, latest?.target) &&
      sameSource(view.source, latest?.source) &&
      !latest?.clang?.trouble &&
      String(view.off ?? []) === String(latest?.off ?? []) &&
      (view.pipeline === latest?.pipeline || view.pipeline === latest?.trace.pipeline);
    batch(() => {
      if (!sameText) this.text.value = text;
      this.logFile.value = logFile;
      this.view.value = view;
      this.listed.value = null;
    });
    if (sameRun) return this.refresh();
    if (!sameText) this.completedTarget.value = undefined;
    if (!laterVersion && !sameText) this.loader.forgetLayouts();
    this.shown = this.latest.value = null;
    this.runNow();
  }

  /** The view state that another input begins with. While two runs are compared, it replaces only the first. */
  freshView(): LinkState {
    const { view, compare } = this.view.value;
    return this.isComparing.value ? { ...openingView, view, compare } : openingView;
  }

  /** Takes the text after an edit. */
  edit(text: Text, { replacesAll, moveLine }: Edit) {
    const { pipeline, selection, ...view } = this.view.value;
    const chosen = view.chosen || (replacesAll && this.isSuggested);
    const dropsTarget = replacesAll && (this.isSuggested || asksForAnother(text, this.target.value?.triple));
    const line = selection?.line && !replacesAll ? moveLine(selection.line) : undefined;
    batch(() => {
      this.text.value = text;
      this.view.value = {
        ...view,
        ...(replacesAll && view.source && { module: undefined, unit: undefined }),
        chosen,
        pipeline: chosen ? "" : pipeline,
        off: chosen ? undefined : view.off,
        target: dropsTarget ? undefined : view.target,
        selection: line ? { line } : selection?.line ? undefined : selection,
      };
    });
    this.runAfterEdit();
    this.tell("edit");
  }

  /** An empty pipeline hands the choice back to the input. */
  setPipeline(pipeline: string, gesture: Gesture, off?: number[]) {
    const chosen = pipeline.trim() === "";
    this.isSuggested = false;
    this.listed.value = null;
    const { source: earlier } = this.view.value;
    const level = ownLevel(pipeline);
    const source = earlier && level ? { ...earlier, level: level === "O2" ? undefined : level } : earlier;
    this.view.value = { ...this.view.value, pipeline: chosen ? "" : pipeline, chosen, off, source };
    if (gesture === "move") this.runNow();
    else this.runSoon();
    this.tell(gesture);
  }

  setEntries(entries: Entry[]) {
    const { pipeline, off } = requestOf(entries);
    batch(() => {
      this.setPipeline(pipeline, "move", off);
      this.listed.value = entries;
    });
  }

  setPacked(isPacked: boolean) {
    this.isPacked.value = isPacked;
    this.refresh();
  }

  setIgnoreOptnone(ignoreOptnone: boolean) {
    this.view.value = { ...this.view.value, ignoreOptnone };
    this.runNow();
    this.tell("move");
  }

  /**
   * Changes part of the target; null leaves it all to the input. Flags are replaced as a whole.
   * Another triple or level has another pipeline, so that is chosen again.
   */
  setTarget(change: Target | null, gesture: Gesture = "move") {
    const view = this.view.value;
    const target = change ? changedTarget(view.target, change, this.target.value?.triple) : undefined;
    const keepsPipeline =
      !view.chosen && target?.triple === view.target?.triple && target?.level === view.target?.level;
    batch(() => {
      this.view.value = { ...view, target };
      this.setPipeline(keepsPipeline ? view.pipeline : "", gesture, keepsPipeline ? view.off : undefined);
    });
  }

  /** Says how clang compiles the text; undefined makes it IR. Another language has its own pipeline and target. */
  setSource(source: Source | undefined, gesture: Gesture = "move") {
    const view = this.view.value;
    const isSameLanguage = source?.language === view.source?.language;
    const kept = isSameLanguage ? view : { ...this.freshView(), compare: view.compare };
    const pipeline = ownLevel(view.pipeline) ? ownPipeline(source?.level ?? "O2") : kept.chosen ? "" : kept.pipeline;
    batch(() => {
      if (!isSameLanguage) this.completedTarget.value = undefined;
      this.view.value = { ...kept, source };
      this.setPipeline(pipeline, gesture, kept.off);
    });
  }

  look(change: Partial<LinkState>, gesture: Gesture = "move") {
    // From the first move on, a program stays at its coroutine, even if an edit makes another the largest.
    const place = this.screen.value?.run === this.shown ? this.place.value : null;
    const pinned = place?.module.subject && { module: place.moduleIndex, unit: place.unit.name };
    this.view.value = { ...this.view.value, ...pinned, ...change };
    // Another view or function need not wait for a tangled graph to be laid out.
    if (change.view || change.unit) this.surveyor.stop();
    this.refresh();
    this.tell(gesture);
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

  /** The view state for a link: the pipeline is spelled out once the input has chosen it. */
  linkState(): LinkState {
    const [view, latest] = [this.view.value, this.latest.value];
    const isChoice = !view.pipeline && latest?.text === this.text.value && !latest.pipeline;
    return isChoice ? { ...view, pipeline: latest.trace.pipeline } : view;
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

  private tell(happening: Happening) {
    for (const listener of this.listeners) listener(happening);
  }

  /** The first key after a pause runs at once, if runs are cheap. Those that follow it wait for the next pause. */
  private runAfterEdit() {
    const isFirst = this.typing.noteKey();
    if (isFirst) this.takeBackLayouts = this.loader.markLayouts();
    if (isFirst && this.typing.isRunCheap() && !this.busy.value) this.runNow();
    // What the first key of a word made is no layout to compare with.
    else this.runSoon(isFirst ? undefined : this.takeBackLayouts);
  }

  private runSoon(prepare?: () => void) {
    this.typing.atPause(() => {
      prepare?.();
      this.runNow();
    });
  }

  private refresh() {
    this.wantsScreen = true;
    this.computing.value = true;
    this.working ??= this.work();
  }

  /** One loop does all the work, so a held arrow key skips screens in place of queueing them. */
  private async work() {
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
    this.computing.value = false;
  }

  private async run(job: Job) {
    this.wantsRun = this.wantsScreen = false;
    this.running = true;
    this.halt.value = null;
    try {
      const run = await this.compiler.run(job);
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
    this.giveUp({ kind: "crashed", message: cause instanceof Error ? cause.message : String(cause) });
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
