import { describeGCN } from "./gcn";
import { ir, pseudos } from "./ir";
import { describePTX } from "./ptx";
import { describeSPIRV } from "./spirv";

/**
 * One sentence on an opcode of any language that the page shows. The spelling tells the language: where IR and PTX
 * share a name, PTX has modifiers after it, but for ret and call, which mean the same.
 */
export function describeOpcode(opcode: string): string | undefined {
  if (/^Op[A-Z]/.test(opcode)) return describeSPIRV(opcode);
  if (opcode.includes(".")) return describePTX(opcode);
  return ir.get(opcode) ?? pseudos.get(opcode) ?? (opcode.includes("_") ? describeGCN(opcode) : describePTX(opcode));
}

/** The whole opcode that has a place of a line in it, of which colours and marks may have made several pieces. */
export function opcodeAt(line: string, offset: number): string {
  const words = line.matchAll(/\w+(?:(?:\.|::)\w+)*/g);
  return [...words].find(({ index, 0: word }) => index <= offset && offset < index + word.length)?.[0] ?? "";
}
