import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type MapProps, RoleName } from "../bytemap/ByteMap";
import { keyOfPadding } from "../bytemap/keys";
import type { Field, Item, ItemChange, Layout } from "../protocol";
import { classes, figure } from "../ui/format";
import { Sentence } from "../why/Sentence";

/** Row is an item of a field, or a run of padding. Lane counts the sharers of a field. */
interface Row {
  field: Field;
  item?: Item;
  lane: number;
  key: string;
}

export function rowsOf(layout: Layout): Row[] {
  return (layout.fields ?? []).flatMap((field) =>
    (field.items?.length ? field.items : [undefined]).map((item, lane) => ({
      field,
      item,
      lane,
      key: item?.key ?? keyOfPadding(field),
    })),
  );
}

interface FieldRowProps extends Omit<MapProps, "layout"> {
  row: Row;
  /** The cells after the offset. */
  children: ComponentChildren;
}

export function FieldRow({ row: { field, item, lane, key }, selected, onSelect, children }: FieldRowProps) {
  return (
    <tr
      class={classes(!item && "padding", lane > 0 && "sharing", selected.has(key) && "lit")}
      onClick={() => onSelect(key)}
    >
      <td class="figure">{figure(field.offset)}</td>
      {children}
    </tr>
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
              <td class="figure">{item.role === "dynamic" ? "?" : figure(item.size)}</td>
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

export function More({ hidden, onShow }: { hidden: number; onShow(): void }) {
  return hidden === 0 ? null : (
    <button type="button" class="link more" onClick={onShow}>
      Show {figure(hidden)} more
    </button>
  );
}

/** The row takes the click; the button is there for the keyboard. */
export function NameButton({ item, isSelected, isTabStop }: { item?: Item; isSelected: boolean; isTabStop: boolean }) {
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

export function walkRows(event: KeyboardEvent) {
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const names = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(".row-name")];
  const at = names.indexOf(event.target as HTMLElement);
  const next = direction && at >= 0 ? names[at + direction] : undefined;
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

export function TypeCell({ item }: { item?: Item }) {
  return (
    <td class="type" title={item?.sourceType ? `${item.sourceType}; in the IR, ${item.type}` : item?.type}>
      {item?.sourceType ?? item?.type}
    </td>
  );
}

export function Tags({ field, change }: { field: Field; change?: ItemChange }) {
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
