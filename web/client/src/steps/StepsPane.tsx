import { useLayoutEffect, useRef } from "preact/hooks";
import { LogSteps } from "../log/slots";
import type { Module, Step } from "../protocol";
import { useApp } from "../state/app";
import { didSomething, type Place, totalCounts } from "../state/place";
import { Counts } from "../ui/Counts";
import { classes, counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { useSize } from "../ui/size";
import { About } from "./About";
import { levels } from "./levels";
import { StepButton, walkSteps } from "./StepButton";

const Subjects = lazy(async () => (await import("../source/Subjects")).Subjects);

/** The modules of a log have their own steps and functions. */
const unplaced = { step: undefined, from: undefined, unit: undefined };

export function StepsPane() {
  const { explorer } = useApp();
  const place = explorer.place.value;
  const modules = explorer.screen.value?.run.trace.modules ?? [];
  return (
    <nav class="pane steps" aria-label="Steps">
      {place?.module.subject && <Subjects modules={modules} place={place} />}
      <header class="pane-head">
        <h2>Steps</h2>
        {modules.length > 1 && !place?.module.subject && (
          <select
            aria-label="Module"
            value={place?.moduleIndex}
            onChange={(event) =>
              explorer.look({
                module: event.currentTarget.selectedIndex,
                selection: undefined,
                ...(place?.isImported && unplaced),
              })
            }
          >
            {modules.map((module, index) => (
              <option key={module} value={index}>
                {place?.isImported ? `${index + 1}. ${module.name}` : module.name}
              </option>
            ))}
          </select>
        )}
      </header>
      {place && (place.isImported ? <LogSteps /> : <StepList place={place} />)}
      {place && <About place={place} />}
    </nav>
  );
}

function StepList({ place }: { place: Place }) {
  const { explorer, go } = useApp();
  const list = useRef<HTMLOListElement>(null);
  const { width, height } = useSize(list);
  const screen = explorer.screen.value;
  const failedPass = screen?.run.trace.error?.pass;
  const touched = new Set(screen?.story?.events?.map((event) => event.step));

  useLayoutEffect(() => {
    const current = list.current?.children[place.step]?.querySelector("button");
    if (list.current?.contains(document.activeElement)) current?.focus();
    // To scroll lays the page out, which is left to the frame that must do so anyway.
    const frame = requestAnimationFrame(() => current?.scrollIntoView({ block: "nearest", inline: "center" }));
    return () => cancelAnimationFrame(frame);
  }, [place.step, place.module, width, height]);

  return (
    <ol
      class={classes("step-list", place.isCompiled && "levelled")}
      ref={list}
      onKeyDown={(event) => walkSteps(event, go, 0, place.module.steps.length - 1)}
    >
      {place.module.steps.map((step, index) => (
        <li key={`${step.pass} ${step.occurrence}`}>
          {place.isCompiled && step.level !== place.module.steps[index - 1]?.level && (
            <p class="step-level">{levels[step.level]}</p>
          )}
          <StepButton
            place={place}
            index={index}
            unit={place.unit.name}
            class={classes(index > 0 && !didSomething(step) && "idle", !step.remarks && !step.optnone && "silent")}
            title={step.title}
            tabIndex={index === place.step ? 0 : -1}
            isTouched={touched.has(index)}
          >
            {index === 0 ? contentsOf(place.module) : outcomeOf(step)}
          </StepButton>
        </li>
      ))}
      {failedPass && (
        <li class="step failed">
          <Icon name="error" />
          <span class="step-name">{failedPass}</span>
          <span class="step-outcome">stopped with an error</span>
        </li>
      )}
    </ol>
  );
}

function contentsOf({ steps, units }: Module): string {
  if (steps[0]?.level === "asm") return "a finished module";
  return counted(units.filter((unit) => unit.first === 0 && unit.name.startsWith("@")).length, "function");
}

function outcomeOf({ changes, optnone, remarks }: Step) {
  if (changes?.length) return <Counts {...totalCounts(changes)} />;
  return optnone ? "stopped by optnone" : `no change${remarks ? `, ${counted(remarks, "remark")}` : ""}`;
}
