import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Code } from "../code/Code";
import { useSpans } from "../code/languages";
import { classes } from "../ui/format";
import { isSelected, type Selected } from "./selected";
import { type Cell, cellsOf, entryAt, type Sheet, type Side, startOf, stripCount } from "./sheet";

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
  // Preact skips a node that it is given again, so scrolling costs only the strips that come into sight.
  const last = useMemo(() => ({ strips: new Map<number, VNode>() }), [sheet, selected, bothNumbers]);
  const strips = new Map<number, VNode>();
  for (let strip = first; strip < Math.min(first + count, stripCount(sheet)); strip++) {
    strips.set(
      strip,
      last.strips.get(strip) ?? (
        <Strip key={strip} sheet={sheet} strip={strip} selected={selected} bothNumbers={bothNumbers} />
      ),
    );
  }
  last.strips = strips;
  return <>{[...strips.values()]}</>;
}

function Strip({ sheet, strip, selected, bothNumbers }: Omit<Props, "first" | "count"> & { strip: number }) {
  const index = entryAt(sheet, strip);
  const part = strip - startOf(sheet, index);
  return (
    <div class="strip" data-entry={index}>
      {cellsOf(sheet, index).map((cell) =>
        cell ? (
          <CellStrip cell={cell} part={part} selected={selected} bothNumbers={bothNumbers} />
        ) : (
          <div class="cell blank" />
        ),
      )}
    </div>
  );
}

interface CellProps {
  cell: Cell;
  part: number;
  selected: Selected;
  bothNumbers: boolean;
}

function CellStrip({ cell, part, selected, bothNumbers }: CellProps) {
  const { row, side, line, breaks } = cell;
  const spansOf = useSpans(side);
  const [from, to] = [breaks[part], breaks[part + 1]];
  // An edit or a step leaves most lines as they were.
  const code = useMemo(
    () => from !== undefined && <Code spans={spansOf(line, from, to)} selected={selected[side]} />,
    [spansOf, line.text, String(line.refs), String(line.marks), from, to, selected[side]],
  );
  const isFirst = part === 0;
  const shows = (wanted: Side) => isFirst && (side === wanted || row.status === "same") && row[wanted]?.number;
  return (
    <div
      class={classes("cell", side, row.status, row.moved && "moved", isSelected(row, side, selected) && "lit")}
      data-side={side}
    >
      {bothNumbers && <span class="number">{shows("before")}</span>}
      <span class="number">{shows(bothNumbers ? "after" : side)}</span>
      <span class="sign" title={row.moved ? "This line moved" : undefined}>
        {isFirst && signOf(cell, bothNumbers)}
      </span>
      <code class={isFirst ? undefined : "continued"}>{code}</code>
    </div>
  );
}

function signOf({ row, side }: Cell, isUnified: boolean): string {
  if (row.status === "same") return "";
  if (row.moved) return side === "before" ? "<" : ">";
  if (row.status === "changed" && !isUnified) return "~";
  return side === "before" ? "−" : "+";
}
