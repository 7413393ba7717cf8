import type { MapProps } from "../bytemap/map";
import { RoleName } from "../bytemap/RoleName";
import { FieldRow, NameCell, rowsOf, Tags, TypeCell, useRows, walkRows } from "../pictures/tables";
import type { ItemChange } from "../protocol";
import { figure } from "../ui/format";
import { loopName, loopWork } from "./wording";

/** Unoptimised code has thousands of objects, and drawing them all at each selection would be felt. */
const rowsAtFirst = 500;

interface Props extends MapProps {
  changes: ItemChange[];
  /** A log has neither the type of an object nor what it is for. */
  isImported: boolean;
}

export function ObjectTable({ layout, selected, onSelect, changes, isImported }: Props) {
  const changeOf = new Map(changes.map((change) => [change.key, change]));
  const loopOf = new Map(
    layout.frame?.loops?.flatMap((loop) => [[loop.from, loop] as const, [loop.to, loop] as const]),
  );
  const { rows, tabStop, more } = useRows(rowsOf(layout), selected, (index) => index < rowsAtFirst);
  return (
    <div class="table-scroller fits">
      <table class="fields objects" onKeyDown={walkRows}>
        <thead>
          <tr>
            <th class="figure">Offset</th>
            <th class="figure">Size</th>
            <th class="figure">Align</th>
            <th>Name</th>
            {!isImported && <th class="type">Type</th>}
            {!isImported && <th class="kind">Kind</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { field, item, key } = row;
            const loop = loopOf.get(key);
            return (
              <FieldRow key={key} {...{ row, selected, onSelect }}>
                <td class="figure">{figure(item?.size ?? field.size)}</td>
                <td class="figure">{item && figure(item.align ?? field.align ?? 1)}</td>
                <NameCell item={item} isSelected={selected.has(key)} isTabStop={row === tabStop}>
                  <Tags field={field} change={changeOf.get(key)} />
                  {loop && (
                    <span class="tag warning" title={loopWork(loop)}>
                      {loopName(loop)}
                    </span>
                  )}
                </NameCell>
                {!isImported && <TypeCell item={item} />}
                {!isImported && <td class="kind">{item && <RoleName role={item.role} />}</td>}
              </FieldRow>
            );
          })}
        </tbody>
      </table>
      {more}
    </div>
  );
}
