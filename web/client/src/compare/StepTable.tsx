import { useLayoutEffect, useRef } from "preact/hooks";
import type { Step } from "../protocol";
import { totalCounts } from "../state/place";
import { Counts } from "../ui/Counts";
import { classes } from "../ui/format";
import type { Comparison } from "./comparison";
import type { Finding } from "./finding";
import { sides } from "./pair";
import { Letter } from "./SidePane";
import { rowLabel } from "./steps";

/** StepTable lines up the steps of both runs, and marks after each whether their code is the same. */
export function StepTable({ comparison, finding }: { comparison: Comparison; finding: Finding }) {
  const list = useRef<HTMLOListElement>(null);
  const { rows, row, diverges } = finding;
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (list.current?.contains(document.activeElement)) current?.focus();
  }, [row]);
  const onKeyDown = (event: KeyboardEvent) => {
    const next = { ArrowUp: row - 1, ArrowDown: row + 1, Home: 0, End: rows.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    comparison.goToRow(next);
  };
  return (
    <nav class="pane step-pairs" aria-label="Steps of both runs">
      <header class="pane-head step-pair">
        <Letter side={0} />
        <span />
        <Letter side={1} />
      </header>
      <ol ref={list} onKeyDown={onKeyDown}>
        {rows.map((each, index) => (
          <li key={String(each.reached)}>
            <button
              type="button"
              class={classes("step-pair", each.differs && "differs", index === diverges && "diverges")}
              title={`${rowLabel(each)}: the code ${each.differs ? "differs" : "is the same"} after it`}
              tabIndex={index === row ? 0 : -1}
              aria-current={index === row ? "step" : undefined}
              onClick={() => comparison.goToRow(index)}
            >
              {sides.map((side) => (
                <>
                  {side === 1 && <b class="sign">{each.differs ? "≠" : "="}</b>}
                  <Taken step={each.taken[side]} isInput={index === 0} />
                </>
              ))}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

function Taken({ step, isInput }: { step?: Step; isInput: boolean }) {
  return (
    <span class={classes("taken", !isInput && !step?.changes?.length && "idle")}>
      <span class="step-name">{step?.title}</span>
      {step?.changes?.length ? <Counts {...totalCounts(step.changes)} /> : null}
    </span>
  );
}
