import { useMemo } from "preact/hooks";
import { useApp } from "../state/app";
import { classes, counted } from "../ui/format";
import { areaUnder, demandAt, scaleOf, usable } from "./demand";
import type { Picking } from "./LaneMap";
import type { Pressure } from "./protocol";
import { PressureTable } from "./tables";

interface Props extends Picking {
  title: string;
  pressure: Pressure;
  step: number;
  /** The instructions that are in sight in the code. */
  shown: { first: number; count: number };
  onShow(index: number): void;
}

/** PressureChart is the demand for one kind of register from a function's first instruction to its last. */
export function PressureChart({ title, pressure, step, shown, onShow, selected, onSelect }: Props) {
  const { go } = useApp();
  const { held = [], peak, budget, reserved, atPeak = [] } = pressure;
  const [top, most, limit] = [scaleOf(pressure), demandAt(pressure, peak), usable(pressure)];
  const areas = useMemo(
    () => [areaUnder(held.map((_, index) => demandAt(pressure, index))), areaUnder(held)],
    [pressure],
  );
  const table = useMemo(() => <PressureTable title={title} pressure={pressure} />, [pressure]);
  return (
    <div class="pressure-chart">
      <p>
        <strong>{title}</strong>{" "}
        <button type="button" class="link" title="Show the peak in the code" onClick={() => onShow(peak)}>
          {most} live at the peak
        </button>{" "}
        <span class="aside" title={`A budget of ${budget}, less ${reserved} reserved`}>
          {limit} usable of {budget}
        </span>{" "}
        {most > limit && <span class="tag warning">{most - limit} over</span>}
      </p>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the code below scrolls by keyboard. */}
      <svg
        viewBox={`0 ${-top} ${Math.max(held.length, 1)} ${top}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} that are live at each instruction`}
        onClick={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          onShow(Math.floor(((clientX - left) / width) * held.length));
        }}
      >
        {shown.count < held.length && (
          <rect class="in-sight" x={shown.first} y={-top} width={shown.count} height={top} />
        )}
        <path class="spilled" d={areas[0]} />
        <path class="held" d={areas[1]} />
        <path class="limit" d={`M0 ${-limit}H${held.length}`} />
        <path class="peak" d={`M${peak + 0.5} 0V${-top}`} />
      </svg>
      {table}
      <details class="at-peak">
        <summary>{counted(atPeak.length, "value")} at the peak</summary>
        <ul>
          {atPeak.map(({ name, place, words, item, value }) => (
            <li key={place}>
              <button
                type="button"
                class={classes("tag", item && "warning", item && selected.has(item) && "accent")}
                title={counted(words, "register")}
                disabled={!item && !value}
                onClick={() => (item ? onSelect(item) : value && go.selectValue(value, [0, step]))}
              >
                {name !== place && <strong>{name}</strong>} {item ? "spilled" : place}
              </button>
            </li>
          ))}
        </ul>
      </details>
    </div>
  );
}
