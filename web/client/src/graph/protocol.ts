// The engine's JSON for graphs. explorer/graph.go documents it.

import type { DiffQuery, Row, Status } from "../protocol";

export interface GraphQuery extends DiffQuery {
  around?: number;
}

export interface Graph {
  blocks: Block[];
  edges: Edge[];
  loops?: Loop[];
  names?: { id: number; name: string }[];
  omitted?: number;
}

export interface Block {
  id: number;
  name: string;
  status: Status;
  rows: Row[];
  entry?: boolean;
  unreachable?: boolean;
  idom?: number;
  frontier?: number[];
  loop?: number;
  liveIn?: number[];
  liveOut?: number[];
  omittedIn?: number;
  omittedOut?: number;
}

export interface Edge {
  from: number;
  to: number;
  labels?: string[];
  status: Status;
  back?: boolean;
}

export interface Loop {
  header: number;
  parent?: number;
  depth: number;
  blocks: number[];
  preheader?: number;
}
