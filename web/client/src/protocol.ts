// The engine's JSON. The Go packages explorer, passes and internal/diag define and document it.
// Go writes an empty list as null unless the field is optional.

import type { Key, Side } from "./compare/protocol";
import type { Graph, GraphQuery } from "./graph/protocol";
import type { SPIRV } from "./module/protocol";
import type { Output, OutputInfo } from "./output/protocol";
import type { Interpretation, InterpretQuery, Invocation, Runnable } from "./run/protocol";
import type { Source, Start } from "./source/protocol";
import type { Spills, Stepping, WaveQuery } from "./spills/protocol";
import type { StackFrame, Stretch } from "./stack/protocol";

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

export interface Description {
  llvm: string;
  passes: PassInfo[];
  pipelines: ReadyPipeline[];
  examples: Example[];
  targets: TargetInfo[];
  inputBytes: number;
  logBytes: number;
}

export interface TargetInfo {
  name: string;
  title: string;
  triples: string[];
  cpus?: string[];
  features?: string[];
  flags?: TargetFlag[];
}

export interface TargetFlag {
  name: string;
  purpose: string;
  default?: number;
  /** Whether it is another way to give features, and no number. */
  features?: boolean;
}

export interface Target {
  triple?: string;
  cpu?: string;
  features?: string;
  level?: "O0" | "O2";
  flags?: Record<string, number>;
}

export type Fidelity = "same-result" | "own-choices" | "imported";

export interface PassInfo {
  name: string;
  purpose: string;
  fidelity: Fidelity;
  scope: "module" | "cgscc" | "function" | "loop";
  options?: PassOption[];
  /** The back ends that the pass belongs to, if it is no pass of the optimiser. */
  targets?: string[];
}

export interface PassOption {
  name: string;
  purpose: string;
  number?: boolean;
  caveat?: string;
}

export interface ReadyPipeline {
  title: string;
  pipeline: string;
}

export interface ExampleRef {
  name: string;
  revision: number;
}

export interface Example extends ExampleRef {
  group: string;
  title: string;
  summary: string;
  pipeline?: string;
  target?: Target;
}

export interface LinkState {
  pipeline: string;
  chosen?: boolean;
  off?: number[];
  ignoreOptnone?: boolean;
  target?: Target;
  module?: number;
  step?: StepName;
  from?: StepName;
  unit?: string;
  view?: string;
  unified?: boolean;
  hideDebug?: boolean;
  hideMetadata?: boolean;
  selection?: Selector;
  overlay?: string;
  invocation?: Invocation;
  compare?: Side;
  source?: Source;
  lesson?: LessonState;
}

export interface LessonState {
  name?: string;
  text?: string;
  step?: string;
}

export interface OpenedLink {
  state: LinkState;
  source: string;
  example?: ExampleRef;
  llvm: string;
}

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

export type Status = "same" | "added" | "removed" | "changed";

export interface Counts {
  added: number;
  removed: number;
  changed: number;
}

export interface Change extends Counts {
  unit: string;
  status: Status;
}

export type LayoutKind = "coroutine-frame" | "stack-frame" | "spills" | "spirv-module";

export interface Picture {
  kind: LayoutKind;
  function: string;
  parts?: string[];
  spilled?: number;
  size: number;
  align: number;
}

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

export interface RemarksQuery {
  module: number;
  step: number;
  function?: string;
}

export interface LayoutQuery {
  module: number;
  step: number;
  function: string;
}

export interface ElisionsQuery {
  module: number;
  function?: string;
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

export interface Extent {
  offset: number;
  size: number;
}

export interface Selector {
  function?: string;
  step?: StepName;
  item?: string;
  name?: string;
  text?: string;
  skip?: number;
  line?: number;
}

export interface FollowQuery {
  module: number;
  selector?: Selector;
  value?: Ref;
  step?: number;
}

export interface Story {
  selector: Selector;
  /** The module whose subject has a program's line or variable, if that is another. */
  home?: number;
  title: string;
  lines?: number[];
  source?: SourceLine;
  steps: (Ref[] | null)[];
  events: StoryEvent[] | null;
  items?: ItemRef[];
}

export interface ItemRef {
  step: number;
  function: string;
  key: string;
}

export interface StoryEvent {
  step: number;
  kind: "read" | "made" | "changed" | "cloned" | "replaced" | "erased" | "remark";
  function: string;
  sentence: Phrase[];
  code?: string;
}

export interface Ref {
  function: string;
  id: number;
}

export interface SourceLine {
  file: string;
  line: number;
}

export interface Remark {
  code: string;
  kind: "applied" | "missed" | "fact";
  function?: string;
  values?: Ref[];
  args?: Record<string, string>;
  sentence: Phrase[];
}

export interface Phrase {
  text: string;
  code?: boolean;
  line?: number;
  source?: SourceLine;
}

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
