// The text that a back end printed. The Go package explorer documents it.

import type { Line } from "../protocol";

export interface OutputInfo {
  language: string;
  file: string;
  step: number;
  binary?: string;
}

export interface Output {
  lines: OutputLine[];
  /** In base64. */
  binary?: string;
}

export interface OutputLine extends Omit<Line, "number"> {
  function?: string;
}
