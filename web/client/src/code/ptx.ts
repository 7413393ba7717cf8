import { tokenizerOf } from "./tokens";

const type = String.raw`\.(?:[bsuf]\d+(?:x\d)?|bf16(?:x2)?|tf32|pred)\b`;
const name = String.raw`[a-zA-Z_$][\w$]*`;

/** The tokens of one line of PTX. An instruction's types are set apart from the rest of its name. */
export const tokenizePTX = tokenizerOf([
  ["comment", String.raw`//.*|/\*.*?\*/`],
  ["string", '"[^"]*"?'],
  ["label", String.raw`(?<=^\s*)${name}:(?!:)|\$L_[\w$]*`],
  ["local", String.raw`@?!?%[\w$]+(?:\.[xyzw]\b)?`],
  ["type", type],
  ["opcode", String.raw`(?<=(?:^|[{;])\s*(?:@!?%?\w+\s+)?)[a-z][a-z\d]*\b(?=[.\s;])(?!\s*[,}])`],
  ["opcode", String.raw`(?<=\w)\.\w+(?:::\w+)*`],
  ["meta", String.raw`\.\w+`],
  ["constant", String.raw`-?\d[\w.]*`],
  ["global", name],
]);
