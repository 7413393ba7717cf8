import { NameCell, useRows, walkRows } from "../pictures/tables";
import type { Layout } from "../protocol";
import { classes, figure } from "../ui/format";
import type { Picking } from "./LaneMap";
import { describeLanes } from "./lanes";
import { deepest, describeMove, movesOf, pathNames } from "./moves";
import type { Move, Spills } from "./protocol";

const rowsAtFirst = 40;

/** ValueTable lists every spill slot: what is in it, where it is and how often it is used. */
export function ValueTable({ layout, spills, selected, onSelect }: { layout: Layout; spills: Spills } & Picking) {
  const all = spills.values ?? [];
  const { rows: values, tabStop, more } = useRows(all, selected, (index) => index < rowsAtFirst);
  const hasIR = all.some((value) => value.irName);
  const offsets = new Map(layout.fields?.flatMap(({ items = [], offset }) => items.map(({ key }) => [key, offset])));
  return (
    <div class="table-scroller">
      <table class="fields spilled" onKeyDown={walkRows}>
        <thead>
          <tr>
            <th>Value</th>
            {hasIR && <th>In the IR</th>}
            <th>Slot</th>
            <th>Kept in</th>
            <th>Path</th>
            <th>Stores</th>
            <th>Reloads</th>
          </tr>
        </thead>
        <tbody>
          {values.map((value) => {
            const offset = offsets.get(value.key);
            return (
              <tr key={value.key} class={classes(selected.has(value.key) && "lit")} onClick={() => onSelect(value.key)}>
                <NameCell item={value} isSelected={selected.has(value.key)} isTabStop={value === tabStop}>
                  {value.role === "callee-saved" && <span class="tag">callee-saved</span>}
                  {value.vector && <span class="tag">VGPR</span>}
                </NameCell>
                {hasIR && (
                  <td class="code" title={value.sourceType}>
                    {value.irName && `${value.type} ${value.irName}`}
                  </td>
                )}
                <td class="code">{value.slot}</td>
                <td class="code">
                  {offset === undefined ? describeLanes(value, spills.registers) : `scratch +${figure(offset)}`}
                </td>
                <td>{[...new Set(value.moves?.map((move) => pathNames[move.path]))].join("; ")}</td>
                <MovesCell moves={movesOf(value, true)} />
                <MovesCell moves={movesOf(value, false)} />
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </div>
  );
}

function MovesCell({ moves }: { moves: Move[] }) {
  const depth = deepest(moves);
  return (
    <td title={moves.map(describeMove).join("\n")}>
      {figure(moves.length)} {depth > 0 && <span class="tag warning">loop depth {depth}</span>}
    </td>
  );
}
