import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { keyOfPadding } from "../bytemap/keys";
import type { MapProps } from "../bytemap/map";
import type { Field, Item, ItemChange, Layout } from "../protocol";
import { classes, figure } from "../ui/format";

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

export function More({ hidden, onShow }: { hidden: number; onShow(): void }) {
  return hidden === 0 ? null : (
    <button type="button" class="link more" onClick={onShow}>
      Show {figure(hidden)} more
    </button>
  );
}

/** The rows that a long table begins with, and any that are selected. `more` is a button for the rest. */
export function useRows<T extends { key: string }>(
  all: T[],
  selected: ReadonlySet<string>,
  isShown: (index: number, row: T) => boolean,
) {
  const [showsAll, setShowsAll] = useState(false);
  const rows = all.filter((row, index) => showsAll || isShown(index, row) || selected.has(row.key));
  const tabStop = rows.find((row) => selected.has(row.key)) ?? rows[0];
  return { rows, tabStop, more: <More hidden={all.length - rows.length} onShow={() => setShowsAll(true)} /> };
}

interface NameProps {
  item?: Item;
  isSelected: boolean;
  isTabStop: boolean;
  /** Tags, which follow the name. */
  children?: ComponentChildren;
}

/** The row takes the click; the button is there for the keyboard. */
export function NameCell({ item, isSelected, isTabStop, children }: NameProps) {
  return (
    <th scope="row" class="name">
      <div>
        <button
          type="button"
          class="row-name"
          title={item && [item.name, item.irName].filter(Boolean).join(", ")}
          aria-pressed={isSelected}
          tabIndex={isTabStop ? 0 : -1}
        >
          {item?.name ?? "padding"}
        </button>
        {children}
      </div>
    </th>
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
