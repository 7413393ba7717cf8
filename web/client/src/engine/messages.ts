/** What the page posts to a worker: the compiled engine once, then one message for each call. */
export type ToWorker = { module: WebAssembly.Module } | { message: Uint8Array<ArrayBuffer> };

export interface Progress {
  done: number;
  total: number;
  /** Set while clang is at work and not the engine. Only fetching counts, in bytes. */
  clang?: "fetching" | "starting" | "compiling";
}

/** A call ends in a reply or a trap, and may report progress before that. */
export type FromWorker = { reply: Uint8Array<ArrayBuffer> } | { trap: string } | { progress: Progress };
