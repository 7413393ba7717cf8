import { assetURL } from "../assets";
import type { Method, Params, Result } from "../protocol";
import type { FromWorker, Progress, ToWorker } from "./messages";
import { parseReply } from "./reply";

/** The engine turned a call down, as it does a damaged link. */
export class Refusal extends Error {}
/** The instance died in the middle of a call. */
export class Trap extends Error {}
/** The page ended the worker in the middle of a call. */
export class Stopped extends Error {}

export function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(fetch(assetURL("engine.wasm")));
}

interface Caller {
  resolve(result: unknown): void;
  reject(cause: Error): void;
}

/** Engine answers calls in order, in a worker. The call after a trap or a stop starts a new worker. */
export class Engine {
  onProgress?: (progress: Progress | null) => void;
  /** Counts the instances that have ended, and whatever they held with them. */
  generation = 0;
  private worker?: Worker;
  private callers: Caller[] = [];

  constructor(private readonly module: Promise<WebAssembly.Module>) {}

  call<M extends Method>(method: M, params: Params<M>, input: string | Uint8Array = ""): Promise<Result<M>> {
    const message = encode(JSON.stringify({ method, params }), input);
    this.warmUp().postMessage({ message } satisfies ToWorker, [message.buffer]);
    return new Promise((resolve, reject) => this.callers.push({ resolve: resolve as Caller["resolve"], reject }));
  }

  /** Starts the worker, for which the first call then need not wait. */
  warmUp(): Worker {
    this.worker ??= this.start();
    return this.worker;
  }

  stop() {
    this.end(new Stopped());
  }

  private start(): Worker {
    const worker = new Worker(assetURL("worker.js"));
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.receive(data);
    worker.onerror = () => worker === this.worker && this.end(new Trap("its worker could not be started"));
    this.module.then(
      (module) => worker.postMessage({ module } satisfies ToWorker),
      (cause) => this.end(cause),
    );
    return worker;
  }

  private receive(data: FromWorker) {
    if ("progress" in data) return this.onProgress?.(data.progress);
    if ("trap" in data) return this.end(new Trap(data.trap));
    const caller = this.callers.shift();
    parseReply(data.reply).then(
      ({ error, result }) => (error ? caller?.reject(new Refusal(error)) : caller?.resolve(result ?? null)),
      caller?.reject,
    );
  }

  private end(cause: Error) {
    this.worker?.terminate();
    this.worker = undefined;
    this.generation++;
    for (const caller of this.callers.splice(0)) caller.reject(cause);
  }
}

function encode(head: string, input: string | Uint8Array): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const first = encoder.encode(`${head}\n`);
  const rest = typeof input === "string" ? encoder.encode(input) : input;
  const message = new Uint8Array(first.length + rest.length);
  message.set(first);
  message.set(rest, first.length);
  return message;
}
