// What every picture has: fields, the items in them, and how two layouts differ.

import type { SPIRV } from "../module/protocol";
import type { Spills } from "../spills/protocol";
import type { StackFrame, Stretch } from "../stack/protocol";
import type { Coroutine } from "./coroutine";
import type { Status } from "./diff";
import type { Ref, Remark, SourceLine } from "./story";

export interface LayoutQuery {
  module: number;
  step: number;
  function: string;
}

export type LayoutKind = "coroutine-frame" | "stack-frame" | "spills" | "spirv-module";

export interface Layout {
  kind: LayoutKind;
  function: string;
  type?: string;
  size: number;
  align: number;
  padding: number;
  fields: Field[] | null;
  outside?: Item[];
  notes?: Remark[];
  advice?: Advice[];
  coroutine?: Coroutine;
  spills?: Spills;
  frame?: StackFrame;
  spirv?: SPIRV;
}

export type Role =
  | "section"
  | "instruction"
  | "padding"
  | "header"
  | "promise"
  | "variable"
  | "spill"
  | "callee-saved"
  | "emergency"
  | "argument"
  | "stack"
  | "recomputed"
  | "copy"
  | "promoted"
  | "dynamic";

export interface Extent {
  offset: number;
  size: number;
}

export interface Field extends Extent {
  align?: number;
  role: Role;
  type?: string;
  items?: Item[];
  why?: Remark[];
}

export interface Item {
  key: string;
  name: string;
  irName?: string;
  role: Role;
  type: string;
  sourceType?: string;
  size: number;
  align?: number;
  value?: Ref;
  accesses?: Ref[];
  lines?: number[];
  source?: SourceLine;
  live?: number[];
  lifetime?: Stretch[];
  why: Remark[] | null;
}

export interface Advice {
  item: string;
  saving: number;
  remark: Remark;
}

export interface LayoutChange {
  sizeBefore: number;
  sizeAfter: number;
  items?: ItemChange[];
}

export interface ItemChange {
  key: string;
  name: string;
  status: Status;
  before?: Extent;
  after?: Extent;
}
