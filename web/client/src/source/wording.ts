import type { Trace } from "../protocol";
import type { Place } from "../state/place";

/** What a line of the input is called. The editor may have none of a log's lines, and a program's need no other name. */
export function lineWord({ start, log }: Trace): string {
  return start ? "line" : log ? "log line" : "input line";
}

/** What the first step holds. */
export function aboutInput(trace: Trace | undefined, { module }: Place): string {
  const pass = module.caller ? module.steps[1]?.pass : "coro-split";
  return {
    coroutines: `The IR as clang's own pipeline has it just before ${pass} runs on this function.`,
    optimised: "Clang's optimised IR. The steps after it are those of passlens's own back end.",
    unoptimised: "Clang's IR before any pass. The steps after it are passlens's own.",
    text: "The input as it was read, before any pass.",
  }[trace?.start ?? "text"];
}
