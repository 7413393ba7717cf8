import type { Progress } from "../engine/messages";

/** Manifest is clang.json, which the build writes. A build without clang has null there. */
export interface Manifest {
  version: string;
  program: Packed;
  headers: Packed;
}

export interface Packed {
  name: string;
  bytes: number;
}

/** Kit is what takes seconds to make. The page keeps it, so that a new worker starts at once. */
export interface Kit {
  program: WebAssembly.Module;
  headers: Blob;
}

export interface Invocation {
  command: string[];
  files: Record<string, string>;
}

/** Outcome is how a command ended, with its standard output and its standard error. */
export interface Outcome {
  status: number;
  code: string;
  messages: string;
  /** Why clang did not reach its end, if it did not. */
  trap?: string;
}

/** A worker either fetches the kit, or is given it and then runs one command after another. */
export type ToWorker = { fetch: Manifest } | { kit: Kit } | Invocation;

export type FromWorker = { progress: Progress } | { kit: Kit } | { outcome: Outcome } | { failure: string };
