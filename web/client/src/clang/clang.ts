import { Stopped } from "../engine/engine";
import type { Progress } from "../engine/messages";
import type { FromWorker, Invocation, Kit, Manifest, Outcome, ToWorker } from "./messages";

/** clang is not in this build, or could not be fetched or started. */
export class NoClang extends Error {
  constructor(
    message: string,
    readonly isForGood = false,
  ) {
    super(message);
  }
}

let manifest: Promise<Manifest | null> | undefined;

/** Null if the site was built without clang, and in a report, whose script has no site beside it. */
export async function fetchManifest(): Promise<Manifest | null> {
  if (import.meta.url.startsWith("blob:")) return null;
  manifest ??= fetch(new URL("clang.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => {
      manifest = undefined;
      throw new NoClang("clang could not be fetched: the site cannot be reached");
    });
  return manifest;
}

function startWorker(receive: (message: FromWorker) => void): Worker {
  const worker = new Worker(new URL("clang.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = () => receive({ failure: "its worker could not be started" });
  return worker;
}

type Watcher = (progress: Progress) => void;

/** The page fetches clang once, however many inputs it shows. */
let fetching: { kit: Promise<Kit>; abandon(): void; progress: Progress } | undefined;
const watchers = new Set<Watcher>();

function startFetching(manifest: Manifest): NonNullable<typeof fetching> {
  let abandon = () => {};
  const kit = new Promise<Kit>((resolve, reject) => {
    const end = (failure?: Error) => {
      worker.terminate();
      abandon = () => {};
      if (!failure) return;
      fetching = undefined;
      reject(failure);
    };
    const worker = startWorker((message) => {
      if ("failure" in message) return end(new NoClang(`clang could not be fetched: ${message.failure}`));
      if ("kit" in message) {
        resolve(message.kit);
        return end();
      }
      if (!("progress" in message) || !fetching) return;
      const { done, total } = message.progress;
      fetching.progress = { done, total, clang: done < total ? "fetching" : "starting" };
      for (const watcher of watchers) watcher(fetching.progress);
    });
    abandon = () => end(new Stopped());
    worker.postMessage({ fetch: manifest } satisfies ToWorker);
  });
  return { kit, abandon: () => abandon(), progress: { done: 0, total: 0, clang: "starting" } };
}

/** Clang runs one command at a time, in a worker. */
export class Clang {
  private worker?: Worker;
  private caller?: { resolve(outcome: Outcome): void; reject(cause: Error): void };

  constructor(private readonly onProgress: Watcher) {}

  run(invocation: Invocation): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      const caller = { resolve, reject };
      this.caller = caller;
      this.send(invocation, () => this.caller === caller).catch((cause) => this.caller === caller && this.end(cause));
    });
  }

  /** Ends the command under way. The download goes on for the next command, unless it is given up. */
  stop(givesUp: boolean) {
    if (this.caller) this.end(new Stopped());
    if (givesUp && watchers.size === 0) fetching?.abandon();
  }

  private async send(invocation: Invocation, isWanted: () => boolean) {
    if (!this.worker) {
      const manifest = await fetchManifest();
      if (!manifest) throw new NoClang("this page was built without clang", true);
      if (!isWanted()) return;
      fetching ??= startFetching(manifest);
      watchers.add(this.onProgress);
      this.onProgress(fetching.progress);
      const kit = await fetching.kit;
      if (!isWanted()) return;
      watchers.delete(this.onProgress);
      const worker: Worker = startWorker((message) => worker === this.worker && this.receive(message));
      worker.postMessage({ kit } satisfies ToWorker);
      this.worker = worker;
    }
    this.onProgress({ done: 0, total: 0, clang: "compiling" });
    this.worker.postMessage(invocation satisfies ToWorker);
  }

  private receive(message: FromWorker) {
    if ("failure" in message) return this.end(new NoClang(`clang could not be started: ${message.failure}`));
    if (!("outcome" in message)) return;
    this.caller?.resolve(message.outcome);
    this.caller = undefined;
    // A trap may have come of a full memory, which only the end of the worker frees at once.
    if (message.outcome.trap) this.end(new Stopped());
  }

  private end(cause: Error) {
    watchers.delete(this.onProgress);
    this.worker?.terminate();
    this.caller?.reject(cause);
    this.worker = this.caller = undefined;
  }
}
