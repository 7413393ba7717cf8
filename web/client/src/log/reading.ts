import { signal } from "@preact/signals";
import type { Engine } from "../engine/engine";
import type { Trace } from "../protocol";

/** The views' questions wait for the piece that the engine is reading, so a piece is small. */
const pieceBytes = 1 << 19;
/** The least time between two outlines, in milliseconds. */
const shortestPause = 700;

interface Listener {
  show(trace: Trace): Promise<void>;
  fail(cause: unknown): void;
}

/** LogReading hands a file to an engine piece by piece. Between two pieces, the engine answers about the steps so far. */
export class LogReading {
  readonly bytesRead = signal(0);
  /** A reading that is cancelled can go on from where it was. */
  readonly state = signal<"reading" | "cancelled" | "ended">("reading");
  private readonly generation: number;
  private working?: Promise<void>;

  constructor(
    readonly file: File,
    private readonly engine: Engine,
    private readonly listener: Listener,
  ) {
    this.generation = engine.generation;
    this.resume();
  }

  /** Whether the engine still has what was read. */
  get isHeld(): boolean {
    return this.engine.generation === this.generation;
  }

  cancel() {
    if (this.state.value === "reading") this.state.value = "cancelled";
  }

  resume() {
    this.state.value = "reading";
    this.working ??= this.read().catch((cause) => {
      this.state.value = "ended";
      this.listener.fail(cause);
    });
  }

  private async read() {
    const { file, engine, bytesRead, state } = this;
    for (let due = 0; ; ) {
      const isCancelled = state.value === "cancelled";
      const from = bytesRead.value;
      const to = isCancelled ? from : Math.min(from + pieceBytes, file.size);
      const piece = new Uint8Array(await file.slice(from, to).arrayBuffer());
      if (!this.isHeld) {
        state.value = "ended";
        return;
      }
      const began = performance.now();
      const outline = isCancelled || began >= due;
      const trace = await engine.call("read-log", { first: from === 0, last: to === file.size, outline }, piece);
      bytesRead.value = to;
      if (!trace) continue;
      await this.listener.show(trace);
      // An outline grows with the log, and must not come to take most of the time.
      due = performance.now() + Math.max(shortestPause, 4 * (performance.now() - began));
      if (!trace.log?.unfinished) state.value = "ended";
      if (state.value === "ended" || (isCancelled && state.value === "cancelled")) break;
    }
    this.working = undefined;
  }
}
