import { roles } from "../bytemap/roles";
import { NameCell, useRows, walkRows } from "../pictures/tables";
import type { Layout } from "../protocol";
import { AppContext } from "../state/app";
import { classes, figure } from "../ui/format";
import { Sentence } from "../why/Sentence";
import type { Comparison } from "./comparison";
import { extentOf, growth, type Held, type ItemRow, isChanged, itemRows, remainder } from "./layouts";
import { both, letters, type Pair, sides } from "./pair";
import { Letter } from "./SidePane";

const shownAtFirst = 8;

interface Props {
  comparison: Comparison;
  layouts: Pair<Layout | undefined>;
  selected: ReadonlySet<string>;
  onSelect(key: string): void;
}

export function signed(difference: number) {
  if (difference === 0) return null;
  return (
    <span class={difference < 0 ? "fewer" : "more-bytes"}>
      {difference < 0 ? "−" : "+"}
      {figure(Math.abs(difference))}
    </span>
  );
}

/** ItemTable accounts for every byte of the difference between two layouts. */
export function ItemTable({ comparison, layouts, selected, onSelect }: Props) {
  const { rows, tabStop, more } = useRows(
    itemRows(layouts),
    selected,
    (index, row) => index < shownAtFirst && isChanged(row),
  );
  const picked = rows.find((row) => selected.has(row.key));
  const remainders = both((side) => remainder(layouts[side]));
  return (
    <div class="table-scroller">
      <table class="fields items" onKeyDown={walkRows}>
        <thead>
          <tr>
            <th>Name</th>
            {letters.flatMap((letter) =>
              ["Offset", "Size"].map((title) => (
                <th key={title + letter} class={classes("figure", title === "Offset" && "offset")}>
                  {title} in {letter}
                </th>
              )),
            )}
            <th class="figure">Difference</th>
            <th class="item-fate">From A to B</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <>
              <tr key={row.key} class={classes(selected.has(row.key) && "lit")} onClick={() => onSelect(row.key)}>
                <NameCell
                  item={(row.held[1] ?? row.held[0])?.item}
                  isSelected={selected.has(row.key)}
                  isTabStop={row === tabStop}
                />
                {row.held.map(extentOf).map((extent) => (
                  <>
                    <td class="figure offset">{extent && figure(extent.offset)}</td>
                    <td class="figure">{extent && figure(extent.size)}</td>
                  </>
                ))}
                <td class="figure">{signed(growth(row))}</td>
                <td class="item-fate">{fateOf(row)}</td>
              </tr>
              {row === picked && <Reasons comparison={comparison} row={row} />}
            </>
          ))}
        </tbody>
        <tfoot>
          <Sum title="padding" of={both((side) => layouts[side]?.padding ?? 0)} />
          {remainders.some(Boolean) && (
            <Sum title={remainders.some((each) => each > 0) ? "other bytes" : "saved by sharing"} of={remainders} />
          )}
          <Sum title="total" of={both((side) => layouts[side]?.size ?? 0)} />
        </tfoot>
      </table>
      {more}
    </div>
  );
}

function fateOf({ held: [a, b] }: ItemRow): string {
  if (!a || !b) return `only in ${a ? "A" : "B"}`;
  if (a.offset === undefined) return `comes in; in A it is ${placeOf(a)}`;
  if (b.offset === undefined) return `leaves; in B it is ${placeOf(b)}`;
  return [
    a.item.size !== b.item.size && "resized",
    a.offset !== b.offset && "moved",
    a.isShared !== b.isShared && `shares a field only in ${a.isShared ? "A" : "B"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** Where an item is that takes no room. */
function placeOf({ item }: Held): string {
  return item.role === "spill" || item.role === "callee-saved" ? "in lanes" : roles[item.role].name;
}

function Sum({ title, of }: { title: string; of: Pair<number> }) {
  return (
    <tr>
      <th scope="row">{title}</th>
      {sides.map((side) => (
        <>
          <td class="offset" />
          <td class="figure">{figure(of[side]).replace("-", "−")}</td>
        </>
      ))}
      <td class="figure">{signed(of[1] - of[0])}</td>
      <td class="item-fate" />
    </tr>
  );
}

/** Each run's reasons, whose links lead into its own input. */
function Reasons({ comparison, row }: { comparison: Comparison; row: ItemRow }) {
  return (
    <tr class="item-reasons">
      <td colSpan={7}>
        {sides.map((side) => (
          <AppContext.Provider key={side} value={comparison.apps[side]}>
            <p>
              <Letter side={side} />
              <span>
                {row.held[side]?.item.why?.map((remark) => (
                  <>
                    <Sentence phrases={remark.sentence} />{" "}
                  </>
                )) ?? (row.held[side] ? "No reason is known." : "It has no such value.")}
              </span>
            </p>
          </AppContext.Provider>
        ))}
      </td>
    </tr>
  );
}
