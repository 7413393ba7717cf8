import type { Role } from "../protocol";

export const roles: Record<Role, { name: string; meaning: string }> = {
  header: { name: "header", meaning: "Bookkeeping of the ABI" },
  promise: { name: "promise", meaning: "The coroutine's promise object" },
  argument: { name: "argument", meaning: "A parameter, or the memory of a byval one" },
  variable: { name: "variable", meaning: "The memory of an alloca" },
  copy: { name: "compiler's copy", meaning: "Memory that the program did not ask for" },
  spill: { name: "spill", meaning: "An SSA value that is stored and loaded again" },
  "callee-saved": { name: "callee-saved", meaning: "The caller's value of a register that this function changes" },
  emergency: { name: "emergency", meaning: "Keeps a temporary VGPR while a spill sequence uses it" },
  padding: { name: "padding", meaning: "Unused bytes that keep what follows aligned" },
  stack: { name: "on the stack", meaning: "An alloca that stays on the stack" },
  promoted: { name: "in registers", meaning: "A variable that a pass took out of memory" },
  dynamic: { name: "dynamic", meaning: "A variable whose size is known only at run time" },
  section: { name: "section", meaning: "A section of a SPIR-V module" },
  instruction: { name: "instruction", meaning: "An instruction of a SPIR-V module" },
  recomputed: { name: "recomputed", meaning: "A value that is computed again where it is needed" },
};
