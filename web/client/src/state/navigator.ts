import { signal } from "@preact/signals";
import type { ItemRef, LinkState, Ref, Story } from "../protocol";
import type { Explorer } from "./explorer";
import { neighbourStep, type Place, type StepPicture, stepName, type Tab } from "./place";

/** Navigator holds the moves that any view can make: to a step, a function, a tab or a selection. */
export class Navigator {
  /** The input line that a link last asked to show; a new object each time, so that asking twice works. */
  readonly revealed = signal<{ line: number; column?: number } | null>(null);
  /** Which half of the page a narrow screen shows. */
  readonly half = signal<"input" | "result">("result");

  constructor(private readonly explorer: Explorer) {}

  goToStep(step: number, more: Partial<LinkState> = {}) {
    this.move(({ module }) => ({ step: stepName(module, step), ...more }));
  }

  stepBy(direction: 1 | -1) {
    const place = this.explorer.place.value;
    const step = place ? neighbourStep(place.module, place.step, direction) : undefined;
    if (step !== undefined) this.goToStep(step);
  }

  /** Compares the step on screen with another, whichever of them comes first. */
  compareWith(other: number) {
    this.move(({ module, step, tab }) => ({
      from: other === step ? undefined : stepName(module, Math.min(other, step)),
      step: stepName(module, Math.max(other, step)),
      view: tab === "frame" ? "diff" : tab,
    }));
  }

  /** The frame of a function that is not yet split is shown by going to the step that splits it. */
  showTab(tab: Tab) {
    this.move(({ module, step, picture }) => ({
      view: tab,
      step: stepName(module, tab === "frame" && picture ? Math.max(step, picture.step) : step),
    }));
  }

  showPicture(picture: Pick<StepPicture, "function" | "step">) {
    this.move(({ module, step }) => ({
      unit: picture.function,
      view: "frame",
      step: stepName(module, Math.max(step, picture.step)),
    }));
  }

  selectItem(item: ItemRef) {
    this.move(({ module }) => ({
      selection: { function: item.function, step: stepName(module, item.step), item: item.key },
    }));
  }

  /** Selects a value as it is at the first of the steps that has it. */
  async selectValue(value: Ref, steps: number[], more: Partial<LinkState> = {}) {
    const story = await this.explorer.follow(value, steps);
    if (story) this.explorer.look({ selection: story.selector, ...more });
  }

  /** Selects an input line, and turns to its function if the one on screen has no part in it. */
  async selectLine(line: number) {
    const { explorer } = this;
    if (explorer.view.value.selection?.line === line) return;
    explorer.look({ selection: { line } }, "adjust");
    if (explorer.screen.value?.run.text !== explorer.text.value) return;
    const story = await explorer.followLine(line);
    const place = explorer.place.value;
    const begun = place?.module.units.find((each) => each.first === 0 && each.line === line);
    const unit = story && place ? unitOf(story, place) : begun?.name;
    if (unit && explorer.view.value.selection?.line === line) explorer.look({ unit }, "adjust");
  }

  clearSelection() {
    if (this.explorer.view.value.selection) this.explorer.look({ selection: undefined }, "adjust");
  }

  /** With a column, the caret goes there too. */
  revealLine(line: number, column?: number) {
    this.half.value = "input";
    this.revealed.value = { line, column };
  }

  private move(change: (place: Place) => Partial<LinkState>) {
    const place = this.explorer.place.value;
    if (place) this.explorer.look(change(place));
  }
}

function unitOf(story: Story, { unit, step }: Place): string | undefined {
  const everywhere = story.steps.flatMap((refs) => refs ?? []);
  if (everywhere.some((ref) => ref.function === unit.name)) return undefined;
  return (story.steps[step]?.[0] ?? everywhere[0])?.function;
}
