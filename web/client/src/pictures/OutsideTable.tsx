import type { MapProps } from "../bytemap/map";
import { RoleName } from "../bytemap/RoleName";
import { classes, figure } from "../ui/format";
import { Sentence } from "../why/Sentence";
import { NameCell, useRows, walkRows } from "./tables";

/** Unoptimised code leaves hundreds of allocas on the stack; the large ones are of interest. */
const outsideAtFirst = 12;

export function OutsideTable({ layout, selected, onSelect }: MapProps) {
  const all = (layout.outside ?? []).toSorted((a, b) => b.size - a.size);
  const { rows: items, tabStop, more } = useRows(all, selected, (index) => index < outsideAtFirst);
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
              <NameCell item={item} isSelected={selected.has(item.key)} isTabStop={item === tabStop} />
              <td class="kind">
                <RoleName role={item.role} />
              </td>
              <td class="reason">{item.why?.[0] && <Sentence phrases={item.why[0].sentence} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
