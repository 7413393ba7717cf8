import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Row } from "../protocol";
import type { Cursor } from "./cursor";
import { Overview } from "./Overview";
import { Strips } from "./Strips";
import type { Selected } from "./selected";
import { hangingIndent, layOut, margin, type Sheet, startOf, stripCount } from "./sheet";
import { probeText, type Viewport } from "./viewport";

/** The characters beside the code that are not line numbers: the sign, and one to spare. */
const signWidth = 4;

export function digitsFor(lastNumber: number): number {
  return String(Math.max(lastNumber, 100)).length;
}

/** The characters that are left for code in a column of some width; 0 until the width is known. */
export function columnsIn(across: number, digits: number, bothNumbers = false): number {
  const gutter = (digits + 1) * (bothNumbers ? 2 : 1) + signWidth;
  return across && Math.max(Math.floor(across) - gutter, 4 * hangingIndent);
}

/** With fewer characters than this across, two columns would be mostly wrapped lines. */
const narrowestSplit = 84;

/** Lays a diff out in two columns, or in one if it is asked to, has one side or lacks the room. */
export function useSheet(rows: Row[] | null, across: number, hasBothSides: boolean, isUnified?: boolean) {
  const canSplit = across === 0 || across >= narrowestSplit;
  const isSplit = hasBothSides && canSplit && !isUnified;
  const bothNumbers = hasBothSides && !isSplit;
  const lastRow = rows?.at(-1);
  const digits = digitsFor(Math.max(lastRow?.before?.number ?? 0, lastRow?.after?.number ?? 0));
  const columns = columnsIn(across / (isSplit ? 2 : 1), digits, bothNumbers);
  const sheet = useMemo(
    () => (rows && columns ? layOut(rows, isSplit ? "split" : "unified", columns) : null),
    [rows, isSplit, columns],
  );
  return { sheet, canSplit, digits, bothNumbers };
}

interface Props {
  label: string;
  sheet: Sheet | null;
  viewport: Viewport;
  cursor: Cursor;
  selected: Selected;
  digits: number;
  bothNumbers?: boolean;
  /** The entry above which a rule is drawn. */
  marked?: number;
  children?: ComponentChildren;
}

/** SheetView scrolls through a sheet of any length, and draws only what is in sight. */
export function SheetView(props: Props) {
  const { label, sheet, viewport, cursor, selected, digits, bothNumbers = false, marked, children } = props;
  const { drawn, pixels } = viewport;
  return (
    <div class="diff-body">
      <section
        class="diff-scroller"
        ref={viewport.scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the arrow keys select its lines
        tabIndex={0}
        aria-label={label}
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
            {marked !== undefined && <div class="hunk-mark" style={{ top: pixels(startOf(sheet, marked)) }} />}
          </div>
        )}
        {children}
      </section>
      {sheet && <Overview sheet={sheet} selected={selected} leastStrips={viewport.height} />}
    </div>
  );
}
