// What can be asked of the engine.

import type { Key } from "../compare/protocol";
import type { Graph, GraphQuery } from "../graph/protocol";
import type { Output } from "../output/protocol";
import type { Interpretation, InterpretQuery, Runnable } from "../run/protocol";
import type { Source } from "../source/protocol";
import type { Stepping, WaveQuery } from "../spills/protocol";
import type { ElisionsQuery, StepElision } from "./coroutine";
import type { Description, ExampleRef } from "./description";
import type { Diff, DiffQuery } from "./diff";
import type { Layout, LayoutChange, LayoutQuery } from "./layout";
import type { LinkState, OpenedLink } from "./link";
import type { FollowQuery, Remark, RemarksQuery, Story } from "./story";
import type { RunRequest, Trace } from "./trace";

export interface Methods {
  describe: { params: undefined; result: Description };
  example: { params: ExampleRef; result: string };
  run: { params: RunRequest; result: Trace };
  "clang-flags": { params: Source; result: string[] | null };
  "read-log": { params: { first: boolean; last: boolean; outline: boolean }; result: Trace | null };
  excerpt: { params: { module: number; unit?: string; from: number; to: number }; result: string };
  diff: { params: DiffQuery; result: Diff };
  remarks: { params: RemarksQuery; result: Remark[] | null };
  layout: { params: LayoutQuery; result: Layout };
  elisions: { params: ElisionsQuery; result: StepElision[] | null };
  follow: { params: FollowQuery; result: Story | null };
  output: { params: { module: number }; result: Output };
  graph: { params: GraphQuery; result: Graph };
  runnables: { params: { module: number; step: number }; result: Runnable[] };
  interpret: { params: InterpretQuery; result: Interpretation };
  wave: { params: WaveQuery; result: Stepping };
  compare: { params: { before: Layout; after: Layout }; result: LayoutChange };
  match: { params: { before: Key[]; after: Key[] }; result: number[] };
  sentences: { params: undefined; result: Record<string, string> };
  "spirv-text": { params: undefined; result: string };
  link: { params: LinkState; result: string };
  "open-link": { params: undefined; result: OpenedLink };
}

export type Method = keyof Methods;

export type Params<M extends Method> = Methods[M]["params"];

export type Result<M extends Method> = Methods[M]["result"];

export interface Reply {
  result?: unknown;
  error?: string;
}
