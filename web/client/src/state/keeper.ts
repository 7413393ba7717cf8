import type { Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { sourceOf } from "../engine/text";
import type { LinkState } from "../protocol";
import type { Draft, DraftStore } from "./drafts";
import type { Explorer } from "./explorer";
import { titleOf } from "./title";

/** A text up to this long is stored after every keystroke, once that has had its effect on screen; a longer one at a pause, or when the page is left. */
const storedAtOnce = 1 << 18;
const pause = 700;

/** Keeper stores what is in the editor as a draft. A text becomes a draft when it is first edited. */
export class Keeper {
  readonly current = signal<Draft | null>(null);
  /** Why drafts are not being stored, if they are not. */
  readonly trouble = signal<string | null>(null);
  private waiting?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly explorer: Explorer,
    private readonly store: Pick<DraftStore, keyof DraftStore> | Error,
  ) {
    explorer.listeners.add((happening) => (happening === "edit" ? this.keep() : this.keepView()));
    addEventListener("beforeunload", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
  }

  async list(): Promise<Draft[]> {
    return this.store instanceof Error ? [] : this.store.list();
  }

  async read(id: string) {
    return this.store instanceof Error ? undefined : this.store.read(id);
  }

  async delete(id: string) {
    if (this.current.value?.id === id) this.turnTo(null);
    if (!(this.store instanceof Error)) await this.store.delete(id);
  }

  /** Call this before the editor gets another text. With null, the next edit begins a new draft. */
  turnTo(draft: Draft | null) {
    this.flush();
    this.current.value = draft;
  }

  keep(fileName = this.current.value?.fileName) {
    const text = this.explorer.text.value;
    const isNew = !this.current.value;
    this.current.value = draftOf(text, this.explorer.view.value, fileName, this.current.value?.id);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.flush(), pause);
    if (isNew) this.flush();
    else if (text.length <= storedAtOnce) void this.explorer.settled().then(() => this.flush());
  }

  /** Stores a text that is not the editor's as a draft of its own, unless one has it already. */
  async setAside(text: Text, view: LinkState, fileName?: string) {
    const source = sourceOf(text);
    for (const { id, lines } of await this.list()) {
      if (lines === text.lines && (await this.read(id))?.text === source) return;
    }
    // A visit with no link opens the latest draft, which should stay the one in the editor.
    await this.write(
      { ...draftOf(text, view, fileName), edited: (this.current.value?.edited ?? Date.now()) - 1 },
      source,
    );
  }

  private keepView() {
    if (!this.current.value) return;
    this.current.value = { ...this.current.value, view: this.explorer.view.value };
    void this.write(this.current.value);
  }

  private flush() {
    if (this.waiting === undefined || !this.current.value) return;
    clearTimeout(this.waiting);
    this.waiting = undefined;
    void this.write(this.current.value, sourceOf(this.explorer.text.value));
  }

  private async write(draft: Draft, text?: string) {
    try {
      if (this.store instanceof Error) throw this.store;
      await this.store.write(draft, text);
      if (text !== undefined) this.trouble.value = null;
    } catch (cause) {
      this.trouble.value = String(cause);
    }
  }
}

function draftOf(text: Text, view: LinkState, fileName?: string, id?: string): Draft {
  return {
    id: id ?? crypto.getRandomValues(new Uint32Array(2)).join("-"),
    title: fileName ?? view.source?.name ?? titleOf(text),
    fileName,
    lines: text.lines,
    edited: Date.now(),
    view,
  };
}
