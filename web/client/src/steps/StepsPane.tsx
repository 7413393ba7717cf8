import { useLayoutEffect, useRef } from "preact/hooks";
import { LogPart } from "../log/LogPart";
import type { Step } from "../protocol";
import { aboutInput } from "../source/wording";
import { useApp } from "../state/app";
import { didSomething, type Place, totalCounts } from "../state/place";
import { Counts } from "../ui/Counts";
import { classes, counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { useSize } from "../ui/size";
import { FidelityLine } from "./FidelityLine";
import { levels } from "./levels";
import { Options } from "./Options";
import { PictureMark } from "./PictureMark";
import { StepLinks } from "./StepLinks";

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
      {place && (place.isImported ? <LogPart name="LogSteps" /> : <StepList place={place} />)}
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
    current?.scrollIntoView({ block: "nearest", inline: "center" });
    if (list.current?.contains(document.activeElement)) current?.focus();
  }, [place.step, place.module, width, height]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") go.stepBy(event.key === "ArrowUp" ? -1 : 1);
    else if (event.key === "Home") go.goToStep(0);
    else if (event.key === "End") go.goToStep(place.module.steps.length - 1);
    else return;
    event.preventDefault();
  };

  return (
    <ol class="step-list" ref={list} onKeyDown={onKeyDown}>
      {place.module.steps.map((step, index) => (
        <li key={`${step.pass} ${step.occurrence}`}>
          {place.isCompiled && step.level !== place.module.steps[index - 1]?.level && (
            <p class="step-level">{levels[step.level]}</p>
          )}
          <button
            type="button"
            class={classes(
              "step",
              index > 0 && !didSomething(step) && "idle",
              !step.remarks && !step.optnone && "silent",
              index > place.from && index <= place.step && place.from < place.step - 1 && "compared",
            )}
            title={step.title}
            tabIndex={index === place.step ? 0 : -1}
            aria-current={index === place.step ? "step" : undefined}
            onClick={(event) => (event.shiftKey ? go.compareWith(index) : go.goToStep(index))}
          >
            <span class="step-dot" />
            <span class="step-name">{step.pass}</span>
            <span class="step-marks">
              {touched.has(index) && <span class="touched" role="img" title="The selection's story has this step" />}
              {step.caveats?.length ? <Icon name="warning" /> : null}
              <PictureMark step={step} unit={place.unit.name} />
            </span>
            <Outcome step={step} place={place} isInput={index === 0} />
          </button>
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

function Outcome({ step, place, isInput }: { step: Step; place: Place; isInput: boolean }) {
  const functions = isInput ? place.module.units.filter((unit) => unit.first === 0 && unit.name.startsWith("@")) : [];
  return (
    <span class="step-outcome">
      {isInput ? (
        step.level === "asm" ? (
          "a finished module"
        ) : (
          counted(functions.length, "function")
        )
      ) : step.changes?.length ? (
        <Counts {...totalCounts(step.changes)} />
      ) : step.optnone ? (
        "stopped by optnone"
      ) : (
        `no change${step.remarks ? `, ${counted(step.remarks, "remark")}` : ""}`
      )}
    </span>
  );
}

function About({ place }: { place: Place }) {
  const { description, explorer } = useApp();
  const step = place.module.steps[place.step];
  if (!step) return null;
  // A pass of ours with that name is not the one that a log's compiler ran.
  const pass = place.isImported ? undefined : description.passes.find(({ name }) => name === step.pass);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="about" tabIndex={0} aria-label="About this step" aria-live="polite">
      <h3>{step.title}</h3>
      {place.isImported ? (
        <LogPart name="StepOrigin" />
      ) : (
        <p class="purpose">{place.step === 0 ? aboutInput(explorer.screen.value?.run.trace, place) : pass?.purpose}</p>
      )}
      {step.caveats?.map((caveat) => (
        <p key={caveat} class="caveat">
          <Icon name="warning" />
          <span>
            {caveat}{" "}
            {step.optnone && caveat.includes("optnone") && (
              <button type="button" class="link line" onClick={() => explorer.setIgnoreOptnone(true)}>
                Ignore optnone
              </button>
            )}
          </span>
        </p>
      ))}
      {step.fidelity && <FidelityLine fidelity={step.fidelity} llvm={description.llvm} />}
      <StepLinks pass={pass?.name} />
      {pass && <Options pass={pass} place={place} />}
    </section>
  );
}
