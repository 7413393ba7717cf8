import type { LinkState } from "../protocol";
import type { Invocation, Launch, Runnable } from "./protocol";

const smallLaunch: Launch = { groups: [1, 1, 1], groupSize: [8, 1, 1] };

/** The function that was picked to run, or else the one that was being looked at, or else main or the first. */
export function runnableOf(all: Runnable[], { invocation, unit }: Pick<LinkState, "invocation" | "unit">) {
  const named = (name?: string) => all.find((each) => each.function === name);
  return named(invocation?.function) ?? named(unit) ?? all[0];
}

/** What the user gave for a function, with suggestions for the rest. */
export function invocationOf(runnable: Runnable, given?: Invocation): Invocation & { args: string[] } {
  const own = given?.function === runnable.function ? given : undefined;
  return {
    function: runnable.function,
    args: (runnable.params ?? []).map((param, index) => own?.args?.[index] ?? param.suggestion),
    launch: runnable.kernel ? (own?.launch ?? smallLaunch) : undefined,
    budget: own?.budget,
  };
}
