// The lines of a function at two steps.

export interface DiffQuery {
  module: number;
  unit: string;
  from: number;
  to: number;
  hideDebug?: boolean;
  hideMetadata?: boolean;
}

export interface Diff extends Counts {
  rows: Row[] | null;
  hidden?: number;
}

export type Status = "same" | "added" | "removed" | "changed";

export interface Counts {
  added: number;
  removed: number;
  changed: number;
}

export interface Row {
  status: Status;
  moved?: boolean;
  before?: Line;
  after?: Line;
}

export interface Line {
  number: number;
  text: string;
  id?: number;
  /** Start, end and id for each local value or label that the line names. */
  refs?: number[];
  /** Start and end for each run of changed words. */
  marks?: number[];
}
