import { signal } from "@preact/signals";
import { stored } from "../ui/stored";

/** Whether the input is a narrow strip, which leaves its room to the result. */
export const isInputFolded = signal(false);

export const isPresenting = stored<boolean>("presenting", false);

/** Speech input types letters, so the shortcuts that are one character can be switched off. */
export const usesLetters = stored<boolean>("letters", true);
