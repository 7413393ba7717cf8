/** What the page posts to a worker: the compiled engine once, then one message for each call. */
export type ToWorker = { module: WebAssembly.Module } | { message: Uint8Array<ArrayBuffer> };

export interface Progress {
  done: number;
  total: number;
}

/** A call ends in a reply or a trap, and may report progress before that. */
export type FromWorker = { reply: Uint8Array<ArrayBuffer> } | { trap: string } | { progress: Progress };
