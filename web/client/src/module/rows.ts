import type { Section } from "./protocol";

export interface Heading {
  section: Section;
  /** A section's place in the specification's order, from 1. A part has none. */
  number?: number;
  isOpen: boolean;
}

/** Row is a heading, or the index of an instruction. */
export type Row = Heading | number;

/** The rows of a module, given the keys of the sections that are closed. */
export function rowsOf(sections: Section[], closed: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  const add = (section: Section, number?: number) => {
    const { key, first, count, parts = [] } = section;
    const isOpen = count > 0 && !closed.has(key);
    rows.push({ section, number, isOpen });
    if (!isOpen) return;
    // What is misplaced may stand before the first part.
    for (let index = first; index < (parts[0]?.first ?? first + count); index++) rows.push(index);
    for (const part of parts) if (part.count > 0) add(part);
  };
  for (const [index, section] of sections.entries()) add(section, index + 1);
  return rows;
}

/** The keys to close for an outline: sections that have parts stay open, to list them. */
export function outlineKeys(sections: Section[]): string[] {
  return sections.flatMap((section) => section.parts ?? [section]).map((section) => section.key);
}
