import { createContext } from "preact";
import { useCallback, useContext } from "preact/hooks";
import type { Line, Module } from "../protocol";
import { isFunction } from "../state/place";
import { tokenizeGCN } from "./gcn";
import { tokenizeMIR } from "./mir";
import { tokenizePTX } from "./ptx";
import { type Span, spansOf } from "./spans";
import { tokenizeSPIRV } from "./spirv";
import { type Tokenizer, tokenize } from "./tokens";

/** By the name that the engine gives a module's output. Text in any other language is left plain. */
const outputLanguages: Record<string, Tokenizer> = {
  gcn: tokenizeGCN,
  ptx: tokenizePTX,
  spirv: tokenizeSPIRV,
};

const plain: Tokenizer = () => [];

export function tokenizerOfOutput(module: Module): Tokenizer {
  return outputLanguages[module.output?.language ?? ""] ?? plain;
}

/** The tokenizer for a unit's text at a step. Machine IR has only functions; the rest stays IR until it is printed. */
export function tokenizerAt(module: Module, step: number, unit: string): Tokenizer {
  const level = module.steps[step]?.level;
  if (level === "asm") return tokenizerOfOutput(module);
  return level === "mir" && isFunction(unit) ? tokenizeMIR : tokenize;
}

/** The two steps on screen are in different languages across instruction selection and printing. */
export const Tokenizers = createContext({ before: tokenize, after: tokenize });

/** The spans of part of a line on screen. Between two languages nearly every word differs, so none is marked. */
export function useSpans(side: "before" | "after"): (line: Line, from: number, to?: number) => Span[] {
  const tokenizers = useContext(Tokenizers);
  const isTranslation = tokenizers.before !== tokenizers.after;
  const tokenizer = tokenizers[side];
  return useCallback(
    (line, from, to) => spansOf(isTranslation ? { ...line, marks: [] } : line, from, to, tokenizer),
    [isTranslation, tokenizer],
  );
}
