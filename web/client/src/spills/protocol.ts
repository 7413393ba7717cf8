// The engine's JSON for spills. The Go packages passes and targets define and document it.

import type { Item, LayoutQuery, Phrase, Ref, Remark } from "../protocol";

export interface Spills {
  cpu: string;
  waveSize: number;
  registers?: string[];
  values?: Spilled[];
  sgprs: Pressure;
  vgprs: Pressure;
  instructions?: number[];
}

export interface Spilled extends Item {
  slot: string;
  vector?: boolean;
  lanes?: Lane[];
  moves?: Move[];
}

export interface Lane {
  register: number;
  lane: number;
  name: string;
}

export type SpillPath = "lanes" | "saved-exec" | "inverted-exec" | "long-branch" | "direct" | "pending";

export interface Move {
  store: boolean;
  path: SpillPath;
  register: string;
  block: string;
  loopDepth: number;
  code: number[] | null;
  lines?: number[];
  why?: Remark[];
}

export interface Pressure {
  budget: number;
  reserved: number;
  most: number;
  held?: number[];
  spilled?: number[];
  peak: number;
  atPeak?: LiveValue[];
}

export interface LiveValue {
  name: string;
  place: string;
  words: number;
  item?: string;
  value?: Ref;
}

export interface WaveQuery extends LayoutQuery {
  item: string;
  move: number;
  /** A 0 or 1 for each lane, the lowest first. */
  exec: string;
}

export interface Stepping {
  contents: Content[];
  scalars: string[] | null;
  vectors: Vector[] | null;
  states: WaveState[];
}

export interface Content {
  kind: "unused" | "value" | "kept" | "neighbour" | "exec" | "number";
  text: string;
  word?: number;
}

export interface Vector {
  name: string;
  note: string;
  memory?: boolean;
  protected?: string;
}

export interface WaveState {
  id?: number;
  text?: string;
  says: Phrase[];
  exec: string;
  sccKept: boolean;
  scalars: number[] | null;
  vectors: number[][] | null;
}
