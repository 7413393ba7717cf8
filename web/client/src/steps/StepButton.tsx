import type { ComponentChildren, ComponentProps } from "preact";
import { useApp } from "../state/app";
import type { Navigator } from "../state/navigator";
import type { Place } from "../state/place";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { PictureMark } from "./PictureMark";

interface Props extends Omit<ComponentProps<"button">, "class"> {
  place: Place;
  index: number;
  class?: string;
  /** The unit whose picture is marked. */
  unit: string;
  /** Whether the selection's story has this step. */
  isTouched?: boolean;
  onPicked?(): void;
  /** What came of the step. */
  children: ComponentChildren;
}

/** StepButton is a row of a list of steps. With Shift, a click compares its step with the one on screen. */
export function StepButton({ place, index, class: name, unit, isTouched, onPicked, children, ...rest }: Props) {
  const { go } = useApp();
  const step = place.module.steps[index];
  if (!step) return null;
  const isCompared = index > place.from && index <= place.step && place.from < place.step - 1;
  return (
    <button
      type="button"
      class={classes("step", name, isCompared && "compared")}
      aria-current={index === place.step ? "step" : undefined}
      onClick={(event) => {
        if (event.shiftKey) go.compareWith(index);
        else go.goToStep(index);
        onPicked?.();
      }}
      {...rest}
    >
      <span class="step-dot" />
      <span class="step-name">{step.pass}</span>
      <span class="step-marks">
        {isTouched && <span class="touched" role="img" title="The selection's story has this step" />}
        {step.caveats?.length ? (
          <span class="step-mark" title={step.caveats.join("\n")}>
            <Icon name="warning" />
          </span>
        ) : null}
        <PictureMark step={step} unit={unit} />
      </span>
      <span class="step-outcome">{children}</span>
    </button>
  );
}

/** The keys of a list of steps that runs from one index to another. */
export function walkSteps(event: KeyboardEvent, go: Navigator, first = 0, last = 0) {
  if (event.key === "ArrowUp" || event.key === "ArrowDown") go.stepBy(event.key === "ArrowUp" ? -1 : 1);
  else if (event.key === "Home") go.goToStep(first);
  else if (event.key === "End") go.goToStep(last);
  else return;
  event.preventDefault();
}
