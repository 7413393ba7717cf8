import type { Layout, Line, Module } from "../protocol";
import type { Execution } from "../run/protocol";
import { outputOf } from "../run/report";
import { type Measure, Mistake, quoted } from "./model";
import { oneOf, readSettings, splitSettings } from "./settings";

/** Subject is one function at one step of one run. */
export interface Subject {
  module: Module;
  /** A back end draws nothing for a function that never had a variable in memory. */
  needsNoStack: boolean;
  listing(): Promise<Line[]>;
  layout(): Promise<Layout>;
  output(): Promise<{ text: string }[]>;
  execution(): Promise<Execution>;
}

/** Absence says why a subject has no such figure. It may be the reader's doing as well as the author's. */
export class Absence extends Error {}

export type Value = number | string;

interface Gauge {
  argument?: "needed" | "optional";
  /** As in "The size is 48". */
  noun(argument: string, call: string): string;
  read(subject: Subject, argument: string): Promise<Value>;
}

const gauges: Record<string, Gauge> = {
  instructions: {
    noun: () => "number of instructions",
    read: async ({ listing }) => {
      const lines = (await listing()).filter(({ id, text }) => id && /^\s+[^\s#]/.test(text));
      return new Set(lines.map(({ id }) => id)).size;
    },
  },
  blocks: {
    noun: () => "number of blocks",
    read: async ({ listing }) => {
      const body = (await listing()).filter(({ text }) => /^(\s+\S|\S+:)/.test(text));
      return body.filter(({ text }, index) => index === 0 || /^\S/.test(text)).length;
    },
  },
  count: {
    argument: "needed",
    noun: (words) => `number of lines with ${quoted(words)}`,
    read: async ({ listing }, words) => linesWith(await listing(), words).length,
  },
  output: {
    argument: "needed",
    noun: (words) => `number of lines of the output with ${quoted(words)}`,
    read: async ({ output }, words) => linesWith(await output(), words).length,
  },
  passes: { noun: () => "number of passes", read: async ({ module }) => module.steps.length - 1 },
  size: {
    argument: "optional",
    noun: (name) => (name ? `size of ${name}` : "size"),
    read: async ({ layout, needsNoStack }, name) => {
      if (name) return placeOf(await layout(), name).item.size;
      return needsNoStack ? 0 : (await layout()).size;
    },
  },
  offset: {
    argument: "needed",
    noun: (name) => `offset of ${name}`,
    read: async ({ layout }, name) => placeOf(await layout(), name).field.offset,
  },
  align: { noun: () => "alignment", read: async ({ layout }) => (await layout()).align },
  padding: { noun: () => "padding", read: async ({ layout }) => (await layout()).padding },
  context: {
    noun: () => "size of the context",
    read: async ({ layout }) => present((await layout()).coroutine?.context, "async context").size,
  },
  "copy-loops": {
    noun: () => "number of copy loops",
    read: async ({ layout }) => (await layout()).frame?.loops?.length ?? 0,
  },
  lanes: {
    noun: () => "number of lanes in use",
    read: async (subject) => (await spillsOf(subject)).values?.flatMap(({ lanes = [] }) => lanes).length ?? 0,
  },
  spills: {
    argument: "optional",
    noun: (path) => `number of spilled values${path && ` on the path ${path}`}`,
    read: async (subject, path) => {
      const { values = [] } = await spillsOf(subject);
      return values.filter(({ moves = [] }) => !path || moves.some((move) => move.path === path)).length;
    },
  },
  budget: { noun: () => "budget of SGPRs", read: async (subject) => (await spillsOf(subject)).sgprs.budget },
  reserved: {
    noun: () => "number of reserved SGPRs",
    read: async (subject) => (await spillsOf(subject)).sgprs.reserved,
  },
  result: {
    noun: (_, call) => `result of ${call}`,
    read: async ({ execution }) => present((await execution()).result, "result"),
  },
  printed: {
    noun: (_, call) => `text that ${call} prints`,
    read: async ({ execution }) => printedBy(await execution()),
  },
  executed: {
    argument: "optional",
    noun: (opcode) => `number of ${opcode || "all"} instructions executed`,
    read: async ({ execution }, opcode) => {
      const { instructions, executed } = await execution();
      return opcode ? (executed?.find((each) => each.opcode === opcode)?.count ?? 0) : instructions;
    },
  },
  allocations: { noun: () => "number of allocations", read: async ({ execution }) => (await execution()).allocations },
};

const spillPaths = ["lanes", "saved-exec", "inverted-exec", "long-branch", "direct"];

/** Reads "count phi; pass: input". */
export function readMeasure(text: string, line: number): Measure {
  const [head = "", ...settings] = splitSettings(text);
  const [word = ""] = head.split(/\s/, 1);
  const name = oneOf(Object.keys(gauges), word, "measure", line);
  const argument = head.slice(word.length).trim();
  const takes = gauges[name]?.argument;
  if (argument && !takes) throw new Mistake(line, `nothing can follow “${name}” but a ; and settings`);
  if (!argument && takes === "needed") throw new Mistake(line, `“${name}” needs to be told of what`);
  if (name === "spills" && argument) oneOf(spillPaths, argument, "path", line);
  return { name, argument, changes: readSettings(settings, line), line };
}

export function take({ name, argument }: Measure, subject: Subject): Promise<Value> {
  return present(gauges[name], "such measure").read(subject, argument);
}

export function nounOf({ name, argument, changes }: Measure, call: string): string {
  return `${gauges[name]?.noun(argument, call)}${changes.function ? ` in ${changes.function}` : ""}`;
}

/** Whether two figures are the same, however their digits are grouped. */
export function agree(a: Value, b: Value): boolean {
  const plain = (value: Value) => {
    const text = String(value).trim().replaceAll("−", "-");
    return /^-?\d{1,3}(,\d{3})+$/.test(text) ? text.replaceAll(",", "") : text.replace(/^0+(?=\d)/, "");
  };
  return plain(a) === plain(b);
}

/** The lines that have some words whole: "add" is not found in "%add" or "fadd", nor in a comment. */
export function linesWith<T extends { text: string }>(lines: T[], words: string): T[] {
  const joins = (a = " ", b = " ") => /^[\w.%@$]{2}$/.test(a + b);
  return lines.filter(({ text }) => {
    const code = text.split(/(?:^|\s)(?:;|\/\/)/, 1)[0] ?? "";
    for (let at = code.indexOf(words); at >= 0; at = code.indexOf(words, at + 1)) {
      if (!joins(code[at - 1], words[0]) && !joins(words.at(-1), code[at + words.length])) return true;
    }
    return false;
  });
}

export function isNamed(item: { key: string; name: string; irName?: string }, name: string): boolean {
  return [item.key, item.name, item.irName].includes(name);
}

/** What a run printed, on one line. */
export function printedBy(execution: Execution): string {
  return outputOf(execution).trim().replace(/\s+/g, " ");
}

function placeOf(layout: Layout, name: string) {
  const places = layout.fields?.flatMap((field) => field.items?.map((item) => ({ field, item })) ?? []);
  return present(
    places?.find(({ item }) => isNamed(item, name)),
    `field ${quoted(name)}`,
  );
}

async function spillsOf({ layout }: Subject) {
  return present((await layout()).spills, "map of spills");
}

export function present<T>(thing: T | null | undefined, noun: string): T {
  if (thing === undefined || thing === null) throw new Absence(`there is no ${noun}`);
  return thing;
}
