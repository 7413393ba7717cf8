// A run of a pipeline, and the steps that it gives.

import type { OutputInfo } from "../output/protocol";
import type { Source, Start } from "../source/protocol";
import type { Fidelity, Target } from "./description";
import type { Counts, Status } from "./diff";
import type { LayoutKind } from "./layout";

export interface RunRequest {
  pipeline?: string;
  off?: number[];
  ignoreOptnone?: boolean;
  target?: Target;
  source?: Source;
}

export interface Trace {
  version: number;
  llvm: string;
  pipeline: string;
  target?: Target;
  stages?: Stage[];
  /** Set for a program, whose own lines all lines of the input then are. */
  start?: Start;
  modules: Module[] | null;
  error?: Failure;
  notices?: Notice[];
  log?: { bytes: number; dumps: number; unfinished?: boolean };
}

export interface Stage {
  pass: string;
  title: string;
  /** The same for the passes of a cgscc(...) that runs in rounds. */
  group?: number;
  off?: boolean;
}

export interface Diagnostic {
  line?: number;
  column?: number;
  length?: number;
  message: string;
  hint?: string;
  command?: string;
}

export interface Failure extends Diagnostic {
  in: "input" | "pipeline";
  pass?: string;
}

export interface Notice {
  code: string;
  message: string;
  line?: number;
  command?: string;
}

export interface Module {
  name: string;
  /** The coroutine, or the caller of coroutines, that a program has this module for. */
  subject?: string;
  caller?: boolean;
  units: Unit[];
  steps: Step[];
  output?: OutputInfo;
}

export const globalsUnit = "globals";

export const metadataUnit = "metadata";

export interface Unit {
  name: string;
  label: string;
  first: number;
  last: number;
  line?: number;
  /** Whether it is from a header of a program. */
  included?: boolean;
}

export interface StepName {
  pass: string;
  occurrence?: number;
}

export interface Step extends StepName {
  title: string;
  /** The index of its pass in the trace's stages. */
  stage?: number;
  level: "ir" | "mir" | "asm";
  fidelity?: Fidelity;
  caveats?: string[];
  optnone?: number;
  changes?: Change[];
  remarks?: number;
  pictures?: Picture[];
  /** Where a log dumps it, and whether that dump is of the whole module. */
  line?: number;
  whole?: boolean;
}

export interface Change extends Counts {
  unit: string;
  status: Status;
}

export interface Picture {
  kind: LayoutKind;
  function: string;
  parts?: string[];
  spilled?: number;
  size: number;
  align: number;
}
