import type { Line } from "../protocol";

/** The first stop is where an instruction of IR begins; assembly lines up its operands at the others. */
const firstStop = 2;
const stopEvery = 8;

/** Lines are wrapped and measured by counting characters, so a tab must become the spaces that it stands for. */
export function withoutTabs(line: Line): Line {
  if (!line.text.includes("\t")) return line;
  const moved: number[] = [];
  let text = "";
  for (const unit of line.text.split("")) {
    moved.push(text.length);
    const past = text.length - firstStop;
    text += unit === "\t" ? " ".repeat(past < 0 ? -past : stopEvery - (past % stopEvery)) : unit;
  }
  return withText(line, text, (offset) => moved[offset] ?? text.length);
}

/** Gives a line another text, and moves its references and marks along. */
export function withText(line: Line, text: string, shift: (offset: number) => number): Line {
  return {
    ...line,
    text,
    refs: line.refs?.map((value, at) => (at % 3 === 2 ? value : shift(value))),
    marks: line.marks?.map(shift),
  };
}
