import { useLayoutEffect, useState } from "preact/hooks";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import type { Change, Unit } from "../protocol";
import { useApp } from "../state/app";
import { existsAt, isFunction, pictures } from "../state/place";
import type { Screen } from "../state/screen";
import { Counts } from "../ui/Counts";
import { classes, figure } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";

/** A module can have tens of thousands of functions; searching finds the rest. */
const mostListed = 300;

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

function UnitList({ screen, close }: { screen: Screen; close(): void }) {
  const { explorer } = useApp();
  const { module, step } = screen;
  const [query, setQuery] = useState("");
  const changes = new Map(module.steps[step]?.changes?.map((change) => [change.unit, change]));
  const shownKind = kindOfTab(screen.tab);
  const drawn = pictures(module).filter(({ kind }) => !shownKind || kind === shownKind);
  const badges = new Map(drawn.map((picture) => [picture.function, pictureKinds[picture.kind]?.badge(picture)]));
  const holdsSelection = new Set(screen.story?.steps[step]?.map((ref) => ref.function));

  const words = query.toLowerCase().split(/\s+/);
  const found = module.units.filter((unit) =>
    words.every((word) => `${unit.label} ${unit.name}`.toLowerCase().includes(word)),
  );
  const groups = [
    { heading: `Changed by ${module.steps[step]?.pass}`, units: found.filter((unit) => changes.has(unit.name)) },
    { heading: "Module", units: found.filter((unit) => !changes.has(unit.name) && !isFunction(unit.name)) },
    {
      heading: changes.size ? "Other functions" : "Functions",
      units: found.filter((unit) => !changes.has(unit.name) && isFunction(unit.name)),
    },
  ].filter((group) => group.units.length > 0);
  const listed = groups.flatMap((group) => group.units.slice(0, mostListed));
  const [active, setActive] = useState(Math.max(listed.indexOf(screen.unit), 0));

  useLayoutEffect(() => {
    document.getElementById(`unit-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const pick = (unit?: Unit) => {
    if (unit) explorer.look({ unit: unit.name, view: pickedView(screen, unit) });
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "ArrowDown") setActive(Math.min(active + 1, listed.length - 1));
    else if (event.key === "ArrowUp") setActive(Math.max(active - 1, 0));
    else if (event.key === "Enter") pick(listed[active]);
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
        aria-activedescendant={listed[active] && `unit-${active}`}
        spellcheck={false}
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
      />
      <div id="units" role="listbox" aria-label="Functions">
        {groups.map(({ heading, units }) => (
          <>
            <p class="menu-heading">{heading}</p>
            {units.slice(0, mostListed).map((unit) => (
              <button
                key={unit.name}
                id={`unit-${listed.indexOf(unit)}`}
                type="button"
                role="option"
                tabIndex={-1}
                class={classes("menu-item", !existsAt(unit, step) && "absent")}
                title={unit.name}
                aria-selected={unit === listed[active]}
                aria-current={unit === screen.unit}
                onClick={() => pick(unit)}
              >
                <code>{unit.label}</code>
                {holdsSelection.has(unit.name) && <span class="touched" role="img" title="Holds the selection" />}
                {badges.get(unit.name) && <span class="tag">{badges.get(unit.name)}</span>}
                <Fate unit={unit} change={changes.get(unit.name)} screen={screen} />
              </button>
            ))}
            {units.length > mostListed && (
              <p class="menu-empty">{figure(units.length - mostListed)} more; search to find them.</p>
            )}
          </>
        ))}
      </div>
      {listed.length === 0 && <p class="menu-empty">No function has that in its name.</p>}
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
