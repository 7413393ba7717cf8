import type { Text } from "@codemirror/state";
import { computed, signal } from "@preact/signals";

/** Typing puts a run off until the keys pause. */
export class Typing {
  readonly isWaiting = computed(() => this.timer.value !== undefined);
  private readonly timer = signal<ReturnType<typeof setTimeout> | undefined>(undefined);
  private lastKey = 0;

  constructor(private readonly job: () => { text: Text; usesClang: boolean }) {}

  /** Notes an edit, and reports whether a pause came before it. */
  noteKey(): boolean {
    const [last, now] = [this.lastKey, performance.now()];
    this.lastKey = now;
    return now - last >= this.pause();
  }

  atPause(act: () => void) {
    clearTimeout(this.timer.value);
    this.timer.value = setTimeout(act, this.pause());
  }

  stopWaiting() {
    clearTimeout(this.timer.value);
    this.timer.value = undefined;
  }

  /** A large input waits longer, since each run costs more, and so does clang. */
  private pause(): number {
    const { text, usesClang } = this.job();
    return Math.min((usesClang ? 450 : 120) + text.length / 4000, 800);
  }
}
