/** The address of a built file. A report carries its files, and notes on each where it was unpacked to. */
export function assetURL(name: string): string {
  return document.getElementById(name)?.dataset.url ?? new URL(name, import.meta.url).href;
}
