import { useMemo } from "preact/hooks";
import type { Screen } from "../state/screen";
import { keepPlace } from "./anchor";
import { type Selected, selectedEntries } from "./selected";
import { margin, type Sheet, startOf, stripCount } from "./sheet";
import type { Viewport } from "./viewport";

interface Seen {
  sheet: Sheet;
  screen: Screen;
  selected: Selected;
  top: Viewport["top"];
}

/** It outlives the view, which another tab replaces while stepping past a picture. */
const lastSeen = new WeakMap<object, Seen>();

/**
 * Keeps the same lines in sight from one sheet to the next, and brings a new selection into sight.
 * A sheet that holds every unit gives the entry at which the one on screen begins.
 */
export function useSteadyScroll(
  owner: object,
  sheet: Sheet | null,
  screen: Screen,
  selected: Selected,
  viewport: Viewport,
  unitStart?: number,
) {
  // Not an effect: the sheet would then be drawn twice, first where the last one was.
  useMemo(() => {
    if (!sheet) return;
    const { top, height, openAt } = viewport;
    const old = lastSeen.get(owner);
    const isSameUnit = old?.screen.unit.name === screen.unit.name;
    let wanted = 0;
    const isWhole = unitStart !== undefined;
    if (old && (isSameUnit || isWhole)) {
      const oldTop = old.top.current;
      const held = selectedEntries(old.sheet, old.selected).find((entry) => inSight(old.sheet, entry, oldTop, height));
      wanted = old.sheet === sheet ? oldTop : keepPlace(old.sheet, oldTop, sheet, old.screen.run === screen.run, held);
    }
    const isNewSelection = JSON.stringify(old?.screen.view.selection) !== JSON.stringify(screen.view.selection);
    if (!isSameUnit || isNewSelection) {
      const lit = isWhole && !isNewSelection ? [] : selectedEntries(sheet, selected);
      const target = lit[0] ?? (isSameUnit ? undefined : (unitStart ?? sheet.hunks[0]));
      const isHidden = target !== undefined && ![target, ...lit].some((entry) => inSight(sheet, entry, wanted, height));
      if (isHidden) wanted = Math.max(startOf(sheet, target) - height / 3, 0);
    }
    openAt(Math.max(Math.min(wanted, stripCount(sheet) + margin - height), 0));
    lastSeen.set(owner, { sheet, screen, selected, top });
  }, [owner, sheet, screen, selected, unitStart]);
}

export function inSight(sheet: Sheet, entry: number, top: number, height: number): boolean {
  return startOf(sheet, entry) >= Math.floor(top) && startOf(sheet, entry) + 1 <= top + height;
}
