import type { App } from "../state/app";
import { isInputFolded } from "./layout";

export interface Shortcut {
  /** As KeyboardEvent.key has it, and as the list of keys shows it. */
  key: string;
  cap?: string;
  purpose: string;
  /** Without one, the key belongs to a view, and is here only to be listed. */
  act?(app: App): void;
}

const press = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.click();

/** Every key of the page, under the heading that `?` lists it by. */
export const shortcuts: Record<string, Shortcut[]> = {
  Steps: [
    { key: "ArrowLeft", cap: "←", purpose: "Previous step that changed something", act: ({ go }) => go.stepBy(-1) },
    { key: "ArrowRight", cap: "→", purpose: "Next step that changed something", act: ({ go }) => go.stepBy(1) },
    { key: "Shift-click", purpose: "On a step, compare with it" },
  ],
  Views: [
    { key: "1", purpose: "Diff", act: ({ go }) => go.showTab("diff") },
    { key: "2", purpose: "Frame, or the next picture", act: ({ go }) => go.showNextPicture() },
    { key: "3", purpose: "Graph", act: ({ go }) => go.showTab("graph") },
    { key: "4", purpose: "Run", act: ({ go }) => go.showTab("run") },
    { key: "5", purpose: "Output", act: ({ go }) => go.showTab("output") },
  ],
  "In a view": [
    { key: "n", purpose: "Next change in the diff", act: press(".next-change") },
    { key: "p", purpose: "Previous change in the diff", act: press(".previous-change") },
    { key: "↑ ↓", purpose: "Select the line or field above or below" },
    { key: "Escape", cap: "Esc", purpose: "Clear the selection", act: ({ go }) => go.clearSelection() },
    { key: "+", purpose: "Zoom in on the graph", act: press(".zoom-in") },
    { key: "-", cap: "−", purpose: "Zoom out", act: press(".zoom-out") },
    { key: "0", purpose: "Fit the graph", act: press(".zoom-fit") },
    { key: "Shift-arrows", purpose: "Pan the graph" },
  ],
  Menus: [
    { key: "f", purpose: "Pick a function", act: press(".unit-picker > button") },
    { key: "l", purpose: "Edit the pipeline as a list", act: press(".pass-list > button") },
    { key: "s", purpose: "Pick the language, its level and its flags", act: press(".language-picker > button") },
    { key: "t", purpose: "Pick a target", act: press(".target-picker > button") },
    { key: "x", purpose: "Examples", act: press(".examples > button") },
    { key: "o", purpose: "Open a file or a draft", act: press(".open > button") },
    { key: "S", purpose: "Share", act: press(".share > button") },
  ],
  Page: [
    {
      key: "b",
      purpose: "Fold the input away, or back",
      act: () => {
        isInputFolded.value = !isInputFolded.value;
      },
    },
    { key: "?", purpose: "This list", act: press(".keys > button") },
  ],
};

/** Shortcuts work wherever a key would not type or move a caret. */
export function handleShortcut(event: KeyboardEvent, app: App) {
  const target = event.composedPath()[0];
  const isTyping =
    target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("input:not([type=checkbox]), select, textarea"));
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const { act } =
    Object.values(shortcuts)
      .flat()
      .find(({ key }) => key === event.key) ?? {};
  if (!act) return;
  event.preventDefault();
  act(app);
}
