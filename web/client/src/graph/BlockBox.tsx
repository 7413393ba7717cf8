import { useMemo } from "preact/hooks";
import { Code } from "../code/Code";
import { useSpans } from "../code/languages";
import type { Row } from "../protocol";
import { classes, counted } from "../ui/format";
import type { Marks } from "./overlays";
import type { Box } from "./plan";
import type { Block } from "./protocol";
import { shownRows } from "./scene";
import { codeIndent, lineOf, signs } from "./shape";

interface Props {
  block: Block;
  box: Box;
  marks: Marks;
  selected: ReadonlySet<number>;
  /** The row of this block that the selection is on. */
  selectedRow?: number;
  /** False for a block out of sight or too small to read, whose code would only cost time. */
  showsCode: boolean;
  /** Set if the live values are shown. */
  nameOf?: (id: number) => string;
}

const statusWords = { same: "", added: "+ new", removed: "− removed", changed: "~" };
/** No more of a line is made into elements; the block cuts it off sooner. */
const drawnColumns = 100;

/** BlockBox draws a block. A click handler above it finds what was clicked by data-ref and data-id. */
export function BlockBox({ block, box, marks, selected, selectedRow, showsCode, nameOf }: Props) {
  const { id, name, status } = block;
  const [note, tag] = [marks.notes.get(id) ?? (block.unreachable ? "unreachable" : undefined), marks.tags.get(id)];
  const causes = [...marks.causes].join();
  const body = useMemo(
    () => showsCode && <Body {...{ block, selected, selectedRow, nameOf }} causes={marks.causes} />,
    [block, selected, selectedRow, showsCode, nameOf, causes],
  );
  return (
    <div
      class={classes(
        "block",
        status,
        selected.has(id) && "lit",
        selectedRow !== undefined && "holds-selection",
        tag && (tag.isTarget ? "target" : "tagged"),
      )}
      style={{ left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` }}
      data-block={id}
    >
      <div class="block-head" data-id={id}>
        <code class="block-name" title={name}>
          {name.slice(1)}
        </code>
        {status !== "same" && (
          <span class="block-status" title={`This block was ${status}`}>
            {statusWords[status]}
          </span>
        )}
        {tag && (
          <span class="block-tag" title={tag.text}>
            {tag.text}
          </span>
        )}
        {note && (
          <span class="block-note" title={note}>
            {note}
          </span>
        )}
      </div>
      {body}
    </div>
  );
}

type BodyProps = Pick<Props, "block" | "selected" | "selectedRow" | "nameOf"> & Pick<Marks, "causes">;

function Body({ block, selected, selectedRow, nameOf, causes }: BodyProps) {
  const { rows, omittedIn, omittedOut } = block;
  const { first, end } = shownRows(rows, selectedRow);
  const live = (label: string, ids: number[] = []) =>
    nameOf &&
    block.status !== "removed" && (
      <div class="block-live" title={`Live ${label}: ${ids.map(nameOf).join(", ") || "nothing"}`}>
        <span class="live-label">{label}</span>
        {ids.length === 0 && "nothing"}
        {ids.slice(0, drawnColumns / 3).map((id) => (
          <>
            <span class={classes(selected.has(id) && "picked")} data-ref={id}>
              {nameOf(id)}
            </span>{" "}
          </>
        ))}
      </div>
    );
  const fold = (count: number, where: string, next?: Row) =>
    next && (
      <div class="block-fold" data-id={lineOf(next).id}>
        ⋯ {counted(count, "line")} {where}
      </div>
    );
  return (
    <>
      {live("in", block.liveIn)}
      {fold(first, "above", rows[first - 1])}
      {rows.slice(first, end).map((row) => (
        <CodeRow row={row} selected={selected} isCause={causes.has(lineOf(row).id ?? 0)} />
      ))}
      {fold(rows.length - end, "below", rows[end])}
      {live("out", block.liveOut)}
      {(omittedIn || omittedOut) && (
        <div class="block-fold" data-id={block.id} title="Click to draw the blocks around this one">
          ⋯ {[omittedIn && `${omittedIn} more in`, omittedOut && `${omittedOut} more out`].filter(Boolean).join(", ")}
        </div>
      )}
    </>
  );
}

function CodeRow({ row, selected, isCause }: { row: Row; selected: ReadonlySet<number>; isCause: boolean }) {
  const line = lineOf(row);
  const text = line.text.trim();
  const side = row.after ? "after" : "before";
  const spansOf = useSpans(side);
  const sign = row.moved ? (row.after ? ">" : "<") : signs[row.status];
  const isLit = selected.has(line.id ?? 0);
  return (
    <div
      class={classes("cell", side, row.status, row.moved && "moved", isLit && "lit", isCause && "cause")}
      data-id={line.id}
      title={row.status === "changed" ? `${text}\nwas\n${row.before?.text.trim()}` : text}
    >
      <span class="sign">{sign}</span>
      <code>
        <Code spans={spansOf(line, codeIndent, Math.min(line.text.length, drawnColumns))} selected={selected} />
      </code>
    </div>
  );
}
