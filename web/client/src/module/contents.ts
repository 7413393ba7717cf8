import { bytesOf } from "../engine/base64";
import { oncePer } from "../ui/once";
import type { Instruction, Section, SPIRV } from "./protocol";

/** Operand is some words of an instruction, and what they say. The first of an instruction is its opcode. */
interface Operand {
  text: string;
  words: string[];
}

const token = /"(?:\\.|[^"\\])*"|\S+/gs;
const idOrString = /"(?:\\.|[^"\\])*"|%\d+/gs;

/** Divides an instruction's text into the id that it defines, which may be empty, and the rest. */
export function splitResult(text: string): [result: string, rest: string] {
  return text.startsWith("%") ? [text.slice(0, text.indexOf(" ")), text.slice(text.indexOf("=") + 2)] : ["", text];
}

/** Contents looks things up in a module. Instructions are known by their indices, and ids by their text, such as "%7". */
export class Contents {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly instructions: Instruction[];
  /** Whether debug information gives some instructions a line of the source program. */
  readonly hasSources: boolean;
  readonly faulty: number[] = [];
  readonly byKey = new Map<string, number>();
  private readonly definitions = new Map<string, number[]>();
  private readonly needs = new Map<number, number[]>();
  private users?: Map<string, number[]>;

  constructor(readonly module: SPIRV) {
    this.bytes = bytesOf(module.binary);
    this.instructions = module.instructions;
    this.hasSources = module.instructions.some(({ source }) => source);
    for (const [index, { key, text, faults, neededBy }] of module.instructions.entries()) {
      this.byKey.set(key, index);
      if (faults) this.faulty.push(index);
      if (text.startsWith("%")) append(this.definitions, splitResult(text)[0], index);
      for (const needer of neededBy ?? []) append(this.needs, needer, index);
    }
  }

  /** An invalid module may define an id more than once, or never. */
  definitionsOf(id: string): number[] {
    return this.definitions.get(id) ?? [];
  }

  definitionOf(id: string): Instruction | undefined {
    return this.instructions[this.definitionsOf(id)[0] ?? -1];
  }

  usersOf(id: string): number[] {
    if (!this.users) {
      this.users = new Map();
      for (const [index, { text }] of this.instructions.entries()) {
        for (const used of splitResult(text)[1].match(idOrString) ?? []) append(this.users, used, index);
      }
    }
    return this.users.get(id) ?? [];
  }

  /** The capabilities and extensions that an instruction needs. */
  needsOf(index: number): number[] {
    return this.needs.get(index) ?? [];
  }

  /** The section that an instruction stands in, and then the part of it. */
  pathTo(index: number): Section[] {
    const holds = ({ first, count }: Section) => first <= index && index < first + count;
    const section = this.module.sections.find(holds);
    return [section, section?.parts?.find(holds)].filter((each) => each !== undefined);
  }

  /** In hexadecimal. */
  wordsOf({ offset }: Instruction, most = Number.POSITIVE_INFINITY): string[] {
    const view = new DataView(this.bytes.buffer);
    const word = (at: number) => view.getUint32(offset + 4 * at, !this.module.bigEndian);
    return Array.from({ length: Math.min(word(0) >>> 16, most) }, (_, at) => word(at).toString(16).padStart(8, "0"));
  }

  /** In the order of the words, where the result comes after its type and not in front. */
  operandsOf(instruction: Instruction): Operand[] {
    const words = this.wordsOf(instruction);
    const [result, rest] = splitResult(instruction.text);
    const texts: string[] = rest.match(token) ?? [];
    if (result) texts.splice(`%${Number.parseInt(words[1] ?? "", 16)}` === result ? 1 : 2, 0, result);
    let end = 0;
    return texts.map((text, at) => {
      const start = end;
      end += instruction.widths?.[at - 1] ?? 1;
      return { text, words: words.slice(start, end) };
    });
  }
}

function append<Key>(lists: Map<Key, number[]>, key: Key, index: number) {
  const list = lists.get(key);
  if (!list) lists.set(key, [index]);
  else if (list.at(-1) !== index) list.push(index);
}

export const contentsOf = oncePer((module: SPIRV) => new Contents(module));
