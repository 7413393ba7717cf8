import type { Text } from "@codemirror/state";
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Stopped } from "../engine/engine";
import { sourceOf } from "../engine/text";
import type { LinkState } from "../protocol";
import type { App } from "../state/app";
import { Explorer, type Gesture, type Happening } from "../state/explorer";
import { Keeper } from "../state/keeper";
import { Navigator } from "../state/navigator";
import { stepName } from "../state/place";
import { Workspace } from "../state/workspace";
import { oncePer } from "../ui/once";
import { Examiner, type Finding } from "./finding";
import { both, type Pair } from "./pair";
import type { Focus, Side } from "./protocol";

export const comparisonOf = oncePer((app: App) => new Comparison(app));

/** What is left of a view state when it is one side of a comparison. */
function bare({ compare, text, focus, view, lesson, ...state }: Side): LinkState {
  return state;
}

function originOf({ keeper, workspace }: App) {
  return { draft: keeper.current.value ?? undefined, example: workspace.example.value };
}

/**
 * Comparison runs a second explorer, B, beside the page's own, A. All of B is kept in A's view state,
 * so whatever stores that (the link, the history, the draft) stores B too.
 */
export class Comparison {
  readonly apps: Pair<App>;
  readonly finding = signal<Finding | null>(null);
  /** Why the runs could not be compared, if that is no fault of either. */
  readonly trouble = signal<string | null>(null);
  readonly side = computed(() => this.apps[0].explorer.view.value.compare);
  /** Whether B has no text of its own, and follows A's. */
  readonly isShared = computed(() => this.side.value?.text === undefined);
  readonly busy = computed(() => this.examining.value > 0 || this.apps.some(({ explorer }) => explorer.busy.value));

  private readonly focus = computed(() => this.side.value?.focus);
  private readonly examining = signal(0);
  private readonly examiner: Examiner;
  /** The side as B last was, by which a change from elsewhere, such as Back, is known. */
  private mirrored?: Side;
  private had?: { text: Text; fileName?: string; isExample: boolean };
  private isFollowing = false;
  private turn = 0;

  constructor(app: App) {
    const explorer = new Explorer(app.newEngine());
    // B can open any draft, but its edits go into A's.
    const keeper = new Keeper(explorer, {
      list: () => app.keeper.list(),
      read: (id) => app.keeper.read(id),
      delete: (id) => app.keeper.delete(id),
      write: async () => {},
    });
    const workspace = new Workspace(explorer, keeper, app.newEngine(), app.description);
    this.apps = [app, { ...app, explorer, keeper, workspace, go: new Navigator(explorer) }];
    this.examiner = new Examiner([app.explorer, explorer]);
    explorer.listeners.add((happening) => this.isFollowing || this.mirror(happening));
    workspace.onOpened = () => this.opened();
  }

  /** Keeps B and the finding up to date until what it returns is called. */
  watch(): () => void {
    const [a, b] = both((side) => this.apps[side].explorer);
    const effects = [
      effect(() => {
        const [side, text] = [this.side.value, a.text.value];
        if (side) untracked(() => (side === this.mirrored ? this.follow(text) : this.restore(side)));
      }),
      // A link spells out the pipeline that B's input has chosen.
      effect(() => {
        if (b.latest.value && !b.view.peek().pipeline) untracked(() => this.mirror("adjust"));
      }),
      effect(() => {
        const [first, second, focus] = [a.screen.value, b.screen.value, this.focus.value];
        if (!a.computing.value && !b.computing.value)
          untracked(() => void this.examine(first && second ? [first, second] : null, focus ?? {}));
      }),
    ];
    return () => {
      for (const dispose of effects) dispose();
    };
  }

  look(change: Focus, gesture: Gesture = "move") {
    if (this.side.value) this.store({ ...this.side.value, focus: { ...this.focus.value, ...change } }, gesture);
  }

  goToRow(index: number, more: Focus = {}) {
    const { rows, readers } = this.finding.value ?? {};
    const reached = rows?.[index]?.reached;
    if (!reached || !readers) return;
    const steps = readers.flatMap(({ module }, side) => stepName(module, reached[side] ?? 0) ?? []);
    this.look({ steps, view: "code", ...more });
  }

  setShared(isShared: boolean) {
    const side = this.side.value;
    if (!side) return;
    if (isShared) this.setAside();
    const compare = { ...side, text: isShared ? undefined : sourceOf(this.apps[0].explorer.text.value) };
    if (!isShared) this.restore(compare);
    this.store(compare, "move");
  }

