import type { PassInfo } from "../protocol";

export interface Choice {
  label: string;
  purpose: string;
}

/** Completion offers replacements for the word around the caret. */
export interface Completion {
  from: number;
  to: number;
  choices: Choice[];
}

/** Offers passes or, between < and >, the options of the pass before them. */
export function complete(pipeline: string, caret: number, passes: PassInfo[]): Completion {
  const before = pipeline.slice(0, caret);
  const from = caret - (/[\w-]*$/.exec(before)?.[0].length ?? 0);
  const to = caret + (/^[\w-]*/.exec(pipeline.slice(caret))?.[0].length ?? 0);
  const typed = pipeline.slice(from, caret);
  const [, owner, options = ""] = /([\w-]+)<([^<>]*)$/.exec(pipeline.slice(0, from)) ?? [];
  const isAfterValue = /[=>)]\s*$/.test(pipeline.slice(0, from));
  const all = isAfterValue ? [] : owner ? optionsOf(owner, options, passes) : passes.map(passChoice);
  const starting = all.filter(({ label }) => label.startsWith(typed));
  const containing = all.filter(({ label }) => !label.startsWith(typed) && label.includes(typed));
  const choices = [...starting, ...containing];
  const isFinished = choices.length === 1 && choices[0]?.label === pipeline.slice(from, to);
  return { from, to, choices: isFinished ? [] : choices };
}

function passChoice({ name, purpose }: PassInfo): Choice {
  return { label: name, purpose };
}

function optionsOf(pass: string, given: string, passes: PassInfo[]): Choice[] {
  const used = given.split(";").map((option) => option.split("=")[0]);
  return (passes.find(({ name }) => name === pass)?.options ?? [])
    .filter(({ name }) => !used.includes(name))
    .map(({ name, purpose, number }) => ({ label: number ? `${name}=` : name, purpose }));
}

/** Puts a choice in, and closes the options if they are open. */
export function accept(pipeline: string, { from, to }: Completion, { label }: Choice): { text: string; caret: number } {
  const head = pipeline.slice(0, from) + label;
  const tail = pipeline.slice(to);
  const needsClosing = /<[^<>]*$/.test(head) && !/^[^<,]*>/.test(tail);
  const isComplete = needsClosing && !label.endsWith("=");
  return { text: head + (needsClosing ? ">" : "") + tail, caret: head.length + (isComplete ? 1 : 0) };
}
