import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Row } from "../protocol";
import { counted } from "../ui/format";
import { useCursor } from "./cursor";
import { Jumps } from "./DiffToolbar";
import { SheetView, useSheet } from "./SheetView";
import type { Selected } from "./selected";
import { margin, startOf, tighten } from "./sheet";
import { useViewport } from "./viewport";

const nothing: Selected = { before: new Set(), after: new Set() };

/** PlainDiff shows rows that belong to no step on screen, from their first change on. Its children lead its toolbar. */
export function PlainDiff({ rows, label, children }: { rows: Row[]; label: string; children: ComponentChildren }) {
  const viewport = useViewport();
  // Without ids the arrow keys scroll, since there is nothing to select.
  const anonymous = useMemo(
    () => rows.map((row) => ({ ...row, before: withoutId(row.before), after: withoutId(row.after) })),
    [rows],
  );
  const { sheet, digits, bothNumbers } = useSheet(anonymous, viewport.across, true, false);
  const cursor = useCursor(sheet, nothing, viewport, () => {});
  const hunks = sheet?.hunks ?? [];
  useLayoutEffect(() => {
    const first = sheet ? startOf(sheet, hunks[0] ?? 0) : 0;
    if (sheet) viewport.scrollTo(first + margin < viewport.height ? 0 : first - margin);
  }, [rows, sheet === null]);
  return (
    <div class="diff plain-diff">
      <div class="toolbar">
        {children}
        <span class="aside hunks">
          {hunks.length ? `differs in ${counted(hunks.length, "place")}` : "no difference"}
        </span>
        <Jumps hunks={hunks.length} onJump={cursor.jumpToChange} />
      </div>
      <SheetView
        marked={hunks.find((entry) => entry === cursor.entry)}
        selected={nothing}
        {...{ label, sheet, viewport, cursor, digits, bothNumbers }}
      />
    </div>
  );
}

function withoutId(line: Row["before"]): Row["before"] {
  return line && { ...tighten(line), id: undefined, refs: undefined };
}
