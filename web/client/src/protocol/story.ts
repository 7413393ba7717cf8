// Remarks, and what became of a selection.

import type { StepName } from "./trace";

export interface RemarksQuery {
  module: number;
  step: number;
  function?: string;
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

export interface Ref {
  function: string;
  id: number;
}

export interface SourceLine {
  file: string;
  line: number;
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
