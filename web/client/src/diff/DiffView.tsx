import { useMemo } from "preact/hooks";
import type { Row } from "../protocol";
import { Absent } from "../result/Absent";
import { useApp } from "../state/app";
import { existsAt } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { useCursor } from "./cursor";
import { DiffFooter } from "./DiffFooter";
import { DiffToolbar } from "./DiffToolbar";
import { SheetView, useSheet } from "./SheetView";
import { useSteadyScroll } from "./scroll";
import type { Selected } from "./selected";
import { useViewport } from "./viewport";

const noRows: Row[] = [];

export function DiffView({ screen }: { screen: Screen }) {
  const { explorer, go } = useApp();
  const { diff, from, step, unit, view, story } = screen;
  const viewport = useViewport();
  const hasBothSides = from !== step && existsAt(unit, from) && existsAt(unit, step);
  const { sheet, canSplit, digits, bothNumbers } = useSheet(
    diff && (diff.rows ?? noRows),
    viewport.across,
    hasBothSides,
    view.unified,
  );
  const selected = useMemo<Selected>(
    () => ({ before: selectedIds(story, from, unit.name), after: selectedIds(story, step, unit.name) }),
    [story, from, step, unit.name],
  );
  useSteadyScroll(explorer, sheet, screen, selected, viewport);
  const cursor = useCursor(sheet, selected, viewport, ({ line, side }, id = line.id) => {
    if (id) void go.selectValue({ function: unit.name, id }, [side === "before" ? from : step]);
  });
  const hunks = sheet?.hunks ?? [];
  const hunk = hunks.find((entry) => entry === cursor.entry);

  return (
    <div class="diff">
      <DiffToolbar screen={screen} canSplit={canSplit} hunks={hunks.length} onJump={cursor.jumpToChange} />
      <SheetView
        label={`Code of ${unit.label}`}
        marked={hunk}
        {...{ sheet, viewport, cursor, selected, digits, bothNumbers }}
      >
        {!diff && <Absent screen={screen} />}
      </SheetView>
      <DiffFooter screen={screen} hunks={hunks} hunk={hunk} />
    </div>
  );
}
