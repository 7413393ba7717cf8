import { computed, signal } from "@preact/signals";
import { sourceOf } from "../engine/text";
import { filterSteps, type StepFilter, subjectOf } from "../log/steps";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import type { ItemRef, LinkState, Ref, Story } from "../protocol";
import type { Explorer, Gesture } from "./explorer";
import {
  isFunction,
  neighbourStep,
  type Place,
  pictureOf,
  pictures,
  type StepPicture,
  stepName,
  type Tab,
} from "./place";

/** Navigator holds the moves that any view can make: to a step, a function, a tab or a selection. */
export class Navigator {
  /** The input line that a link last asked to show; a new object each time, so that asking twice works. */
  readonly revealed = signal<{ line: number; column?: number } | null>(null);
  /** Which half of the page a narrow screen shows. */
  readonly half = signal<"input" | "result">("result");
  readonly stepFilter = signal<StepFilter>({ search: "", isOwn: false });
  /** The steps of a log that pass the filter. */
  readonly listedSteps = computed(() => {
    const place = this.explorer.place.value;
    return place ? filterSteps(place.module, place.unit.name, this.stepFilter.value) : [];
  });

  constructor(private readonly explorer: Explorer) {}

  /** Most steps of a log are of one function, so the function follows the step, unless a view is asked for. */
  goToStep(step: number, more: Partial<LinkState> = {}) {
    this.move(({ module, unit, isImported }) => ({
      step: stepName(module, step),
      ...(isImported && { unit: more.view ? unit.name : subjectOf(module.steps[step], unit.name) }),
      ...more,
    }));
  }

  stepBy(direction: 1 | -1) {
    const place = this.explorer.place.value;
    if (!place) return;
    const step = place.isImported
      ? this.listedSteps.value[direction > 0 ? "find" : "findLast"]((index) => (index - place.step) * direction > 0)
      : neighbourStep(place.module, place.step, direction);
    if (step !== undefined) this.goToStep(step);
  }

  /** Compares the step on screen with another, whichever of them comes first. */
  compareWith(other: number) {
    this.move(({ module, step, tab }) => ({
      from: other === step ? undefined : stepName(module, Math.min(other, step)),
      step: stepName(module, Math.max(other, step)),
      view: kindOfTab(tab) || tab === "output" ? "diff" : tab,
    }));
  }

  /** A picture or an output that is still to come is shown by going to the step that makes it. */
  showTab(tab: Tab) {
    const place = this.explorer.place.value;
    if (!place?.tabs.includes(tab)) return;
    const { module, step, unit } = place;
    const kind = kindOfTab(tab);
    const shown = tab === "output" ? module.output : kind && pictureOf(module, unit, step, kind);
    this.goToStep(Math.max(step, shown?.step ?? 0), { view: tab });
  }

  /** Sets a second run beside this one, which begins as a copy of it. A large log is no text to copy. */
  compareRuns() {
    const { explorer } = this;
    if (explorer.logFile.value) return;
    const { compare, view, lesson, ...copy } = explorer.linkState();
    explorer.look({ view: "compare", compare: compare ?? { ...copy, text: sourceOf(explorer.text.value) } });
  }

  /** Turns to the first tab of pictures, or from one to the next. */
  showNextPicture() {
    const place = this.explorer.place.value;
    const tabs = place?.tabs.filter(kindOfTab) ?? [];
    const next = tabs[(tabs.indexOf(place?.tab ?? "") + 1) % tabs.length];
    if (next) this.showTab(next);
  }

  /** The step stays if the picture is still the latest of its kind there. */
  showPicture(wanted: Pick<StepPicture, "function" | "step">) {
    this.move(({ module, step, unit }) => {
      const own = pictures(module).filter((each) => each.function === wanted.function);
      const kind = own.find((each) => each.step === wanted.step)?.kind;
      const isLatest = own.findLast((each) => each.kind === kind && each.step <= step)?.step === wanted.step;
      return {
        unit: isFunction(wanted.function) ? wanted.function : unit.name,
        view: kind && pictureKinds[kind]?.tab,
        step: stepName(module, isLatest ? step : wanted.step),
      };
    });
  }

  selectItem(item: ItemRef, gesture?: Gesture) {
    this.move(
      ({ module }) => ({
        selection: { function: item.function, step: stepName(module, item.step), item: item.key },
      }),
      gesture,
    );
  }

  /** Selects a value as it is at the first of the steps that has it. */
  async selectValue(value: Ref, steps: number[], more: Partial<LinkState> = {}) {
    const story = await this.explorer.follow(value, steps);
    if (story) this.explorer.look({ selection: story.selector, ...more });
  }

  /** Selects an input line, and turns to its function if the one on screen has no part in it. */
  async selectLine(line: number) {
    const { explorer } = this;
    if (explorer.view.value.selection?.line === line || explorer.showsOwnLog.value) return;
    explorer.look({ selection: { line } }, "adjust");
    if (explorer.screen.value?.run.text !== explorer.text.value) return;
    const story = await explorer.followLine(line);
    const place = explorer.place.value;
    if (explorer.view.value.selection?.line !== line) return;
    const home = explorer.screen.value?.run.trace.modules?.[story?.home ?? -1];
    if (home) return explorer.look({ module: story?.home, unit: home.subject, step: undefined }, "adjust");
    const begun = place?.module.units.find((each) => each.first === 0 && each.line === line && !each.included);
    const unit = (story && place && unitOf(story, place)) ?? begun?.name;
    if (unit) explorer.look({ unit }, "adjust");
  }

  clearSelection() {
    if (this.explorer.view.value.selection) this.explorer.look({ selection: undefined }, "adjust");
  }

  /** With a column, the caret goes there too. */
  revealLine(line: number, column?: number) {
    this.half.value = "input";
    this.revealed.value = { line, column };
  }

  private move(change: (place: Place) => Partial<LinkState>, gesture?: Gesture) {
    const place = this.explorer.place.value;
    if (place) this.explorer.look(change(place), gesture);
  }
}

function unitOf(story: Story, { unit, step }: Place): string | undefined {
  const everywhere = story.steps.flatMap((refs) => refs ?? []);
  if (everywhere.some((ref) => ref.function === unit.name)) return undefined;
  return (story.steps[step]?.[0] ?? everywhere[0])?.function;
}
