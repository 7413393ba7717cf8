import type { LinkState, StepName } from "../protocol";

/** Side is the second of two runs that are compared. */
export interface Side extends LinkState {
  /** Absent if its input is the same as the first's. */
  text?: string;
  focus?: Focus;
}

/** Focus is what a comparison shows. Each list has the first run's entry, and then the second's. */
export interface Focus {
  view?: "code" | "layouts";
  steps?: StepName[];
  unit?: string;
  layouts?: string[];
  metadata?: boolean;
}

/** Key says what an entry of a list is like: first closely, and then roughly. */
export type Key = [string, string];
