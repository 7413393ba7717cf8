import { useMemo } from "preact/hooks";
import { Absent } from "../result/Absent";
import { useApp } from "../state/app";
import { existsAt } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { margin, useCursor } from "./cursor";
import { DiffFooter } from "./DiffFooter";
import { DiffToolbar } from "./DiffToolbar";
import { Overview } from "./Overview";
import { type Selected, Strips } from "./Strips";
import { useSteadyScroll } from "./scroll";
import { hangingIndent, layOut, startOf, stripCount } from "./sheet";
import { probeText, useViewport } from "./viewport";

/** With fewer characters than this across, two columns would be mostly wrapped lines. */
const narrowestSplit = 84;
/** The characters beside the code that are not line numbers: the sign, and one to spare. */
const signWidth = 4;

export function DiffView({ screen }: { screen: Screen }) {
  const { explorer, go } = useApp();
  const { diff, from, step, unit, view, story } = screen;
  const viewport = useViewport();
  const { across, drawn, pixels } = viewport;

  const hasBothSides = from !== step && existsAt(unit, from) && existsAt(unit, step);
  const canSplit = across === 0 || across >= narrowestSplit;
  const isSplit = hasBothSides && canSplit && !view.unified;
  const bothNumbers = hasBothSides && !isSplit;
  const lastRow = diff?.rows?.at(-1);
  const digits = String(Math.max(lastRow?.before?.number ?? 0, lastRow?.after?.number ?? 0, 100)).length;
  const gutter = (digits + 1) * (bothNumbers ? 2 : 1) + signWidth;
  const columns = across && Math.max(Math.floor(across / (isSplit ? 2 : 1)) - gutter, 4 * hangingIndent);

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
      <div class="diff-body">
        <section
          class="diff-scroller"
          ref={viewport.scroller}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the arrow keys select its lines
          tabIndex={0}
          aria-label={`Code of ${unit.label}`}
          onScroll={viewport.onScroll}
          onClick={cursor.onClick}
          onKeyDown={cursor.onKeyDown}
        >
          <code class="probe" ref={viewport.probe} aria-hidden="true">
            {probeText}
          </code>
          {sheet && (
            <div
              class="sheet"
              style={{
                height: pixels(stripCount(sheet) + margin),
                "--digits": digits,
                "--hanging": `${hangingIndent}ch`,
              }}
            >
              <div class="drawn" style={{ top: pixels(drawn.first) }}>
                <Strips sheet={sheet} {...drawn} selected={selected} bothNumbers={bothNumbers} />
              </div>
              {hunk !== undefined && <div class="hunk-mark" style={{ top: pixels(startOf(sheet, hunk)) }} />}
            </div>
          )}
          {!diff && <Absent screen={screen} />}
        </section>
        {sheet && <Overview sheet={sheet} selected={selected} leastStrips={viewport.height} />}
      </div>
      <DiffFooter screen={screen} hunks={hunks} hunk={hunk} />
    </div>
  );
}