  swap() {
    const [a, b] = this.apps;
    const { focus: { steps, layouts, ...focus } = {}, text } = this.side.value ?? {};
    const compare = {
      ...bare(a.explorer.linkState()),
      text: text === undefined ? undefined : sourceOf(a.explorer.text.value),
      focus: { ...focus, steps: steps?.toReversed(), layouts: layouts?.toReversed() },
    };
    const [first, second] = both((side) => originOf(this.apps[side]));
    const view = { ...bare(b.explorer.linkState()), view: "compare", compare };
    const [textA, textB] = both((side) => sourceOf(this.apps[side].explorer.text.value));
    this.mirrored = compare;
    batch(() => {
      // The draft stays the page's own, and takes the name that B had.
      a.workspace.show(textB, view, {
        ...second,
        draft: first.draft && { ...first.draft, fileName: second.draft?.fileName },
      });
      b.workspace.show(textA, bare(compare), first);
    });
    if (first.draft) a.keeper.keep();
    this.note();
    this.tell("move");
  }

  /** Ends the comparison. */
  close() {
    this.setAside();
    this.apps[0].explorer.look({ compare: undefined, view: undefined });
    this.mirrored = undefined;
    this.finding.value = null;
  }

  private restore(side: Side) {
    const [a, b] = this.apps;
    const isSameText = side.text !== undefined && side.text === this.mirrored?.text;
    this.mirrored = side;
    if (isSameText) return b.explorer.open(b.explorer.text.value, bare(side));
    const first = sourceOf(a.explorer.text.value);
    // A copy of A is called as A is.
    b.workspace.show(side.text ?? first, bare(side), (side.text ?? first) === first ? originOf(a) : {});
    this.note();
  }

  private follow(text: Text) {
    const [a, b] = both((side) => this.apps[side].explorer);
    if (!this.isShared.value || text.eq(b.text.value)) return;
    const { source } = a.view.value;
    const { level, flags } = b.view.value.source ?? source ?? {};
    this.isFollowing = true;
    b.view.value = { ...b.view.value, source: source && { ...source, level, flags } };
    b.edit(text, { replacesAll: false, moveLine: () => undefined });
    this.isFollowing = false;
    this.mirror("adjust");
  }

  private opened() {
    const { explorer, workspace } = this.apps[1];
    const log = explorer.logFile.value;
    if (log) {
      workspace.closeLog();
      const message = "A log of over 1 MiB cannot be compared. Share makes a short one of the step on screen.";
      workspace.alert.value = { severity: "error", title: `${log.name} was not opened`, message };
      return;
    }
    if (!this.had?.text.eq(explorer.text.value)) this.setAside();
    // An example is no text of the user's, so it needs no draft.
    this.mirror(workspace.example.value ? "move" : "edit", true);
    this.tell("move");
  }

  private mirror(happening: Happening, hasNewText = happening === "edit") {
    const { explorer } = this.apps[1];
    const side = this.side.value;
    if (!side) return;
    const text = hasNewText ? sourceOf(explorer.text.value) : side.text;
    if (hasNewText) this.note();
    this.store({ ...bare(explorer.linkState()), text, focus: side.focus }, happening);
  }

  private store(compare: Side, happening: Happening) {
    const { view } = this.apps[0].explorer;
    this.mirrored = compare;
    view.value = { ...view.value, compare };
    this.tell(happening);
  }

  private tell(happening: Happening) {
    for (const listener of this.apps[0].explorer.listeners) listener(happening);
  }

  private note() {
    const { explorer, keeper, workspace } = this.apps[1];
    this.had = {
      text: explorer.text.value,
      fileName: keeper.current.value?.fileName,
      isExample: Boolean(workspace.example.value),
    };
  }

  /** A text that B gives up becomes a draft of its own, unless it can be had elsewhere. */
  private setAside() {
    const { had, mirrored } = this;
    const [{ explorer, keeper }] = this.apps;
    if (!had || had.isExample || mirrored?.text === undefined || had.text.eq(explorer.text.value)) return;
    if (had.text.length > 0) void keeper.setAside(had.text, bare(mirrored), had.fileName);
  }

  private async examine(screens: Parameters<Examiner["examine"]>[0] | null, focus: Focus) {
    const turn = ++this.turn;
    this.examining.value++;
    try {
      const finding = screens && (await this.examiner.examine(screens, focus));
      if (turn === this.turn) [this.finding.value, this.trouble.value] = [finding, null];
    } catch (cause) {
      if (turn === this.turn && !(cause instanceof Stopped)) this.trouble.value = String(cause);
    } finally {
      this.examining.value--;
    }
  }
}
