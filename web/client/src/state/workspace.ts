import { computed, signal } from "@preact/signals";
import { clangVersion, isHeaderFile } from "../clang/languages";
import { sourceOfFile, withHeaders } from "../clang/settings";
import { type Engine, Refusal } from "../engine/engine";
import { sourceOf, textOf } from "../engine/text";
import { isLargeLog } from "../log/sniff";
import type { Description, Diagnostic, Example, LessonState, LinkState } from "../protocol";
import type { Source } from "../source/protocol";
import { sameTarget } from "../target/choice";
import { sentence } from "../ui/format";
import { type Alert, otherClang, otherVersion } from "./alerts";
import type { Draft } from "./drafts";
import type { Explorer } from "./explorer";
import { decode, isSPIRV, isWorkspaceFile, readHeaders, tooLarge } from "./files";
import type { Keeper } from "./keeper";
import { openingView } from "./screening";
import { titleOf } from "./title";

/** Workspace decides which text the explorer has: an example, a file, a draft or a link's. */
export class Workspace {
  readonly alert = signal<Alert | null>(null);
  /** Why the link in the address bar cannot be opened. While this is set, nothing else is shown. */
  readonly brokenLink = signal<string | null>(null);
  readonly example = computed(() => (this.keeper.current.value ? undefined : this.openedExample.value));
  readonly title = computed(
    () =>
      this.explorer.logFile.value?.name ??
      this.keeper.current.value?.title ??
      this.example.value?.title ??
      this.explorer.view.value.source?.name ??
      titleOf(this.explorer.text.value),
  );
  /** Called when the user has opened something; not when history has. */
  onOpened?: () => void;
  openLesson?: (lesson: File | LessonState) => Promise<void>;

  private readonly openedExample = signal<Example | undefined>(undefined);
  /** Counts requests to open something, so that a slow one cannot replace a later one. */
  private turn = 0;
  /** The large logs of this visit by name, for Back and Forward. A File is only a handle. */
  private readonly logs = new Map<string, File>();
  private showBeforeLog?: () => void;

  constructor(
    private readonly explorer: Explorer,
    private readonly keeper: Keeper,
    /** An engine of its own, so that none of this waits for a long run. */
    private readonly desk: Engine,
    private readonly description: Description,
  ) {}

  /** What a visit with no link shows: the latest draft, or else the first example. */
  async openHome() {
    const [latest] = await this.keeper.list();
    const stored = latest && (await this.keeper.read(latest.id));
    const [first] = this.description.examples;
    // Another tab may be editing that draft, so edits here begin a new one.
    if (stored) this.show(stored.text, stored.draft.view);
    else if (first) await this.loadExample(first);
  }

  openBlank() {
    this.turn++;
    this.show("", this.explorer.freshView());
    this.onOpened?.();
  }

  async openExample(example: Example) {
    if (await this.loadExample(example)) this.onOpened?.();
  }

  async openDraft(id: string) {
    if (await this.restoreDraft(id)) this.onOpened?.();
  }

  /** Headers go with the file that is none, or else with the source on screen. */
  async openFiles(files: File[]) {
    const [main, ...extra] = files.filter(({ name }) => !isHeaderFile(name));
    if (!main && this.explorer.view.value.source) return this.addHeaders(files);
    const first = main ?? files[0];
    if (!first) return;
    const headers = files.filter((file) => file !== first && isHeaderFile(file.name));
    await this.openFile(first, headers);
    if (extra.length > 0 && !this.alert.value)
      this.alert.value = {
        severity: "notice",
        title: `Only ${first.name} was opened.`,
        message: "an input is one file",
      };
  }

  async addHeaders(files: File[]) {
    const turn = ++this.turn;
    const headers = await readHeaders(files, this.description);
    const { source } = this.explorer.view.value;
    if (turn !== this.turn || !source) return;
    if (!Array.isArray(headers)) this.alert.value = headers;
    else if (headers.length > 0) this.explorer.setSource(withHeaders(source, headers));
  }

  /** Shows a program that the page has, as it does an example: it becomes a draft when it is edited. */
  openSource(text: string, source: Source) {
    this.turn++;
    this.show(text, { ...this.explorer.freshView(), source });
    this.onOpened?.();
  }

