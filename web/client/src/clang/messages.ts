import type { Progress } from "../engine/messages";
import type { Exit } from "./process";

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

/** A worker either fetches the kit, or is given it and then runs one command after another. */
export type ToWorker = { fetch: Manifest } | { kit: Kit } | Invocation;

export type FromWorker = { progress: Progress } | { kit: Kit } | { exit: Exit } | { failure: string };
