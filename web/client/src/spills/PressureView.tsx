import { useLayoutEffect, useMemo } from "preact/hooks";
import { probeText, useViewport } from "../diff/viewport";
import { useApp } from "../state/app";
import type { StepPicture } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { useAnswer } from "../state/useAnswer";
import { classes } from "../ui/format";
import { demandAt, scaleOf, usable } from "./demand";
import { Instruction } from "./Instruction";
import type { Picking } from "./LaneMap";
import { PressureChart } from "./PressureChart";
import type { Pressure, Spills } from "./protocol";

interface Props extends Picking {
  screen: Screen;
  picture: StepPicture;
  spills: Spills;
}

/** PressureView has the demand for registers over a whole function, and beside each of its instructions. */
export function PressureView({ screen, picture: { step, function: unit }, spills, selected, onSelect }: Props) {
  const { go } = useApp();
  const query = { module: screen.moduleIndex, unit, from: step, to: step, hideDebug: true };
  const listing = useAnswer(screen.run, "diff", query);
  const { sgprs, vgprs } = spills;
  const lines = useMemo(() => {
    const indices = new Map(spills.instructions?.map((id, index) => [id, index]));
    return (listing?.rows ?? []).flatMap(({ after: { id = 0, text = "" } = {} }) =>
      indices.has(id) || /^\s*bb\./.test(text) ? [{ id, text: text.replace(/^ {2}/, ""), index: indices.get(id) }] : [],
    );
  }, [listing, spills]);
  const moves = useMemo(
    () =>
      new Map(
        spills.values?.flatMap((value) =>
          (value.moves ?? []).flatMap(({ code, store }) => (code ?? []).map((id) => [id, { value, store }])),
        ),
      ),
    [spills],
  );
  const viewport = useViewport();
  const centre = (row: number) => viewport.scrollTo(Math.max(row - viewport.height / 2, 0));
  const show = (index: number) => centre(lines.findIndex((line) => line.index === index));
  const isSelected = (id: number) => selected.has(moves.get(id)?.value.key ?? "");
  useLayoutEffect(() => {
    const row = lines.findIndex(({ id }) => isSelected(id));
    const inSight = lines.slice(viewport.top.current, viewport.top.current + viewport.height);
    if (viewport.height === 0 || inSight.some(({ id }) => isSelected(id))) return;
    if (row >= 0) centre(row);
    else if (selected.size === 0 && viewport.top.current === 0) show(sgprs.peak);
  }, [lines, [...selected].join(), viewport.height > 0]);

  const { first, count } = viewport.drawn;
  const drawn = lines.slice(first, first + count);
  const indices = drawn.flatMap(({ index }) => index ?? []);
  const chart = { step, shown: { first: indices[0] ?? 0, count: indices.length }, onShow: show, selected, onSelect };
  const followed = selectedIds(screen.story, step, unit);
  return (
    <div class="pressure">
      <div class="pressure-charts">
        <PressureChart title="SGPRs" pressure={sgprs} {...chart} />
        <PressureChart title="VGPRs" pressure={vgprs} {...chart} />
      </div>
      <div class="pressure-line pressure-head">
        <span>SGPRs</span>
        <span>VGPRs</span>
        <span class="legend">
          <span class="role-name role-variable">in registers</span>
          <span class="role-name role-spill">spilled</span>
          <span class="hint">┊ usable</span>
        </span>
      </div>
      <section
        class="pressure-code"
        aria-label="Code"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls.
        tabIndex={0}
        ref={viewport.scroller}
        onScroll={viewport.onScroll}
      >
        <span class="probe" ref={viewport.probe} aria-hidden="true">
          {probeText}
        </span>
        <div style={{ height: viewport.pixels(lines.length), paddingTop: viewport.pixels(first) }}>
          {drawn.map(({ id, text, index }) => {
            const move = moves.get(id);
            return (
              // biome-ignore lint/a11y: the table of values does the same from the keyboard.
              <div
                key={id}
                class={classes("pressure-line", (isSelected(id) || followed.has(id)) && "lit")}
                onClick={() => (move ? onSelect(move.value.key) : go.selectValue({ function: unit, id }, [step]))}
              >
                <Meter pressure={sgprs} index={index} />
                <Meter pressure={vgprs} index={index} />
                <span class="pressure-move">{move && `${move.store ? "↓" : "↑"} ${move.value.name}`}</span>
                <code>
                  <Instruction text={text} />
                </code>
              </div>
            );
          })}
        </div>
      </section>
    </div>
  );
}

function Meter({ pressure, index }: { pressure: Pressure; index?: number }) {
  if (index === undefined) return <span />;
  const share = (count: number) => `${(100 * count) / scaleOf(pressure)}%`;
  const [held, all] = [pressure.held?.[index] ?? 0, demandAt(pressure, index)];
  return (
    <span
      class={classes("meter", index === pressure.peak && "peak")}
      title={`${held} in registers, ${all - held} spilled${index === pressure.peak ? ": the peak" : ""}`}
    >
      <span>{all}</span>
      <span style={{ "--held": share(held), "--all": share(all), "--limit": share(usable(pressure)) }} />
    </span>
  );
}
