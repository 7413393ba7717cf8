import type { Description, Module, PassInfo, Step, Target, Trace } from "../protocol";

/** Request names a step, and the file that has the input of its run. */
export interface Request {
  description: Description;
  trace: Trace;
  module: Module;
  step: number;
  fileName: string;
  /** Whether the passes are those that the input chose, with none switched off. */
  isStandard: boolean;
  ignoreOptnone?: boolean;
}

/** Recipe is a command, or only the reason why there is none. */
export interface Recipe {
  title: string;
  command?: string;
  /** Whether the command's result is that of the step. */
  verdict: "same" | "differs" | "none";
  notes: string[];
}

/** The steps that were taken up to the one in question. Passes that are off made none, and rounds made several. */
export function stepsSoFar({ module, step }: Request): Step[] {
  return module.steps.slice(1, step + 1);
}

export function passOf({ description }: Request, { pass }: Step): PassInfo | undefined {
  return description.passes.find(({ name }) => name === pass);
}

export function targetFlags({ triple, cpu, features, level, flags = {} }: Target): string[] {
  return [
    ...(triple ? [`-mtriple=${triple}`] : []),
    ...(cpu ? [`-mcpu=${cpu}`] : []),
    ...(features ? [`-mattr=${features}`] : []),
    ...(level === "O0" ? ["-O0"] : []),
    ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`),
  ];
}

/** Names for a sentence, each once: "`a`, `b` and `c`". */
export function listed(names: string[]): string {
  const [most, all] = [4, [...new Set(names)].map((name) => `\`${name}\``)];
  const shown = all.length > most ? [...all.slice(0, most - 1), `${all.length - most + 1} more`] : all;
  return new Intl.ListFormat("en-GB").format(shown);
}
