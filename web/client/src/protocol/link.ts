// What a permalink holds.

import type { Side } from "../compare/protocol";
import type { Invocation } from "../run/protocol";
import type { Source } from "../source/protocol";
import type { ExampleRef, Target } from "./description";
import type { Selector } from "./story";
import type { StepName } from "./trace";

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
