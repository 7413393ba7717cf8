import { explainSelection } from "../opcodes/watch";
import type { App } from "../state/app";
import { toggle } from "../ui/stored";
import { isInputFolded, isPresenting } from "./layout";

interface Shortcut {
  /** As KeyboardEvent.key has it, and as the list of keys shows it. */
  key: string;
  cap?: string;
  purpose: string;
  /** Without one, the key belongs to a view, and is here only to be listed. */
  act?(app: App): void;
}

/** Clicks what the first selector that finds something finds. */
const press =
  (...selectors: string[]) =>
  () =>
    selectors
      .map((selector) => document.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.click();

const focus = (selector: string) => () => document.querySelector<HTMLElement>(selector)?.focus();

/** While two runs are compared, the steps are the rows of their table. */
const stepBy =
  (direction: 1 | -1) =>
  ({ explorer, go }: App) => {
    const row = direction < 0 ? "li:has(+ li > [aria-current])" : "li:has(> [aria-current]) + li";
    if (explorer.isComparing.value) press(`${row} > .step-pair`)();
    else go.stepBy(direction);
  };

function editInput({ go }: App) {
  go.half.value = "input";
  isInputFolded.value = false;
  // The editor takes the focus only once it is in sight.
  queueMicrotask(() =>
    document.querySelector(".editor")?.shadowRoot?.querySelector<HTMLElement>(".cm-content")?.focus(),
  );
}

/** Every key of the page, under the heading that `?` lists it by. */
export const shortcuts: Record<string, Shortcut[]> = {
  Steps: [
    { key: "ArrowLeft", cap: "←", purpose: "Previous step that changed something", act: stepBy(-1) },
    { key: "ArrowRight", cap: "→", purpose: "Next step that changed something", act: stepBy(1) },
    { key: "<", purpose: "The input, before any pass", act: ({ go }) => go.goToStep(0) },
    {
      key: ">",
      purpose: "The last step",
      act: ({ go, explorer }) => go.goToStep((explorer.place.value?.module.steps.length ?? 1) - 1),
    },
    { key: "d", purpose: "The pass's page in the reference", act: press(".reference-link") },
    { key: "r", purpose: "Commands that reproduce the step", act: press(".reproduce-link") },
    { key: "c", purpose: "Pick the step to compare with, or Shift-click it", act: focus(".comparison select") },
  ],
  Views: [
    { key: "1", purpose: "Diff", act: ({ go }) => go.showTab("diff") },
    { key: "2", purpose: "Frame, or the next picture", act: ({ go }) => go.showNextPicture() },
    { key: "3", purpose: "Graph", act: ({ go }) => go.showTab("graph") },
    { key: "4", purpose: "Run", act: ({ go }) => go.showTab("run") },
    { key: "5", purpose: "Output", act: ({ go }) => go.showTab("output") },
    { key: "6", purpose: "Compare with another run", act: press(".compare-button") },
  ],
  "In a view": [
    { key: "n", purpose: "Next change in the diff", act: press(".next-change") },
    { key: "p", purpose: "Previous change in the diff", act: press(".previous-change") },
    { key: "u", purpose: "Unified diff, or side by side", act: press(".diff .segmented [aria-pressed=false]") },
    { key: "h", purpose: "Hide debug info or metadata", act: press(".filters > button") },
    { key: "↑ ↓", purpose: "Select the line or field above or below" },
    { key: "a", purpose: "Explain the selected opcode; F1 in the editor", act: explainSelection },
    { key: "Escape", cap: "Esc", purpose: "Clear the selection", act: ({ go }) => go.clearSelection() },
    { key: "+", purpose: "Zoom in on the graph", act: press(".zoom-in") },
    { key: "-", cap: "−", purpose: "Zoom out", act: press(".zoom-out") },
    { key: "0", purpose: "Fit the graph", act: press(".zoom-fit") },
    { key: "⇧ ←", purpose: "Pan the graph, with Shift and any arrow" },
    {
      key: "g",
      purpose: "Next overlay of the graph",
      act: press(".overlays [aria-pressed=true] + button", ".overlays [aria-pressed=true]", ".overlays button"),
    },
  ],
  Menus: [
    { key: "f", purpose: "Pick a function", act: press(".unit-picker > button") },
    { key: "l", purpose: "Edit the pipeline as a list", act: press(".pass-list > button") },
    { key: "s", purpose: "Pick the language, its level and its flags", act: press(".language-picker > button") },
    { key: "m", purpose: "Pick a ready pipeline", act: press(".ready > button") },
    { key: "t", purpose: "Pick a target", act: press(".target-picker > button") },
    { key: "x", purpose: "Examples", act: press(".examples > button") },
    { key: "o", purpose: "Open a file or a draft", act: press(".open > button") },
    { key: "e", purpose: "Save a picture", act: press(".export > button") },
    { key: "S", purpose: "Share", act: press(".share > button") },
  ],
  Lessons: [
    { key: "L", purpose: "Pick a lesson", act: press(".lessons > button") },
    { key: "]", purpose: "Next page of the lesson", act: press(".lesson-next") },
    { key: "[", purpose: "Previous page of the lesson", act: press(".lesson-previous") },
  ],
  Focus: [
    { key: "i", purpose: "The input; Esc leaves it", act: editInput },
    { key: "/", purpose: "The pipeline, or the search of a log's steps", act: focus("#pipeline, .step-filter input") },
    { key: "v", purpose: "The view", act: focus("#view :is([tabindex='0'], input)") },
    { key: "w", purpose: "The Why panel", act: focus(".why-body") },
  ],
  Page: [
    {
      key: "b",
      purpose: "Fold the input away, or back",
      act: () => toggle(isInputFolded),
    },
    { key: "W", purpose: "Fold the Why panel away, or back", act: press(".fold-why") },
    { key: "P", purpose: "Presentation mode; in it, Page Up and Page Down step", act: () => toggle(isPresenting) },
    { key: "T", purpose: "Light or dark", act: press(".theme") },
    { key: "?", purpose: "This list", act: press(".keys > button") },
  ],
};
