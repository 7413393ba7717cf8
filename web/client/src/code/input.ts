import type { Text } from "@codemirror/state";
import { tokenizeMIR } from "./mir";
import { tokenizeWords } from "./spirv";
import { type Tokenizer, tokenize } from "./tokens";

const linesSearched = 400;

/** MIR is YAML: its first line that is no comment starts a document or has a key, and IR has neither outside a function. */
export function isMIR(text: Text): boolean {
  for (const line of text.iterLines(1, Math.min(text.lines, linesSearched) + 1)) {
    if (!/^\s*(#|$)/.test(line)) return /^\s*(---|\w+:)(\s|$)/.test(line);
  }
  return false;
}

/** A SPIR-V module is in the editor as its words in hexadecimal, which begin with its magic number. */
export function isWords(text: Text): boolean {
  for (const line of text.iterLines(1, Math.min(text.lines, linesSearched) + 1)) {
    if (!/^\s*(;|\/\/|$)/.test(line)) return /^\s*(big-endian|(0x)?07230203)\b/.test(line);
  }
  return false;
}

/** Gives the tokenizer for each line of an input. MIR may begin with a document of IR. */
export function tokenizersOf(text: Text): (line: number) => Tokenizer {
  if (isWords(text)) return () => tokenizeWords;
  if (!isMIR(text)) return () => tokenize;
  let [number, first, last] = [0, 0, 0];
  for (const line of text.iterLines()) {
    number++;
    if (!first && /^\s*---\s+\|/.test(line)) first = number + 1;
    else if (first ? /^(\.\.\.|---)/.test(line) : !/^\s*(#|$)/.test(line)) break;
    last = number;
  }
  return (line) => (first && line >= first && line <= last ? tokenize : tokenizeMIR);
}
