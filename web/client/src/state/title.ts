import type { Text } from "@codemirror/state";
import { isWords } from "../code/input";

const linesSearched = 400;
const longestTitle = 60;

/** A name for a text that has none: the file it was compiled from, or else its first function. */
export function titleOf(text: Text): string {
  if (isWords(text)) return "SPIR-V module";
  let firstFunction: string | undefined;
  for (const whole of text.iterLines(1, Math.min(text.lines, linesSearched) + 1)) {
    const line = whole.slice(0, 1000);
    const file = /^\s*source_filename = "(?:[^"]*[/\\])?([^"]+)"/.exec(line)?.[1];
    if (file) return file.slice(0, longestTitle);
    firstFunction ??= /^\s*define [^@]*(@(?:"[^"]*"|[-\w.$]+))/.exec(line)?.[1] ?? /^name: +(\S+)/.exec(line)?.[1];
  }
  return firstFunction?.slice(0, longestTitle) ?? "Untitled";
}

/** The name to download a text under. */
export function fileNameFor(title: string, extension = "ll"): string {
  const stem = title.replace(/\.\w+$/, "").replace(/[^\w.-]+/g, "-");
  return `${stem.replace(/^[-.]+|-+$/g, "") || "input"}.${extension}`;
}
