import { type Signal, signal } from "@preact/signals";
import { readStoredJSON, writeStorage } from "./storage";

/** A preference that this browser keeps. In an embed or a report, or where storage is blocked, it lasts until the page is closed. */
export function stored<T extends boolean | number>(name: string, initial: T): Signal<T> {
  const key = `passlens-${name}`;
  const preference = signal(initial);
  if (document.querySelector("[data-guest]")) return preference;
  const kept = readStoredJSON(key);
  if (typeof kept === typeof initial) preference.value = kept as T;
  preference.subscribe((value) => writeStorage(key, value === initial ? undefined : JSON.stringify(value)));
  return preference;
}

export function toggle(choice: Signal<boolean>) {
  choice.value = !choice.value;
}
