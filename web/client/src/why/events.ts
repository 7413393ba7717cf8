import type { StoryEvent } from "../protocol";

/** Told is an event, and every function in which the same words are true of the same step. */
export interface Told extends StoryEvent {
  functions: string[];
}

/** A split does the same thing in each part that it makes; that is told once. */
export function withoutRepeats(events: StoryEvent[]): Told[] {
  const told = new Map<string, Told>();
  for (const event of events) {
    const key = JSON.stringify([event.step, event.kind, event.sentence]);
    const first = told.get(key);
    if (!first) told.set(key, { ...event, functions: [event.function] });
    else if (!first.functions.includes(event.function)) first.functions.push(event.function);
  }
  return [...told.values()];
}
