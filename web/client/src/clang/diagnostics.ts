import type { Text } from "@codemirror/state";
import type { Diagnostic } from "../protocol";

/** ClangMessage has a line only if it is about the text in the editor, or about a file that the line includes. */
export interface ClangMessage extends Diagnostic {
  severity: "error" | "warning" | "note";
  /** Where it is, if that is another file. */
  elsewhere?: string;
}

export interface ClangDiagnostic extends ClangMessage {
  notes: ClangMessage[];
}

/** With these, each message is one line, and has the ranges that clang would underline. */
export const diagnosticFlags = [
  "-fno-caret-diagnostics",
  "-fno-color-diagnostics",
  "-fmessage-length=0",
  "-fdiagnostics-format=clang",
  "-fdiagnostics-print-source-range-info",
];

/** Most lines may be dumps of IR, where a block can be called "error" too, with spaces after its colon. */
const ofInterest = /^(?:In file included |(?:[^\s;@!].*? )?(?:error|warning|note|remark): \S).*/gm;
const placed = /^(.+?):(\d+):(\d+):((?:\{[\d:-]+\})*):? (?:fatal )?(error|warning|note|remark): (.*)/;
const unplaced = /^(?:[\w+ ()-]+: )?(?:fatal )?(error|warning|note|remark): (.*)/;
const inclusion = /^In file included from (.+?):(\d+):/;
const mostDiagnostics = 200;

/** Reads what clang said about the file `name`, whose text is `text`. */
export function readDiagnostics(messages: string, name: string, text: Text): ClangDiagnostic[] {
  const diagnostics: ClangDiagnostic[] = [];
  const isMain = (file = "") => file.replace(/^\.\//, "") === name;
  // clang names the chain of includes only when it changes.
  let includeLine: number | undefined;
  let parent: ClangDiagnostic | undefined;
  for (const [line] of messages.matchAll(ofInterest)) {
    const [, includer, from] = inclusion.exec(line) ?? [];
    if (from) {
      if (isMain(includer)) includeLine = Number(from);
      continue;
    }
    const [, file, row, column, ranges = "", ...said] = placed.exec(line) ?? [];
    const [severity, message = ""] = file ? said : (unplaced.exec(line)?.slice(1) ?? []);
    if (severity === "remark") parent = undefined;
    if (severity !== "error" && severity !== "warning" && severity !== "note") continue;
    const found: ClangMessage = { severity, message };
    if (severity === "warning" && diagnostics.length >= mostDiagnostics) {
      parent = undefined;
      continue;
    }
    if (isMain(file)) Object.assign(found, extentOf(text, Number(row), Number(column), ranges));
    else if (file)
      found.elsewhere = `${file.replace(/^(\.\/|\/usr\/include\/(c\+\+\/v1\/|wasm32-wasip1\/)?)/, "")}:${row}:${column}`;
    if (severity === "note") {
      parent?.notes.push(found);
    } else {
      parent = { ...found, notes: [], ...(found.elsewhere && includeLine && { line: includeLine }) };
      diagnostics.push(parent);
    }
  }
  // The line that instantiates a header's template says more than the one that includes it.
  return diagnostics.map((each) => {
    const { line, column, length } = (each.elsewhere && each.notes.find((note) => note.line)) || each;
    return { ...each, line, column, length };
  });
}

/** The token at the caret, and the ranges on its line. clang counts bytes, and the editor characters. */
function extentOf(text: Text, row: number, caret: number, ranges: string) {
  if (row < 1) return {};
  const line = Math.min(row, text.lines);
  const bytes = new TextEncoder().encode(text.line(line).text);
  const decoder = new TextDecoder();
  const columnOf = (byte: number) => [...decoder.decode(bytes.subarray(0, byte - 1))].length + 1;
  const token = /^(?:[\p{L}\p{N}_$]+|"[^"]*"|.)/u.exec(decoder.decode(bytes.subarray(caret - 1)))?.[0] ?? "";
  let [from, to] = [columnOf(caret), columnOf(caret) + [...token].length];
  for (const [, firstRow, first, lastRow, last] of ranges.matchAll(/(\d+):(\d+)-(\d+):(\d+)/g)) {
    if (Number(firstRow) !== row || Number(lastRow) !== row) continue;
    [from, to] = [Math.min(from, columnOf(Number(first))), Math.max(to, columnOf(Number(last)))];
  }
  // A missing semicolon is reported just past the line's end, where there is nothing to underline.
  return from === to && from > 1 ? { line, column: from - 1, length: 1 } : { line, column: from, length: to - from };
}
