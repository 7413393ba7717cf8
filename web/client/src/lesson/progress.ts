import { signal } from "@preact/signals";
import { readStoredJSON, writeStorage } from "../ui/storage";
import type { Lesson } from "./model";

/** Progress is how far a reader has come in one lesson, by the slugs of its steps. */
export interface Progress {
  latest?: string;
  /** Steps whose exercise is solved, or that have none and were seen. */
  done: string[];
}

const prefix = "passlens-lesson:";

/** What was noted in this tab. It stands in for the storage where a browser blocks that. */
const noted = signal(new Map<string, Progress>());

export function progressIn(key: string): Progress {
  const fallback = noted.value.get(key) ?? { done: [] };
  const stored = readStoredJSON(prefix + key) as Progress | null | undefined;
  return stored && Array.isArray(stored.done) ? stored : fallback;
}

export function noteStep(key: string, slug: string, isDone: boolean) {
  const { done } = progressIn(key);
  store(key, { latest: slug, done: isDone && !done.includes(slug) ? [...done, slug] : done });
}

export function forget(key: string) {
  store(key, { done: [] });
}

export function stepsDone(key: string, { steps }: Lesson): number {
  const { done } = progressIn(key);
  return steps.filter(({ slug }) => done.includes(slug)).length;
}

function store(key: string, progress: Progress) {
  writeStorage(prefix + key, JSON.stringify(progress));
  noted.value = new Map(noted.peek()).set(key, progress);
}
