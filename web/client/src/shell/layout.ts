import { signal } from "@preact/signals";

/** Whether the input is a narrow strip, which leaves its room to the result. */
export const isInputFolded = signal(false);
