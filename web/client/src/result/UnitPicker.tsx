import type { RefObject } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useViewport } from "../diff/viewport";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import type { Change, Unit } from "../protocol";
import { useApp } from "../state/app";
import { existsAt, isFunction, pictures } from "../state/place";
import type { Screen } from "../state/screen";
import { Counts } from "../ui/Counts";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";

export function UnitPicker({ screen }: { screen: Screen }) {
  const button = (
    <>
      <span class="unit-kind">{isFunction(screen.unit.name) ? "Function" : "Module"}</span>
      <code>{screen.unit.label}</code>
      <Icon name="down" />
    </>
  );
  return (
    <Popover name="unit-picker" label="Pick a function (f)" button={button} align="end">
      {(close) => <UnitList screen={screen} close={close} />}
    </Popover>
  );
}

/** A row of the list is a unit, or the heading of those below it. */
type ListRow = Unit | string;

function rowsOf({ module, step }: Screen, changes: Map<string, Change>, query: string): ListRow[] {
  const words = query.toLowerCase().split(/\s+/);
  const found = module.units.filter((unit) =>
    words.every((word) => `${unit.label} ${unit.name}`.toLowerCase().includes(word)),
  );
  const group = (heading: string, has: (unit: Unit) => boolean): ListRow[] => {
    const units = found.filter(has);
    return units.length ? [heading, ...units] : [];
  };
  return [
    ...group(`Changed by ${module.steps[step]?.pass}`, ({ name }) => changes.has(name)),
    ...group("Module", ({ name }) => !changes.has(name) && !isFunction(name)),
    ...group(changes.size ? "Other functions" : "Functions", ({ name }) => !changes.has(name) && isFunction(name)),
  ];
}

/** What stands beside the units, by their names. */
function notesOf({ module, step, tab, story }: Screen) {
  const shownKind = kindOfTab(tab);
  const drawn = pictures(module).filter(({ kind }) => !shownKind || kind === shownKind);
  return {
    changes: new Map(module.steps[step]?.changes?.map((change) => [change.unit, change])),
    badges: new Map(drawn.map((picture) => [picture.function, pictureKinds[picture.kind]?.badge(picture)])),
    holdsSelection: new Set(story?.steps[step]?.map((ref) => ref.function)),
  };
}

/** A module can have tens of thousands of functions, so only the rows in sight are drawn. */
function UnitList({ screen, close }: { screen: Screen; close(): void }) {
  const { explorer } = useApp();
  const [query, setQuery] = useState("");
  const { changes, badges, holdsSelection } = useMemo(() => notesOf(screen), [screen]);
  const rows = useMemo(() => rowsOf(screen, changes, query), [screen, changes, query]);
  const unitAt = (at: number) => (typeof rows[at] === "object" ? rows[at] : undefined);
  const [active, setActive] = useState(() => Math.max(rows.indexOf(screen.unit), 1));
  const move = (by: number) => setActive([active + by, active + 2 * by].find(unitAt) ?? active);

  const viewport = useViewport();
  const { top, height } = viewport;
  useMemo(() => {
    const highest = unitAt(active - 1) ? active : active - 1;
    if (height) viewport.openAt(Math.min(Math.max(top.current, active + 1 - height), highest));
  }, [active, rows, height]);
  const { first, count } = viewport.drawn;

  const pick = (unit?: Unit) => {
    if (unit) explorer.look({ unit: unit.name, view: pickedView(screen, unit) });
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else if (event.key === "Enter") pick(unitAt(active));
    else return;
    event.preventDefault();
  };

  return (
    <>
      <input
        type="text"
        role="combobox"
        placeholder="Search by name"
        aria-label="Search functions"
        aria-expanded
        aria-controls="units"
        aria-activedescendant={
          unitAt(active) && first <= active && active < first + count ? `unit-${active}` : undefined
        }
        spellcheck={false}
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(1);
        }}
      />
      <div
        id="units"
        role="listbox"
        aria-label="Functions"
        ref={viewport.scroller as RefObject<HTMLDivElement>}
        onScroll={viewport.onScroll}
      >
        <span class="probe" ref={viewport.probe} aria-hidden="true" />
        <div
          class="unit-rows"
          style={{ height: `calc(${rows.length} * var(--row))`, paddingTop: `calc(${first} * var(--row))` }}
        >
          {rows.slice(first, height && first + count).map((row, offset) =>
            typeof row === "string" ? (
              <p key={`heading ${row}`} class="menu-heading">
                {row}
              </p>
            ) : (
              <button
                key={row.name}
                id={`unit-${first + offset}`}
                type="button"
                role="option"
                tabIndex={-1}
                class={classes("menu-item", !existsAt(row, screen.step) && "absent")}
                title={row.name}
                aria-selected={first + offset === active}
                aria-current={row === screen.unit}
                onClick={() => pick(row)}
              >
                <code>{row.label}</code>
                {holdsSelection.has(row.name) && <span class="touched" role="img" title="Holds the selection" />}
                {badges.get(row.name) && <span class="tag">{badges.get(row.name)}</span>}
                <Fate unit={row} change={changes.get(row.name)} screen={screen} />
              </button>
            ),
          )}
        </div>
      </div>
      {rows.length === 0 && <p class="menu-empty">No function has that in its name.</p>}
    </>
  );
}

/** The globals and the metadata have only text to show. */
function pickedView(screen: Screen, unit: Unit): string | undefined {
  return isFunction(unit.name) || screen.tab === "output" ? screen.view.view : "diff";
}

function Fate({ unit, change, screen: { module, step } }: { unit: Unit; change?: Change; screen: Screen }) {
  if (change?.status === "added" || change?.status === "removed") {
    return <span class={`fate ${change.status}`}>{change.status === "added" ? "new" : "erased"}</span>;
  }
  if (change) return <Counts {...change} />;
  if (unit.first > step) return <span class="fate">made by {module.steps[unit.first]?.pass}</span>;
  return unit.last < step ? <span class="fate">erased by {module.steps[unit.last + 1]?.pass}</span> : null;
}
