import type { Ref, Remark, SourceLine } from "../protocol";

/** The JSON of passes/layout_spirv.go. */
export interface SPIRV {
  version: string;
  generator: string;
  bound: number;
  bigEndian?: boolean;
  /** In base64. */
  binary: string;
  sections: Section[];
  instructions: Instruction[];
  faults?: Remark[];
}

export interface Section {
  key: string;
  title: string;
  first: number;
  count: number;
  parts?: Section[];
}

export interface Instruction {
  key: string;
  text: string;
  kind: string;
  offset: number;
  widths?: number[];
  label?: string;
  from?: Ref[];
  lines?: number[];
  source?: SourceLine;
  neededBy?: number[];
  why?: Remark[];
  faults?: Remark[];
}
