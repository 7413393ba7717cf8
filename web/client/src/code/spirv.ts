import { tokenizerOf } from "./tokens";

/** The tokens of one line of SPIR-V assembly. */
export const tokenizeSPIRV = tokenizerOf([
  ["comment", ";.*"],
  ["string", String.raw`"(?:\\.|[^"\\])*"?`],
  ["local", String.raw`%\w+`],
  ["type", String.raw`\bOpType\w+`],
  ["opcode", String.raw`\bOp[A-Z]\w*`],
  ["constant", String.raw`[-!]?\b\d[\w.+-]*(?!\w)(?<!\dD)`],
  ["global", String.raw`\w+`],
]);

/** A module's words in hexadecimal are left plain. */
export const tokenizeWords = tokenizerOf([["comment", ";.*|//.*"]]);
