// What a coroutine's frame has besides its fields.

import type { Ref, Remark, SourceLine } from "./story";

export interface Coroutine {
  abi: string;
  parts?: string[];
  suspends?: Suspend[];
  buffer?: CallerBuffer;
  context?: AsyncContext;
}

export interface Suspend {
  name: string;
  final?: boolean;
  index?: number;
  value: Ref;
  lines?: number[];
  source?: SourceLine;
  entries?: Entry[];
  next?: number[];
}

export interface Entry {
  action: "resume" | "destroy" | "cleanup";
  block: Ref;
  label: string;
}

export interface CallerBuffer {
  size: number;
  align: number;
  fits: boolean;
}

export interface AsyncContext {
  header: number;
  frameOffset: number;
  size: number;
  align: number;
}

export interface ElisionsQuery {
  module: number;
  function?: string;
}

export interface StepElision {
  module?: number;
  clang?: "agrees" | "differs";
  step: number;
  coroutine: string;
  caller: string;
  elided: boolean;
  call: Ref;
  lines?: number[];
  blocker?: Ref;
  why: Remark;
}
