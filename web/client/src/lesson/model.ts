// A lesson, as read from its Markdown. docs/lessons.md describes the format.

import type { StepName, Target } from "../protocol";
import type { Invocation } from "../run/protocol";

/** Mistake is a fault in a lesson's file. */
export class Mistake extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Lesson {
  title: string;
  introduction: Prose;
  steps: LessonStep[];
}

export interface LessonStep {
  title: string;
  /** Names the step in links and in the reader's progress. */
  slug: string;
  line: number;
  scene: Scene;
  prose: Prose;
  exercise?: Exercise;
}

/** Scene is what the explorer is to show. */
export interface Scene {
  input?: { source: string } | { example: string; revision?: number };
  pipeline?: string;
  off?: number[];
  ignoreOptnone?: boolean;
  target?: Target;
  pass?: StepName;
  from?: StepName;
  function?: string;
  view?: string;
  style?: "unified" | "packed";
  overlay?: string;
  select?: string;
  section?: string;
  run?: Invocation;
  /** Where each of the above was written. */
  lines: Partial<Record<SceneKey, number>>;
}

export type SceneKey = Exclude<keyof Scene, "lines">;

/** Measure is a question that the engine answers with a figure. */
export interface Measure {
  name: string;
  argument: string;
  /** How its scene differs from the step's. */
  changes: Scene;
  line: number;
}

export type Exercise = { prompt: Prose; hint?: Prose; solution?: Prose; line: number } & (Choice | Count | Task);

export interface Choice {
  kind: "choice";
  options: { label: Prose; isRight: boolean; reply: Prose }[];
}

/** Count is a question whose answer the engine works out. */
export interface Count {
  kind: "count";
  measure: Measure;
  /** For particular wrong answers, and under "other" for the rest. */
  replies: { answer: string; reply: Prose; line: number }[];
}

export const editables = ["input", "pipeline", "target"] as const;
export type Editable = (typeof editables)[number];

export interface Task {
  kind: "task";
  edits: Editable[];
  checks: Check[];
  /** The solution, as changes to the input and to the rest of the scene. */
  patch?: Hunk[];
  changes?: Scene;
}

export type Check = { reply?: Prose; line: number } & (
  | { kind: "compare"; measure: Measure; relation: string; bound: string }
  | { kind: "same"; run: Invocation }
  | { kind: "keep"; function: string }
);

export interface Hunk {
  lines: { sign: " " | "-" | "+"; text: string }[];
  line: number;
}

/** Prose has no way to hold markup, a script or the address of anything to load. */
export type Prose = Piece[];

export const plainTags = [
  ...["p", "em", "strong", "s", "ul", "ol", "li", "blockquote", "h4", "hr", "br"],
  ...["table", "thead", "tbody", "tr", "th", "td"],
] as const;

export type Piece =
  | string
  | { kind: "plain"; tag: (typeof plainTags)[number]; children: Prose; start?: number }
  | { kind: "code"; text: string }
  | { kind: "listing"; language: string; text: string }
  | { kind: "web"; url: string; children: Prose }
  | { kind: "lesson"; name: string; children: Prose }
  | { kind: "show"; changes: Scene; children: Prose }
  | { kind: "figure"; written: string; measure: Measure };

/** Every piece of some prose, however deep. */
export function piecesOf(prose: Prose): Exclude<Piece, string>[] {
  return prose.flatMap((piece) =>
    typeof piece === "string" ? [] : [piece, ...("children" in piece ? piecesOf(piece.children) : [])],
  );
}

/** A stranger's words in a message, at a length that leaves it readable. */
export function quoted(text: string): string {
  return `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;
}

/** Notes the mistake that an attempt throws, so that one reading finds them all. */
export function noting<T>(mistakes: Mistake[], attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (cause) {
    if (!(cause instanceof Mistake)) throw cause;
    mistakes.push(cause);
    return undefined;
  }
}

export function describeMistakes(mistakes: Mistake[]): string {
  const most = 8;
  const lines = [...new Set(mistakes.toSorted((a, b) => a.line - b.line).map(describeMistake))];
  return [...lines.slice(0, most), ...(lines.length > most ? [`And ${lines.length - most} more.`] : [])].join("\n");
}

function describeMistake({ line, message }: Mistake): string {
  return `Line ${line}: ${message}${/[.?!]$/.test(message) ? "" : "."}`;
}
