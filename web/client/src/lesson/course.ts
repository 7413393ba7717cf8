import { signal } from "@preact/signals";
import { Refusal } from "../engine/engine";
import { sourceOf } from "../engine/text";
import type { LessonState, LinkState } from "../protocol";
import { isInputFolded, isPresenting } from "../shell/layout";
import type { App } from "../state/app";
import { decode } from "../state/files";
import { stepName } from "../state/place";
import { oncePer } from "../ui/once";
import { attemptOn } from "./attempt";
import { audit } from "./audit";
import { Bench, blame } from "./bench";
import { judge, type Objection, solved } from "./judge";
import { describeMistakes, type LessonStep, quoted, type Scene, type Task } from "./model";
import { progressIn, stepsDone } from "./progress";
import { largestLesson } from "./read";
import { type Book, bookOf } from "./shelf";
import { jobView, stage } from "./stage";

export const courseOf = oncePer((app: App) => new Course(app));

/** Course drives the explorer through a lesson. Which step is open is part of the explorer's view, and so of its address. */
export class Course {
  readonly bench: Bench;
  /** The scene that was last put on screen, and what of it could not be; a new object each time. */
  readonly staged = signal<{ step: LessonStep; scene: Scene; trouble?: string } | null>(null);
  private showEarlier?: () => void;
  private hasFoldedInput = false;

  constructor(private readonly app: App) {
    this.bench = new Bench(app.newEngine(), app.description);
    // Once the lesson is left in another way, the earlier text may be edited, and this copy of it must not come back.
    app.explorer.view.subscribe(({ lesson }) => {
      if (lesson) return;
      this.showEarlier = undefined;
      this.foldInput(false);
    });
  }

  /** Opens a file, or what a link names. */
  open(lesson: File | LessonState): Promise<void> {
    return lesson instanceof File ? this.openFile(lesson) : this.enter(lesson);
  }

  private async enter(state: LessonState) {
    const book = bookOf(state);
    if (typeof book === "string") throw new Refusal(state.name ? book : `Its lesson has mistakes.\n${book}`);
    const step = book.steps.find(({ slug }) => slug === state.step);
    await this.show(book, step ?? book.steps[0]);
    if (step || !state.step) return;
    const message = "The lesson may have changed since the link was made. This is its first step.";
    this.app.workspace.alert.value = { severity: "notice", title: `There is no step ${quoted(state.step)}`, message };
  }

  private async openFile(file: File) {
    const { workspace } = this.app;
    const tell = (title: string, message: string) => {
      workspace.alert.value = { severity: "error", title: `${file.name} ${title}`, message };
    };
    if (file.size > largestLesson)
      return tell("was not opened", `A lesson can have at most ${largestLesson >> 10} KiB.`);
    const text = decode(new Uint8Array(await file.arrayBuffer()));
    if (text === undefined) return tell("was not opened", "It is not UTF-8 text. Save it as UTF-8 and open it again.");
    const book = bookOf({ text });
    if (typeof book === "string") return tell("was not opened as a lesson", `\n${book}`);
    await this.resume(book);
    const mistakes = await audit(this.bench, book);
    const isOpen = this.app.explorer.view.value.lesson?.text === text;
    if (mistakes.length > 0 && isOpen) tell("has mistakes", `\n${describeMistakes(mistakes)}`);
  }

  /** Goes on where the reader left off, unless the lesson is finished. */
  resume(book: Book) {
    const isFinished = stepsDone(book.key, book) === book.steps.length && book.source.name;
    const latest = isFinished ? undefined : book.steps.find(({ slug }) => slug === progressIn(book.key).latest);
    return this.goTo(book, latest ?? book.steps[0]);
  }

  /** A task that was begun is shown as it was left. */
  async goTo(book: Book, step: LessonStep | undefined) {
    const drafts = step?.exercise?.kind === "task" ? await this.app.keeper.list() : [];
    const begun = drafts.find(({ view: { lesson } }) => {
      return lesson?.step === step?.slug && lesson?.name === book.source.name && lesson?.text === book.source.text;
    });
    if (!begun || !step) return this.present(book, step);
    this.markEarlier();
    await this.app.workspace.openDraft(begun.id);
    this.arrange(step, step.scene);
  }

  /** Shows a step's scene, or another that belongs to the step. */
  async present(book: Book, step: LessonStep | undefined, scene = step?.scene) {
    if (await this.show(book, step, scene)) this.app.workspace.onOpened?.();
  }

  async check(step: LessonStep, task: Task): Promise<Objection | undefined> {
    const { explorer } = this.app;
    const attempt = await attemptOn(this.bench, task, step.scene, sourceOf(explorer.text.value), explorer.view.value);
    if ("finding" in attempt) return attempt;
    const objection = await judge(this.bench, task, step.scene, attempt);
    // The reader's passes are not the step's, so the view turns to what they did in all.
    const module = explorer.place.value?.module;
    if (module && task.edits.includes("pipeline") && step.scene.pass?.pass === "end") {
      const from = module.steps.length > 2 ? stepName(module, 0) : undefined;
      explorer.look({ step: stepName(module, module.steps.length - 1), from }, "adjust");
    }
    return objection;
  }

  async applySolution(book: Book, step: LessonStep, task: Task) {
    const scene = await solved(this.bench, task, step.scene);
    if (scene) await this.present(book, step, { ...scene, select: task.changes?.select });
  }

  /** Brings back the reader's own input, if a lesson took its place. */
  close() {
    const { showEarlier } = this;
    this.showEarlier = undefined;
    if (showEarlier) showEarlier();
    else this.app.explorer.look({ lesson: undefined });
  }

  private async show(book: Book, step: LessonStep | undefined, scene = step?.scene): Promise<boolean> {
    if (!step || !scene) return false;
    const { bench, app } = this;
    let trouble: string | undefined;
    const prepare = async () => {
      const view: LinkState = await stage(bench, scene).catch((cause) => {
        trouble = describeMistakes([blame(cause, scene, step.line)]);
        return jobView(bench, scene);
      });
      return {
        source: await bench.source(scene).catch(() => ""),
        view: { ...view, lesson: { ...book.source, step: step.slug } },
        example: bench.exampleOf(scene),
        laterVersion: scene !== step.scene,
      };
    };
    this.markEarlier();
    if (!(await app.workspace.showWhenReady(prepare()))) return false;
    this.arrange(step, scene, trouble);
    return true;
  }

  private markEarlier() {
    const { explorer, workspace } = this.app;
    if (explorer.view.value.lesson) return;
    const isOwn = !workspace.example.value && (explorer.text.value.length > 0 || explorer.logFile.value);
    this.showEarlier = isOwn ? workspace.bookmark() : undefined;
  }

  /** An input that the reader folded is left so. */
  private foldInput(folds: boolean) {
    if (folds || this.hasFoldedInput) isInputFolded.value = folds;
    this.hasFoldedInput = folds;
  }

  private arrange(step: LessonStep, scene: Scene, trouble?: string) {
    const isForTyping = step.exercise?.kind === "task" && step.exercise.edits.includes("input");
    // Large type leaves no room for three columns.
    this.foldInput(isPresenting.value && !isForTyping);
    if (isForTyping) isInputFolded.value = false;
    const isPacked = scene.style === "packed";
    if (isPacked !== this.app.explorer.isPacked.value) this.app.explorer.setPacked(isPacked);
    this.app.go.half.value = "result";
    this.staged.value = { step, scene, trouble };
  }
}
