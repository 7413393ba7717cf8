import { useState } from "preact/hooks";
import { inSight } from "./scroll";
import { type Selected, selectedEntries } from "./selected";
import { type Cell, cellsOf, entryAt, margin, type Sheet, startOf } from "./sheet";
import type { Viewport } from "./viewport";

/** Cursor is the entry that the keys or the pointer last went to. Keys go on from it while it is in sight. */
export interface Cursor {
  entry?: number;
  jumpToChange(direction: 1 | -1): void;
  onKeyDown(event: KeyboardEvent): void;
  onClick(event: MouseEvent): void;
}

export function useCursor(
  sheet: Sheet | null,
  selected: Selected,
  { top, height, scrollTo }: Viewport,
  select: (cell: Cell, operand?: number) => void,
): Cursor {
  const [last, setLast] = useState<{ sheet: Sheet; entry: number } | null>(null);
  const entry = last?.sheet === sheet ? last?.entry : undefined;
  const isSeen = (at?: number) => sheet !== null && at !== undefined && inSight(sheet, at, top.current, height);

  return {
    entry,

    jumpToChange(direction) {
      if (!sheet) return;
      const { hunks } = sheet;
      const here = [entry].find(isSeen) ?? entryAt(sheet, Math.floor(top.current)) - 0.5;
      const next = direction > 0 ? hunks.find((hunk) => hunk > here) : hunks.findLast((hunk) => hunk < here);
      const target = next ?? hunks.at(direction > 0 ? 0 : -1);
      if (target === undefined) return;
      setLast({ sheet, entry: target });
      scrollTo(startOf(sheet, target) - margin);
    },

    onKeyDown(event) {
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!sheet || !direction) return;
      const here =
        [entry, ...selectedEntries(sheet, selected)].find(isSeen) ?? entryAt(sheet, Math.ceil(top.current)) - direction;
      for (let next = here + direction; sheet.rows[next]; next += direction) {
        const cell = cellsOf(sheet, next).findLast((each) => each?.line.id);
        if (!cell) continue;
        event.preventDefault();
        setLast({ sheet, entry: next });
        const lowest = startOf(sheet, next + 1) + margin - height;
        scrollTo(Math.min(Math.max(top.current, lowest), startOf(sheet, next) - margin));
        return select(cell);
      }
    },

    onClick({ target }) {
      const isSelectingText = getSelection()?.isCollapsed === false;
      if (!sheet || !(target instanceof Element) || isSelectingText) return;
      const data = (name: string) => target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
      const clicked = Number(data("entry"));
      const cell = cellsOf(sheet, clicked).find((each) => each && each.side === data("side"));
      if (!cell) return;
      setLast({ sheet, entry: clicked });
      select(cell, Number(data("ref")) || undefined);
    },
  };
}
