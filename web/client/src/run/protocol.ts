// The engine's JSON for the interpreter. explorer/execution.go documents it.

import type { Diagnostic, Ref, SourceLine } from "../protocol";

export interface Runnable {
  function: string;
  label: string;
  kernel?: boolean;
  params?: { name: string; type: string; suggestion: string }[];
}

export type Extent3 = [number, number, number];

export interface Launch {
  groups: Extent3;
  groupSize: Extent3;
}

export interface Budget {
  steps: number;
  memory: number;
  output: number;
}

export interface Invocation {
  function?: string;
  args?: string[];
  launch?: Launch;
  budget?: Partial<Budget>;
}

export interface InterpretQuery extends Invocation {
  module: number;
  from: number;
  to: number;
}

export interface Interpretation {
  before: Execution;
  after: Execution;
  verdict: "same" | "different" | "undefined" | "unknown";
  budget: Budget;
}

export interface Execution {
  ending: "returned" | "exited" | "aborted" | "undefined" | "unsupported" | "budget" | "not-started";
  /** In Base64. */
  output?: string;
  result?: string;
  status?: number;
  buffers?: { param: number; contents: string }[];
  problem?: Diagnostic;
  stack?: Site[];
  uninitialised?: Site;
  instructions: number;
  executed?: { opcode: string; count: number }[];
  allocations: number;
  loweredBy?: string;
}

export interface Site extends Ref {
  line: number;
  source?: SourceLine;
}
