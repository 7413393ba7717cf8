import { Code } from "../code/Code";
import { spansOf } from "../code/spans";
import { classes } from "../ui/format";
import { type Cell, entryAt, type Sheet, type Side, startOf, stripCount, wrap } from "./sheet";

export type Selected = Record<Side, ReadonlySet<number>>;

interface Props {
  sheet: Sheet;
  first: number;
  count: number;
  selected: Selected;
  /** Whether a single column shows the line numbers of both steps. */
  bothNumbers: boolean;
}

/** Strips draws the part of a sheet that is in sight. */
export function Strips({ sheet, first, count, selected, bothNumbers }: Props) {
  const end = Math.min(first + count, stripCount(sheet));
  const strips = [];
  for (let index = entryAt(sheet, first); index < sheet.entries.length && startOf(sheet, index) < end; index++) {
    const entry = sheet.entries[index] ?? [];
    const start = startOf(sheet, index);
    const breaks = entry.map((cell) => (cell ? wrap(cell.line.text, sheet.columns) : []));
    for (let strip = Math.max(start, first); strip < Math.min(startOf(sheet, index + 1), end); strip++) {
      strips.push(
        <div key={strip} class="strip" data-entry={index}>
          {entry.map((cell, column) =>
            cell ? (
              <CellStrip
                cell={cell}
                breaks={breaks[column] ?? []}
                part={strip - start}
                selected={selected}
                bothNumbers={bothNumbers}
              />
            ) : (
              <div class="cell blank" />
            ),
          )}
        </div>,
      );
    }
  }
  return <>{strips}</>;
}

export function isSelected(cell: Cell | undefined, selected: Selected): boolean {
  return cell?.line.id !== undefined && selected[cell.side].has(cell.line.id);
}

interface CellProps {
  cell: Cell;
  breaks: number[];
  part: number;
  selected: Selected;
  bothNumbers: boolean;
}

function CellStrip({ cell, breaks, part, selected, bothNumbers }: CellProps) {
  const { row, side, line } = cell;
  const from = breaks[part];
  const isFirst = part === 0;
  const shows = (wanted: Side) => isFirst && (side === wanted || row.status === "same") && row[wanted]?.number;
  return (
    <div
      class={classes("cell", side, row.status, row.moved && "moved", isSelected(cell, selected) && "lit")}
      data-side={side}
    >
      {bothNumbers && <span class="number">{shows("before")}</span>}
      <span class="number">{shows(bothNumbers ? "after" : side)}</span>
      <span class="sign" title={row.moved ? "This line moved" : undefined}>
        {isFirst && signOf(cell, bothNumbers)}
      </span>
      <code class={isFirst ? undefined : "continued"}>
        {from !== undefined && <Code spans={spansOf(line, from, breaks[part + 1])} selected={selected[side]} />}
      </code>
    </div>
  );
}

function signOf({ row, side }: Cell, isUnified: boolean): string {
  if (row.status === "same") return "";
  if (row.moved) return side === "before" ? "<" : ">";
  if (row.status === "changed" && !isUnified) return "~";
  return side === "before" ? "−" : "+";
}
