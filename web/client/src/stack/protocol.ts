// What a layout of the kind "stack-frame" has besides its fields. The Go package passes documents it.

import type { Ref, Remark, SourceLine } from "../protocol";

export interface StackFrame {
  symbol?: string;
  placements?: Placement[];
  points?: Point[];
  loops?: CopyLoop[];
}

export interface Placement {
  item?: string;
  before: number;
  align: number;
  padding: number;
  offset: number;
  size: number;
  after: number;
  maxAlign: number;
  why: Remark;
}

export interface Point {
  value: Ref;
  block: string;
  lines?: number[];
  source?: SourceLine;
}

export interface Stretch {
  from: number;
  to: number;
}

export interface CopyLoop {
  operation: string;
  pass: string;
  step: number;
  trips?: number;
  to?: string;
  from?: string;
  value: Ref;
  block: Ref;
  lines?: number[];
  source?: SourceLine;
  why: Remark;
}
