import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useApp } from "../state/app";
import { type Place, totalCounts } from "../state/place";
import { levels } from "../steps/levels";
import { StepButton, walkSteps } from "../steps/StepButton";
import { Counts } from "../ui/Counts";
import { figure } from "../ui/format";
import { useSize } from "../ui/size";
import { type StepFilter, slotsOf, subjectOf } from "./steps";

/** A log has thousands of steps. Only those in sight are drawn, and this many slots on each side. */
const margin = 24;

export function LogSteps() {
  const { explorer, go } = useApp();
  const place = explorer.place.value;
  const filter = go.stepFilter.value;
  const change = (part: Partial<StepFilter>) => {
    go.stepFilter.value = { ...filter, ...part };
  };
  return (
    place && (
      <>
        <div class="step-filter">
          <input
            type="text"
            placeholder="Pass or function"
            aria-label="Search steps"
            spellcheck={false}
            value={filter.search}
            onInput={(event) => change({ search: event.currentTarget.value })}
          />
          <label title={`Only the steps that change ${place.unit.label}`}>
            <input
              type="checkbox"
              checked={filter.isOwn}
              onChange={(event) => change({ isOwn: event.currentTarget.checked })}
            />
            This function only
          </label>
        </div>
        <List place={place} listed={go.listedSteps.value} />
      </>
    )
  );
}

/** Measures the list along the way that it scrolls: down, or across where it is a strip. */
function extentOf(list: HTMLElement, rows: number) {
  const isStrip = getComputedStyle(list).flexDirection === "row";
  return {
    side: isStrip ? ("scrollLeft" as const) : ("scrollTop" as const),
    row: (isStrip ? list.scrollWidth : list.scrollHeight) / Math.max(rows, 1),
    sight: isStrip ? list.clientWidth : list.clientHeight,
  };
}

function List({ place, listed }: { place: Place; listed: number[] }) {
  const { go } = useApp();
  const list = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(list);
  const [[first, end], setRange] = useState([0, margin]);
  const { module } = place;
  const labels = useMemo(() => new Map(module.units.map(({ name, label }) => [name, label])), [module]);
  const slots = useMemo(() => slotsOf(module.steps, listed), [module, listed]);
  const position = slots.indexOf(place.step);

  const measure = () => {
    if (!list.current) return;
    const { side, row, sight } = extentOf(list.current, slots.length);
    const top = Math.floor(list.current[side] / row) || 0;
    setRange([Math.max(top - margin, 0), top + (Math.ceil(sight / row) || 0) + margin]);
  };
  useLayoutEffect(() => {
    if (!list.current) return;
    const { side, row, sight } = extentOf(list.current, slots.length);
    const start = Math.max(position, 0) * row;
    const now = list.current[side];
    const nearest = Math.min(Math.max(now, start + 2 * row - sight), start);
    // After a jump, the steps on both sides are of interest.
    list.current[side] = Math.abs(nearest - now) > 3 * row + 1 ? start + row - sight / 2 : nearest;
  }, [position, width, height]);
  useLayoutEffect(measure, [position, width, height, slots.length]);

  const whole = (at: number) => Math.min(slots[at] === null ? at + 1 : at, slots.length);
  const before = whole(first);
  const drawn = slots.slice(before, whole(end));
  return (
    <div
      class="step-list log-steps"
      ref={list}
      role="listbox"
      tabIndex={0}
      aria-label="Steps of the log"
      aria-activedescendant={drawn.includes(place.step) ? `step-${place.step}` : undefined}
      onScroll={measure}
      onKeyDown={(event) => walkSteps(event, go, listed[0], listed.at(-1))}
    >
      <div style={{ "--rows": before }} />
      {drawn.map((slot, at) =>
        typeof slot === "string" ? (
          <p key={`level ${before + at}`} class="step-level" aria-hidden="true">
            {levels[slot]}
          </p>
        ) : (
          slot !== null && (
            <Row key={slot} index={slot} place={place} labels={labels} onPick={() => list.current?.focus()} />
          )
        ),
      )}
      <div style={{ "--rows": slots.length - before - drawn.length }} />
      {listed.length === 0 && <p class="menu-empty">No step has that.</p>}
    </div>
  );
}

interface RowProps {
  index: number;
  place: Place;
  labels: Map<string, string>;
  onPick(): void;
}

function Row({ index, place, labels, onPick }: RowProps) {
  const step = place.module.steps[index];
  if (!step) return null;
  const subject = subjectOf(step, place.unit.name);
  const others = (step.changes?.length ?? 1) - 1;
  const where = index === 0 ? "as first dumped" : (labels.get(subject) ?? subject);
  return (
    <StepButton
      place={place}
      index={index}
      unit={subject}
      id={`step-${index}`}
      role="option"
      title={`${step.title}\n${where}${others > 0 ? ` and ${figure(others)} more` : ""}`}
      tabIndex={-1}
      aria-selected={index === place.step}
      onPicked={onPick}
    >
      <span class="step-subject">{where}</span>
      {index > 0 && <Counts {...totalCounts(step.changes)} />}
    </StepButton>
  );
}
