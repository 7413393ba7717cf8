import { useState } from "preact/hooks";
import { type MapProps, RoleName } from "../bytemap/ByteMap";
import { keyOfPadding } from "../bytemap/keys";
import type { Field, Item, ItemChange } from "../protocol";
import { classes, figure } from "../ui/format";
import { Sentence } from "../why/Sentence";
import type { States } from "./states";

interface Props extends MapProps {
  states: States;
  changes: ItemChange[];
}

const mostSuspendsThatFit = 7;
/** Drawing many more cells than this at each selection would be felt. */
const cellsAtFirst = 10_000;

/** FieldTable lists every field, with a grid of the suspend points that it is live across. */
export function FieldTable({ layout, selected, onSelect, states, changes }: Props) {
  const { suspends } = states;
  const changeOf = new Map(changes.map((change) => [change.key, change]));
  const isDense = suspends.length > mostSuspendsThatFit;
  const [showsAll, setShowsAll] = useState(false);
  const all = (layout.fields ?? []).flatMap((field) =>
    (field.items?.length ? field.items : [undefined]).map((item, lane) => ({
      field,
      item,
      lane,
      key: item?.key ?? keyOfPadding(field),
    })),
  );
  const rows = all.filter(
    (row, index) => showsAll || index * (suspends.length + 5) < cellsAtFirst || selected.has(row.key),
  );
  const tabStop = rows.find((row) => selected.has(row.key)) ?? rows[0];
  return (
    <div class={classes("table-scroller", isDense ? "dense" : "fits")}>
      <table class="fields" onKeyDown={walkRows}>
        <thead>
          {suspends.length > 0 && (
            <tr class="over">
              <td colSpan={3} />
              <td class="type" />
              <td class="kind" />
              <th colSpan={suspends.length} scope="colgroup">
                {isDense ? "Live across suspend point" : "Live across"}
              </th>
            </tr>
          )}
          <tr>
            <th class="figure">Offset</th>
            <th class="figure">Size</th>
            <th>Name</th>
            <th class="type">Type</th>
            <th class="kind">Kind</th>
            {suspends.map((suspend, index) => (
              <th key={suspend.name} class={classes("live", index === states.selected && "lit")}>
                <button
                  type="button"
                  class="link"
                  title={suspend.final ? `${suspend.name}, the final suspend` : suspend.name}
                  onClick={() => states.onSelect(index)}
                >
                  {isDense ? suspend.name.replace(/^S/, "") : suspend.name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { field, item, lane, key } = row;
            return (
              <tr
                key={key}
                class={classes(!item && "padding", lane > 0 && "sharing", selected.has(key) && "lit")}
                onClick={() => onSelect(key)}
              >
                <td class="figure">{figure(field.offset)}</td>
                <td class="figure">{figure(item?.size ?? field.size)}</td>
                <th scope="row" class="name">
                  <div>
                    <NameButton item={item} isSelected={selected.has(key)} isTabStop={row === tabStop} />
                    <Tags field={field} change={changeOf.get(key)} />
                  </div>
                </th>
                <TypeCell item={item} />
                <td class="kind">{item && <RoleName role={item.role} />}</td>
                {suspends.map((suspend, index) => (
                  <td key={suspend.name} class={classes("live", index === states.selected && "picked")}>
                    {item && <Liveness isLive={item.live?.includes(index) ?? false} />}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      <More hidden={all.length - rows.length} onShow={() => setShowsAll(true)} />
    </div>
  );
}

/** Unoptimised code leaves hundreds of allocas on the stack; the large ones are of interest. */
const outsideAtFirst = 12;

export function OutsideTable({ layout, selected, onSelect }: MapProps) {
  const [showsAll, setShowsAll] = useState(false);
  const all = (layout.outside ?? []).toSorted((a, b) => b.size - a.size);
  const items = all.filter((item, index) => showsAll || index < outsideAtFirst || selected.has(item.key));
  const tabStop = items.find((item) => selected.has(item.key)) ?? items[0];
  return (
    <div class="table-scroller">
      <table class="fields outside" onKeyDown={walkRows}>
        <thead>
          <tr>
            <th class="figure">Size</th>
            <th>Name</th>
            <th class="kind">Kind</th>
            <th>Why</th>
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={item.key} class={classes(selected.has(item.key) && "lit")} onClick={() => onSelect(item.key)}>
              <td class="figure">{figure(item.size)}</td>
              <th scope="row" class="name">
                <NameButton item={item} isSelected={selected.has(item.key)} isTabStop={item === tabStop} />
              </th>
              <td class="kind">
                <RoleName role={item.role} />
              </td>
              <td class="reason">{item.why?.[0] && <Sentence phrases={item.why[0].sentence} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <More hidden={all.length - items.length} onShow={() => setShowsAll(true)} />
    </div>
  );
}

function More({ hidden, onShow }: { hidden: number; onShow(): void }) {
  return hidden === 0 ? null : (
    <button type="button" class="link more" onClick={onShow}>
      Show {figure(hidden)} more
    </button>
  );
}

/** The row takes the click; the button is there for the keyboard. */
function NameButton({ item, isSelected, isTabStop }: { item?: Item; isSelected: boolean; isTabStop: boolean }) {
  return (
    <button
      type="button"
      class="row-name"
      title={item && [item.name, item.irName].filter(Boolean).join(", ")}
      aria-pressed={isSelected}
      tabIndex={isTabStop ? 0 : -1}
    >
      {item?.name ?? "padding"}
    </button>
  );
}

function walkRows(event: KeyboardEvent) {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const names = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(".row-name")];
  const at = names.indexOf(event.target as HTMLElement);
  const next = direction && at >= 0 ? names[at + direction] : undefined;
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

function TypeCell({ item }: { item?: Item }) {
  return (
    <td class="type" title={item?.sourceType ? `${item.sourceType}; in the IR, ${item.type}` : item?.type}>
      {item?.sourceType ?? item?.type}
    </td>
  );
}

function Tags({ field, change }: { field: Field; change?: ItemChange }) {
  const before = change?.before;
  return (
    <>
      {(field.items?.length ?? 0) > 1 && (
        <span class="tag" title={`One field for ${field.items?.map((item) => item.name).join(", ")}`}>
          shared
        </span>
      )}
      {change && !before && <span class="tag accent">new</span>}
      {before && before.size !== change.after?.size && <span class="tag accent">was {figure(before.size)}</span>}
    </>
  );
}

function Liveness({ isLive }: { isLive: boolean }) {
  return <span class={isLive ? "dot on" : "dot"} role="img" aria-label={isLive ? "live" : "not live"} />;
}
