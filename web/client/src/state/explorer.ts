import type { Text } from "@codemirror/state";
import { batch, computed } from "@preact/signals";
import { ownLevel, ownPipeline } from "../clang/languages";
import { sameSource } from "../clang/settings";
import { type Entry, entriesOf, requestOf } from "../pipeline/entries";
import type { LinkState, Target } from "../protocol";
import type { Source } from "../source/protocol";
import { asksForAnother, changedTarget, sameTarget, targetInUse } from "../target/choice";
import { locate } from "./place";
import { openingView, Screening } from "./screening";

/** A move is worth an entry in the browser's history; an adjustment, such as a keystroke, is not. */
export type Gesture = "move" | "adjust";
export type Happening = Gesture | "edit";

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

/** Explorer takes what the user does, and says what becomes of the text and the view state. */
export class Explorer extends Screening {
  /** Whether the input is a compiler's log, to which no pipeline or target applies. */
  readonly isLog = computed(() => {
    const run = this.latest.value ?? this.screen.value?.run;
    return Boolean(this.logFile.value ?? (run?.trace.log && !run.clang));
  });
  /** Whether the screen has the log of LLVM's own passes on the input. Its lines are the log's, and not the input's. */
  readonly showsOwnLog = computed(() => Boolean(this.screen.value?.run.clang?.isLog));
  /** Where the view state points; unlike the screen, it does not wait for the engine. */
  readonly place = computed(() => this.screen.value && locate(this.screen.value.run.trace, this.view.value));
  /** What was picked of the target, and what the input chose for the rest. */
  readonly target = computed(() => targetInUse(this.view.value.target, this.completedTarget.value));
  readonly isComparing = computed(() => this.view.value.view === "compare" && Boolean(this.view.value.compare));
  /** The pipeline as a list; null while its text has an error or has not been read. */
  readonly entries = computed(() => {
    const { pipeline, off } = this.view.value;
    const run = [this.latest.value, this.screen.value?.run].find(
      (each) => each?.trace.stages && (each.pipeline === pipeline || each.trace.pipeline === pipeline),
    );
    return this.listed.value ?? (run?.trace.stages ? entriesOf(run.trace.stages, off) : null);
  });
  readonly listeners = new Set<(happening: Happening) => void>();

  /** Whether the pipeline and the target came with an example, and so are nobody's choice for another text. */
  private isSuggested = false;
  private takeBackLayouts?: () => void;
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
      // Within the batch, so that the engine has its work before the page draws anything.
      this.runAfterEdit();
    });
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

  /** The view state for a link: the pipeline is spelled out once the input has chosen it. */
  linkState(): LinkState {
    const [view, latest] = [this.view.value, this.latest.value];
    const isChoice = !view.pipeline && latest?.text === this.text.value && !latest.pipeline;
    return isChoice ? { ...view, pipeline: latest.trace.pipeline } : view;
  }

  private tell(happening: Happening) {
    for (const listener of this.listeners) listener(happening);
  }

  /** The first key after a pause runs at once, unless that takes clang. Those that follow it wait for the next pause. */
  private runAfterEdit() {
    const isFirst = this.typing.noteKey();
    if (isFirst) this.takeBackLayouts = this.loader.markLayouts();
    if (isFirst && !this.usesClang() && !this.busy.value) this.runNow();
    // What the first key of a word made is no layout to compare with.
    else this.runSoon(isFirst ? undefined : this.takeBackLayouts);
  }

  private runSoon(prepare?: () => void) {
    this.typing.atPause(() => {
      prepare?.();
      this.runNow();
    });
  }
}
