import { useMemo, useRef } from "preact/hooks";
import { RoleName } from "../bytemap/RoleName";
import { classes, counted } from "../ui/format";
import { useSize } from "../ui/size";
import { laneRows, type Run, span } from "./lanes";
import { describeMoves, reloadDepth } from "./moves";
import type { Spills } from "./protocol";

export interface Picking {
  selected: ReadonlySet<string>;
  onSelect(key: string): void;
}

/** LaneMap draws each VGPR that holds SGPRs as rows of lanes, with the value in each. */
export function LaneMap({ spills, ...picking }: { spills: Spills } & Picking) {
  const whole = useRef<HTMLDivElement>(null);
  const perRow = useSize(whole).width < 600 ? 8 : 16;
  const registers = useMemo(() => laneRows(spills, perRow), [spills, perRow]);
  const values = spills.values?.filter((value) => value.lanes) ?? [];
  return (
    <div class="lane-map" ref={whole} style={{ "--row-bytes": perRow }}>
      {registers.map((rows, index) => {
        const name = spills.registers?.[index] ?? "";
        const used = rows.flat().reduce((sum, run) => sum + (run.value ? run.count : 0), 0);
        return (
          <div key={name} class="lane-register">
            <p>
              <code>{name}</code>
              <span class="aside">
                {used} of {counted(spills.waveSize, "lane")}
                {name.startsWith("%") && " · a virtual VGPR, which is allocated later"}
              </span>
            </p>
            {rows.map((runs, row) => (
              <div key={row} class={classes("band", runs.every((run) => !run.value) && "vacant")}>
                <span class="offset">{row * perRow}</span>
                {runs.map((run) => (
                  <RunView key={run.lane} run={run} register={name} {...picking} />
                ))}
              </div>
            ))}
          </div>
        );
      })}
      <p class="legend">
        {[...new Set(values.map((value) => value.role))].map((role) => (
          <RoleName key={role} role={role} />
        ))}
        {values.some((value) => reloadDepth(value) > 0) && <span class="hint">↻ reloaded in a loop of this depth</span>}
      </p>
    </div>
  );
}

function RunView({ run, register, selected, onSelect }: { run: Run; register: string } & Picking) {
  const { value, lane, count, name } = run;
  if (!value) return <span class="free-lane" title={`${register} lane ${lane} is free`} />;
  const place = `${register} ${count > 1 ? "lanes" : "lane"} ${span(lane, count)}`;
  const depth = reloadDepth(value);
  return (
    <div
      class={classes("piece", `role-${value.role}`, run.continued && "continued", run.continues && "continues")}
      style={{ gridColumn: `span ${count}` }}
    >
      <button
        type="button"
        class={classes(selected.has(value.key) && "lit")}
        tabIndex={-1}
        title={`${place}: ${[...new Set([name, value.irName, value.slot])].filter(Boolean).join(", ")}. ${describeMoves(value)}.`}
        aria-pressed={selected.has(value.key)}
        data-lanes={count}
        onClick={() => onSelect(value.key)}
      >
        <span class="lane-name">{name}</span>
        <span class="lane-note">
          <span>{span(lane, count)}</span>
          {depth > 0 && <span>↻{depth}</span>}
        </span>
      </button>
    </div>
  );
}
