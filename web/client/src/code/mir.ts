import { tokenizerOf } from "./tokens";

const flags =
  "frame-setup|frame-destroy|nnan|ninf|nsz|arcp|contract|afn|reassoc|nuw|nsw|exact|nofpexcept|nomerge|\
unpredictable|noconvergent|nneg|disjoint|nusw|samesign|inbounds";
const registerStates = "undef|dead|early-clobber|renamable|internal|killed";
const word = String.raw`[a-zA-Z_][-\w.]*`;
const name = String.raw`(?:"[^"]*"?|[-\w.$]+)`;

/** The tokens of one line of LLVM's MIR text. */
export const tokenizeMIR = tokenizerOf([
  ["comment", String.raw`;.*|/\*.*?\*/|^\s*#.*`],
  ["label", String.raw`(?<=^\s{0,8})bb\.\d+[-\w.$]*`],
  ["meta", String.raw`(?<=^\s{0,8}|[{,] )${word}:(?=\s|$)|![-\w.]+`],
  ["local", String.raw`%(?:ir|ir-block)\.${name}|%[-\w.$]+|\$[\w.]+`],
  ["type", String.raw`(?<=[%$][\w.]+:)\w+|(?<=(?:load|store) \()[^()]+(?=\))`],
  ["global", `[@&]${name}`],
  ["string", `"[^"]*"?|'[^']*'`],
  ["constant", String.raw`-?\d[\w.]*(?:(?<=e)[-+]\d+)?`],
  [undefined, String.raw`(?:${flags}|${registerStates})(?![-\w.])`],
  ["opcode", String.raw`(?<=(?:^\s*|= )(?:(?:${flags}) )*)${word}`],
  [undefined, word],
]);
