import { signal } from "@preact/signals";
import { Compiler, type Run } from "../engine/compiler";
import { type Engine, Stopped } from "../engine/engine";
import { messageOf } from "../ui/format";
import type { Interpretation, InterpretQuery, Runnable } from "./protocol";

export interface Trial {
  run: Run;
  query: InterpretQuery;
  runnable: Runnable;
}

type RunnerState = { kind: "idle" | "running" | "cancelled" } | { kind: "failed"; message: string };

/** Runner interprets in an engine of its own, so that the page can be used, and the run ended, meanwhile. */
export class Runner {
  readonly state = signal<RunnerState>({ kind: "idle" });
  /** The last trial that came to an end. */
  readonly finished = signal<(Trial & Interpretation) | null>(null);
  private readonly compiler: Compiler;
  private turn = 0;

  constructor(private readonly engine: Engine) {
    this.compiler = new Compiler(engine);
  }

  async start(trial: Trial) {
    this.cancel();
    const turn = ++this.turn;
    this.state.value = { kind: "running" };
    try {
      const interpretation = await this.compiler.ask(trial.run, "interpret", trial.query);
      if (turn !== this.turn) return;
      this.finished.value = { ...trial, ...interpretation };
      this.state.value = { kind: "idle" };
    } catch (cause) {
      if (turn !== this.turn || cause instanceof Stopped) return;
      this.state.value = { kind: "failed", message: messageOf(cause) };
    }
  }

  /** Ends any run, and forgets that one was cancelled or failed. */
  reset() {
    this.cancel();
    this.state.value = { kind: "idle" };
  }

  cancel() {
    if (this.state.peek().kind !== "running") return;
    this.turn++;
    this.engine.stop();
    this.state.value = { kind: "cancelled" };
  }
}
