import type { Signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { probeText, useViewport } from "../diff/viewport";
import type { Screen } from "../state/screen";
import type { Contents } from "./contents";
import { ModuleRow } from "./RowViews";
import { rowsOf } from "./rows";
import { selectionIn } from "./selection";

interface Props {
  screen: Screen;
  contents: Contents;
  closed: Signal<ReadonlySet<string>>;
  showsWords: boolean;
  onSelect(index: number): void;
}

/** Where the list was scrolled to, for coming back from another tab. */
let lastTop = 0;

/** Listing draws only the rows in sight, since a module may have hundreds of thousands. */
export function Listing({ screen, contents, closed, showsWords, onSelect }: Props) {
  const viewport = useViewport();
  const { sections, bound } = contents.module;
  const rows = useMemo(() => rowsOf(sections, closed.value), [sections, closed.value]);
  const selection = useMemo(() => selectionIn(contents, screen), [contents, screen.story]);
  const [firstLit] = selection.lit;
  const [cursor, setCursor] = useState(0);
  /** What was picked in the list itself is not scrolled to: the user is looking at a use of it. */
  const pickedHere = useRef<number | undefined>(undefined);
  const wanted = useRef<number | undefined>(undefined);
  const isMeasured = viewport.height > 0;
  const isInSight = (at: number) => at >= viewport.top.current && at + 1 <= viewport.top.current + viewport.height;

  useLayoutEffect(() => {
    if (!isMeasured) return;
    viewport.scrollTo(lastTop);
    return () => {
      lastTop = viewport.top.current;
    };
  }, [isMeasured]);

  useLayoutEffect(() => {
    wanted.current = firstLit === pickedHere.current ? undefined : firstLit;
    pickedHere.current = undefined;
    const hiding = contents.pathTo(wanted.current ?? -1).filter(({ key }) => closed.value.has(key));
    if (hiding.length) closed.value = new Set([...closed.value].filter((key) => hiding.every((by) => by.key !== key)));
  }, [JSON.stringify(screen.view.selection)]);

  useLayoutEffect(() => {
    const at = isMeasured && wanted.current !== undefined ? rows.indexOf(wanted.current) : -1;
    if (at < 0) return;
    wanted.current = undefined;
    setCursor(at);
    if (!isInSight(at)) viewport.scrollTo(at - viewport.height / 3);
  });

  const shownUnit = useRef(screen.unit.name);
  useLayoutEffect(() => {
    if (shownUnit.current === screen.unit.name) return;
    shownUnit.current = screen.unit.name;
    const holder = contents.pathTo(firstLit ?? -1)[1];
    const at = rows.findIndex(
      (row) => typeof row !== "number" && !row.number && row.section.title === screen.unit.label,
    );
    if (at < 0 || holder?.title === screen.unit.label) return;
    setCursor(at);
    viewport.scrollTo(at);
  }, [screen.unit.name]);

  const activate = (at: number, id?: string) => {
    const row = rows[at];
    setCursor(at);
    if (typeof row === "number") {
      const definitions = contents.definitionsOf(id ?? "");
      pickedHere.current = definitions.includes(row) ? row : (definitions[0] ?? row);
      onSelect(pickedHere.current);
    } else if (row?.section.count) {
      const others = [...closed.value].filter((key) => key !== row.section.key);
      closed.value = new Set(row.isOpen ? [...others, row.section.key] : others);
    }
  };
  const onClick = ({ target }: MouseEvent) => {
    if (!(target instanceof Element) || getSelection()?.type === "Range") return;
    const at = target.closest<HTMLElement>("[data-row]")?.dataset.row;
    if (at) activate(Number(at), target.closest<HTMLElement>("[data-id]")?.dataset.id);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const page = Math.floor(viewport.height) - 1;
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -rows.length, End: rows.length };
    const move = moves[event.key as keyof typeof moves];
    if (move) {
      const at = Math.max(Math.min(cursor + move, rows.length - 1), 0);
      setCursor(at);
      if (!isInSight(at)) viewport.scrollTo(move < 0 ? at : at + 1 - viewport.height);
    } else if (event.key === "Enter" || event.key === " ") activate(cursor);
    else return;
    event.preventDefault();
  };

  const { first, count } = viewport.drawn;
  return (
    <div
      class="module-list"
      ref={viewport.scroller as RefObject<HTMLDivElement>}
      role="tree"
      aria-label="The module's sections and instructions"
      aria-activedescendant={first <= cursor && cursor < first + count ? `module-row-${cursor}` : undefined}
      tabIndex={0}
      onScroll={viewport.onScroll}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      <code class="probe" ref={viewport.probe} aria-hidden="true">
        {probeText}
      </code>
      <div class="sheet" style={{ height: viewport.pixels(rows.length), "--digits": String(bound).length }}>
        <div class="drawn" style={{ top: viewport.pixels(first) }}>
          {rows.slice(first, first + count).map((row, offset) => {
            const at = first + offset;
            return (
              <ModuleRow
                key={typeof row === "number" ? row : row.section.key}
                {...{ row, contents, at, selection, showsWords }}
                hasCursor={at === cursor}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
