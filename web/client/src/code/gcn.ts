import { tokenizerOf } from "./tokens";

const name = String.raw`[a-zA-Z_.$][\w.$]*`;
const special = "(?:vcc|exec|flat_scratch|xnack_mask)(?:_lo|_hi)?|scc|m0|null|off";

/** The tokens of one line of AMDGPU assembly, or of the YAML in its metadata. */
export const tokenizeGCN = tokenizerOf([
  ["comment", ";.*|//.*"],
  ["string", String.raw`"(?:[^"\\]|\\.)*"?`],
  ["label", String.raw`^(?!amdhsa\.)${name}:|\.L[\w.$]+`],
  ["meta", String.raw`(?<=^\s*(?:- )?)(?:amdhsa)?\.[\w.]+:?|@[\w@]+`],
  ["opcode", String.raw`(?<=^\s*)[a-z]+_\w+`],
  ["local", String.raw`(?:(?:[sva]|ttmp)(?:\d+(?:\.[lh])?|\[\d+:\d+\])|${special})(?![\w.$])`],
  ["constant", String.raw`-?\d[\w.]*`],
  ["type", String.raw`(?:offset\d?|offen|glc|slc|dlc|clamp|(?:vm|lgkm|exp)cnt)\b`],
  ["global", `${name}(?=@)`],
  [undefined, name],
]);
