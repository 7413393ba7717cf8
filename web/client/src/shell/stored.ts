import { type Signal, signal } from "@preact/signals";

/** A preference that this browser keeps. In an embed or a report, or where storage is blocked, it lasts until the page is closed. */
export function stored<T extends boolean | number>(name: string, initial: T): Signal<T> {
  const key = `passlens-${name}`;
  const preference = signal(initial);
  try {
    if (document.querySelector("[data-guest]")) return preference;
    const kept = JSON.parse(localStorage.getItem(key) ?? "null");
    if (typeof kept === typeof initial) preference.value = kept;
  } catch {}
  preference.subscribe((value) => {
    try {
      if (value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  });
  return preference;
}

export function toggle(choice: Signal<boolean>) {
  choice.value = !choice.value;
}
