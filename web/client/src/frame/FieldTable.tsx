import type { MapProps } from "../bytemap/map";
import { RoleName } from "../bytemap/RoleName";
import { FieldRow, NameCell, rowsOf, Tags, TypeCell, useRows, walkRows } from "../pictures/tables";
import type { ItemChange } from "../protocol";
import { classes, figure } from "../ui/format";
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
  const { rows, tabStop, more } = useRows(
    rowsOf(layout),
    selected,
    (index) => index * (suspends.length + 5) < cellsAtFirst,
  );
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
            const { field, item, key } = row;
            return (
              <FieldRow key={key} {...{ row, selected, onSelect }}>
                <td class="figure">{figure(item?.size ?? field.size)}</td>
                <NameCell item={item} isSelected={selected.has(key)} isTabStop={row === tabStop}>
                  <Tags field={field} change={changeOf.get(key)} />
                </NameCell>
                <TypeCell item={item} />
                <td class="kind">{item && <RoleName role={item.role} />}</td>
                {suspends.map((suspend, index) => (
                  <td key={suspend.name} class={classes("live", index === states.selected && "picked")}>
                    {item && <Liveness isLive={item.live?.includes(index) ?? false} />}
                  </td>
                ))}
              </FieldRow>
            );
          })}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function Liveness({ isLive }: { isLive: boolean }) {
  return <span class={isLive ? "dot on" : "dot"} role="img" aria-label={isLive ? "live" : "not live"} />;
}