  async openFile(file: File, headerFiles: File[] = []) {
    const turn = ++this.turn;
    const refuse = (why: Diagnostic) => {
      this.alert.value = { ...why, line: undefined, title: `${file.name} was not opened`, severity: "error" };
    };
    const { inputBytes, logBytes } = this.description;
    try {
      if (/\.(md|markdown)$/i.test(file.name)) return await this.openLesson?.(file);
      const isLog = await isLargeLog(file, inputBytes);
      if (turn !== this.turn) return;
      if (await isWorkspaceFile(file, inputBytes)) return await this.openWorkspaceFile(file, turn);
      if (file.size > (isLog ? logBytes : inputBytes)) return refuse(tooLarge(file, isLog, this.description));
      if (isLog) {
        this.showLog(file, openingView);
        return this.onOpened?.();
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const source = isSPIRV(bytes) ? await this.desk.call("spirv-text", undefined, bytes) : decode(bytes);
      if (source === undefined) return refuse(await this.whatIs(bytes));
      const twin = await this.draftOfFile(file.name, source);
      const headers = await readHeaders(headerFiles, this.description);
      if (turn !== this.turn) return;
      if (!Array.isArray(headers)) {
        this.alert.value = headers;
        return;
      }
      // A file opened again was most likely compiled again, so the view stays and layouts are compared.
      const { value: view } = this.explorer.view;
      const again = this.keeper.current.value?.fileName === file.name;
      const kept = { ...view, pipeline: view.chosen ? "" : view.pipeline };
      const earlier = (again ? view : twin?.view)?.source;
      const program = sourceOfFile(file.name, headers, earlier) ?? earlier;
      const next = { ...(again ? kept : this.explorer.freshView()), source: program };
      this.show(source, next, { draft: resumable(twin, next), laterVersion: true });
      this.keeper.keep(file.name);
      this.onOpened?.();
    } catch (cause) {
      refuse({ message: cause instanceof Refusal ? sentence(cause.message) : String(cause) });
    }
  }

  /** Opens a text that the page has made as a new draft. */
  openText(source: string, fileName: string) {
    this.turn++;
    this.show(source, this.explorer.freshView());
    this.keeper.keep(fileName);
    this.onOpened?.();
  }

  /** Shows what takes time to prepare, and reports whether it did: something else may be opened meanwhile. */
  async showWhenReady(coming: Promise<{ source: string; view: LinkState; example?: Example; laterVersion?: boolean }>) {
    const turn = ++this.turn;
    const { source, view, ...from } = await coming;
    if (turn === this.turn) this.show(source, view, from);
    return turn === this.turn;
  }

  /** Gives what opens again all that is open now. */
  bookmark(): () => void {
    const { explorer, keeper } = this;
    const [text, view, logFile] = [explorer.text.value, explorer.view.value, explorer.logFile.value];
    const from = { draft: keeper.current.value ?? undefined, example: this.openedExample.value, logFile };
    return () => {
      this.turn++;
      this.show(sourceOf(text), view, from);
      this.onOpened?.();
    };
  }

  closeLog() {
    this.showBeforeLog?.();
  }

  /** A page cannot open a file by itself, so after a reload it can only say which it was. */
  async restoreLog(name: string, view = openingView) {
    this.turn++;
    const file = this.logs.get(name);
    if (file) return this.showLog(file, view);
    await this.openHome();
    const message = "A large log is not stored in the browser. Open its file again.";
    this.alert.value = { severity: "notice", title: `${name} is no longer open`, message };
  }

  async restoreDraft(id: string, view?: LinkState): Promise<boolean> {
    const turn = ++this.turn;
    const stored = await this.keeper.read(id);
    if (!stored || turn !== this.turn) return false;
    this.show(stored.text, view ?? stored.draft.view, { draft: stored.draft });
    return true;
  }

  /** Opens a link. Edits go on in the draft that it was made from only if that still has the link's text. */
  async restoreLink(fragment: string, draftId?: string) {
    const turn = ++this.turn;
    try {
      const [, name, step] = /^lesson\/([^/]*)\/?(.*)/.exec(fragment) ?? [];
      if (name !== undefined) return await this.openLesson?.({ name, step });
      const link = await this.desk.call("open-link", undefined, fragment);
      const stored = draftId ? await this.keeper.read(draftId) : undefined;
      if (turn !== this.turn) return;
      if (link.state.lesson && !link.state.lesson.step) return await this.openLesson?.(link.state.lesson);
      const example = this.description.examples.find((each) => each.name === link.example?.name);
      const draft = stored?.text === link.source ? resumable(stored.draft, link.state) : undefined;
      this.show(link.source, link.state, { draft, example });
      if (link.llvm !== this.description.llvm) this.alert.value = otherVersion(link.llvm, this.description.llvm);
    } catch (cause) {
      if (turn !== this.turn) return;
      this.brokenLink.value = cause instanceof Refusal ? cause.message : `the engine stopped: ${cause}`;
    }
  }

  /** The fragment of a link, by default to what is on screen. */
  link(state = this.explorer.linkState(), source = sourceOf(this.explorer.text.value)): Promise<string> {
    return this.desk.call("link", state, source);
  }

  show(
    source: string,
    view: LinkState,
    from: { draft?: Draft; example?: Example; laterVersion?: boolean; logFile?: File } = {},
  ) {
    this.keeper.turnTo(from.draft ?? null);
    this.openedExample.value = from.example;
    this.alert.value = this.brokenLink.value = null;
    const made = view.source?.clang;
    if (made && made !== clangVersion) this.alert.value = otherClang(made);
    const current = view.source ? { ...view, source: { ...view.source, clang: clangVersion } } : view;
    this.explorer.open(textOf(source), current, {
      laterVersion: from.laterVersion,
      logFile: from.logFile,
      suggested: from.example && isAsSuggested(view, from.example),
    });
  }

  private async openWorkspaceFile(file: File, turn: number) {
    const link = await this.desk.call("open-link", undefined, await file.text());
    const twin = await this.draftOfFile(file.name, link.source);
    if (turn !== this.turn) return;
    if (link.state.lesson && !link.state.lesson.step) {
      await this.openLesson?.(link.state.lesson);
      return this.onOpened?.();
    }
    this.show(link.source, link.state, { draft: resumable(twin, link.state) });
    this.keeper.keep(file.name);
    if (link.llvm !== this.description.llvm) this.alert.value = otherVersion(link.llvm, this.description.llvm, "file");
    this.onOpened?.();
  }

  private async loadExample(example: Example): Promise<boolean> {
    const turn = ++this.turn;
    const source = await this.desk.call("example", { name: example.name, revision: example.revision });
    if (turn !== this.turn) return false;
    const { pipeline, target } = example;
    this.show(
      source,
      { ...this.explorer.freshView(), ...(pipeline && { pipeline, chosen: undefined }), target },
      { example },
    );
    return true;
  }

  private showLog(logFile: File, view: LinkState) {
    if (!this.explorer.logFile.value) this.showBeforeLog = this.bookmark();
    this.logs.set(logFile.name, logFile);
    this.show("", view, { logFile });
  }

  private async draftOfFile(fileName: string, source: string): Promise<Draft | undefined> {
    const latest = (await this.keeper.list()).find((draft) => draft.fileName === fileName);
    return latest && (await this.keeper.read(latest.id))?.text === source ? latest : undefined;
  }

  /** The engine knows bitcode, UTF-16 and the like, and what to do about each. */
  private async whatIs(bytes: Uint8Array): Promise<Diagnostic> {
    const { error } = await this.desk.call("run", {}, bytes);
    return error ?? { message: "It is not UTF-8 text.", hint: "Save it as UTF-8 and open it again." };
  }
}

/** A draft does not go on with a view that would take the place of the second text which it compares. */
function resumable(draft: Draft | undefined, view: LinkState): Draft | undefined {
  const second = draft?.view.compare?.text;
  return second === undefined || second === view.compare?.text ? draft : undefined;
}

function isAsSuggested(view: LinkState, { pipeline, target }: Example): boolean {
  return (pipeline ? pipeline === view.pipeline : Boolean(view.chosen)) && sameTarget(target, view.target);
}
