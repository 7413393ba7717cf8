import { useMemo } from "preact/hooks";
import { Absent } from "../result/Absent";
import { useApp } from "../state/app";
import { existsAt } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { useCursor } from "./cursor";
import { DiffFooter } from "./DiffFooter";
import { DiffToolbar } from "./DiffToolbar";
import { columnsIn, digitsFor, SheetView } from "./SheetView";
import type { Selected } from "./Strips";
import { useSteadyScroll } from "./scroll";
import { layOut } from "./sheet";
import { useViewport } from "./viewport";

/** With fewer characters than this across, two columns would be mostly wrapped lines. */
const narrowestSplit = 84;

export function DiffView({ screen }: { screen: Screen }) {
  const { explorer, go } = useApp();
  const { diff, from, step, unit, view, story } = screen;
  const viewport = useViewport();
  const { across } = viewport;

  const hasBothSides = from !== step && existsAt(unit, from) && existsAt(unit, step);
  const canSplit = across === 0 || across >= narrowestSplit;
  const isSplit = hasBothSides && canSplit && !view.unified;
  const bothNumbers = hasBothSides && !isSplit;
  const lastRow = diff?.rows?.at(-1);
  const digits = digitsFor(Math.max(lastRow?.before?.number ?? 0, lastRow?.after?.number ?? 0));
  const columns = columnsIn(across / (isSplit ? 2 : 1), digits, bothNumbers);

  const sheet = useMemo(
    () => (diff && columns ? layOut(diff.rows ?? [], isSplit ? "split" : "unified", columns) : null),
    [diff, isSplit, columns],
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
