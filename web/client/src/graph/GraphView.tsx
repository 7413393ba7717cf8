import { useMemo } from "preact/hooks";
import { Absent } from "../result/Absent";
import { Comparison } from "../result/Comparison";
import { Filters } from "../result/Filters";
import { useApp } from "../state/app";
import { isFunction } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { Segmented } from "../ui/Segmented";
import { Canvas } from "./Canvas";
import { GraphFooter } from "./GraphFooter";
import { overlays } from "./overlays";
import { selectedPlacements } from "./placements";

export function GraphView({ screen }: { screen: Screen }) {
  const { explorer } = useApp();
  const { chart, story, unit, view } = screen;
  const placements = useMemo(
    () => selectedPlacements(chart?.placements ?? [], (step) => selectedIds(story, step, unit.name)),
    [chart, story, unit.name],
  );
  const show = (overlay: string) => explorer.look({ overlay: overlay || undefined }, "adjust");
  const isPacked = explorer.isPacked.value;
  return (
    <div class="graph">
      <div class="toolbar">
        <Comparison screen={screen} />
        <Segmented
          label="Overlay"
          name="overlays"
          segments={overlays.slice(1).map(({ overlay, title }) => ({
            text: title,
            isOn: overlay === view.overlay,
            pick: () => show(overlay === view.overlay ? "" : overlay),
          }))}
        />
        <select
          class="overlays"
          aria-label="Overlay"
          value={view.overlay ?? ""}
          onChange={(event) => show(event.currentTarget.value)}
        >
          {overlays.map(({ overlay, title }) => (
            <option key={overlay} value={overlay}>
              {title}
            </option>
          ))}
        </select>
        <button
          type="button"
          class={isPacked ? "quiet pack on" : "quiet pack"}
          title="Lay out each step by itself, with no room kept for the other steps. Blocks then move as you step."
          aria-pressed={isPacked}
          disabled={!chart?.isSteady && !isPacked}
          onClick={() => explorer.setPacked(!isPacked)}
        >
          Pack
        </button>
        <Filters />
      </div>
      {chart ? (
        <>
          <Canvas screen={screen} chart={chart} placements={placements} />
          <GraphFooter screen={screen} chart={chart} placements={placements} />
        </>
      ) : isFunction(unit.name) ? (
        <Absent screen={screen} />
      ) : (
        <div class="empty">
          <p>Only a function has a graph. Pick one above.</p>
        </div>
      )}
    </div>
  );
}
