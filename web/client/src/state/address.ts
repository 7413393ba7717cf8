import type { LinkState } from "../protocol";
import type { Explorer, Happening } from "./explorer";
import type { Keeper } from "./keeper";
import type { Workspace } from "./workspace";

/** What an entry of the browser's history holds besides its URL. */
interface Entry {
  draft?: string;
  /** Set while the URL does not have the text, being behind the typing or too small for it: the draft does. */
  inDraft?: true;
  /** The view of an input too large for the URL. Without it, the draft's latest view counts. */
  view?: LinkState;
  /** The name of a log that is read from its file. */
  log?: string;
}

/** A longer text stays out of the address bar, where browsers allow about 2 MB. */
const longestMirrored = 1 << 20;
const longestHeadStart = 300;
const pauseAfter: Record<Happening, number> = { move: 100, adjust: 400, edit: 400 };

/** Address keeps the address bar a permalink to what is on screen, and follows Back and Forward. */
export class Address {
  private timer?: ReturnType<typeof setTimeout>;
  private turn = 0;
  private wantsEntry = false;

  constructor(
    private readonly explorer: Explorer,
    private readonly workspace: Workspace,
    private readonly keeper: Keeper,
  ) {
    explorer.listeners.add((happening) => this.follow(happening));
    workspace.onOpened = () => {
      this.follow("move");
      this.pointToDraft();
    };
    addEventListener("popstate", () => void this.restore());
  }

  /** Shows what the current entry of the history names. */
  async restore() {
    clearTimeout(this.timer);
    const turn = ++this.turn;
    this.wantsEntry = false;
    const { draft, inDraft, view, log }: Entry = history.state ?? {};
    if (log) {
      await this.workspace.restoreLog(log, view);
      return this.follow("adjust");
    }
    const fragment = location.hash.slice(1);
    const isDraft = draft && inDraft && (await this.workspace.restoreDraft(draft, view));
    if (turn !== this.turn) return;
    if (!isDraft && fragment) return this.workspace.restoreLink(fragment, draft);
    if (!isDraft) await this.workspace.openHome();
    this.follow("adjust");
  }

  private follow(happening: Happening) {
    this.wantsEntry ||= happening === "move";
    const isFirstKey = happening === "edit" && this.timer === undefined;
    if (happening !== "move" && !isFirstKey) this.pointToDraft();
    clearTimeout(this.timer);
    const turn = ++this.turn;
    // A browser takes as long over a change of its history as the engine does over a short run, so the run goes first.
    if (isFirstKey) void this.headStart().then(() => turn === this.turn && this.pointToDraft());
    this.timer = setTimeout(() => void this.mirror(turn), pauseAfter[happening]);
  }

  private async headStart() {
    await Promise.race([this.explorer.settled(), new Promise((resolve) => setTimeout(resolve, longestHeadStart))]);
    // The screen is drawn in the task that ends the run.
    await new Promise((resolve) => setTimeout(resolve));
  }

  /** Making a link takes time; until it is made, a reload must find the draft and not the old link. */
  private pointToDraft() {
    const draft = this.keeper.current.value?.id;
    const entry: Entry = history.state ?? {};
    if (!draft || (entry.draft === draft && entry.inDraft && !entry.view && !this.wantsEntry)) return;
    this.write({ draft, inDraft: true }, this.wantsEntry ? urlWith("") : location.href);
  }

  private async mirror(turn: number) {
    const { explorer, keeper } = this;
    this.timer = undefined;
    const log = explorer.logFile.value?.name;
    if (log) return this.write({ log, view: explorer.view.value }, urlWith(""));
    const second = explorer.view.value.compare?.text ?? "";
    if (explorer.text.value.length + second.length > longestMirrored) return this.leaveToDraft();
    if (!explorer.view.value.pipeline) await explorer.settled();
    if (turn !== this.turn) return;
    // A state that no link can hold stays with the draft; Share says why.
    const fragment = await this.workspace.link().catch(() => undefined);
    if (turn !== this.turn) return;
    if (fragment === undefined) return this.leaveToDraft();
    const url = urlWith(fragment);
    if (url === location.href) this.wantsEntry = false;
    this.write({ draft: keeper.current.value?.id }, url);
  }

  private leaveToDraft() {
    const { explorer, keeper } = this;
    if (!keeper.current.value) keeper.keep();
    this.write({ draft: keeper.current.value?.id, inDraft: true, view: explorer.view.value }, urlWith(""));
  }

  private write(entry: Entry, url: string) {
    if (this.wantsEntry) history.pushState(entry, "", url);
    else history.replaceState(entry, "", url);
    this.wantsEntry = false;
  }
}

export function urlWith(fragment: string): string {
  const url = new URL(location.href);
  url.hash = fragment;
  return url.href;
}
