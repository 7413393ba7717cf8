import { useRef } from "preact/hooks";
import type { MapProps } from "../bytemap/map";
import { Section } from "../pictures/Board";
import { FieldRow, NameCell, rowsOf, useRows, walkRows } from "../pictures/tables";
import { counted } from "../ui/format";
import { useSize } from "../ui/size";
import { LineLink } from "../why/Sentence";
import type { Point } from "./protocol";
import { pointName } from "./wording";

const rowsAtFirst = 40;
/** The pixels that a label of the axis needs. */
const labelWidth = 44;

/** Lifetimes draws where in the code each object is in use. Those that share a slot are never in use together. */
export function Lifetimes({ layout, selected, onSelect, points }: MapProps & { points: Point[] }) {
  const objects = rowsOf(layout).filter(({ item }) => item);
  const all = objects.filter(({ item }) => !item?.lifetime?.some(({ from, to }) => to - from === points.length - 1));
  const always = objects.length - all.length;
  const { rows, tabStop, more } = useRows(all, selected, (index) => index < rowsAtFirst);
  const share = (stretches: number) => `${(100 * stretches) / (points.length - 1)}%`;
  if (all.length === 0) return null;
  return (
    <Section title="Lifetimes" note="by line, in the order of the code">
      <table class="fields lifetimes" style={{ "--stretch": share(1) }} onKeyDown={walkRows}>
        <thead>
          <tr>
            <th class="figure">Offset</th>
            <th>Name</th>
            <Axis points={points} share={share} />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const { item, key } = row;
            return (
              <FieldRow key={key} {...{ row, selected, onSelect }}>
                <NameCell item={item} isSelected={selected.has(key)} isTabStop={row === tabStop} />
                <td class="track">
                  <div class={`role-${item?.role}`}>
                    {item?.lifetime?.map(({ from, to }) => {
                      const label = `in use from ${pointName(points, from)} to ${pointName(points, to)}`;
                      const style = { left: share(from), width: share(to - from) };
                      return <span key={from} role="img" aria-label={label} title={label} style={style} />;
                    })}
                  </div>
                </td>
              </FieldRow>
            );
          })}
        </tbody>
      </table>
      {always > 0 && <p class="hint always">In use from entry to end: {counted(always, "other object")}.</p>}
      {more}
    </Section>
  );
}

function Axis({ points, share }: { points: Point[]; share(stretches: number): string }) {
  const axis = useRef<HTMLDivElement>(null);
  const { width } = useSize(axis);
  const last = points.length - 1;
  const every = Math.ceil((last * labelWidth) / Math.max(width, labelWidth));
  return (
    <th class="track axis">
      <div ref={axis}>
        {points.map((point, index) => {
          if (index !== last && (index % every !== 0 || last - index < every)) return null;
          const line = index > 0 && index < last && point.lines?.[0];
          return (
            <span key={point} style={{ left: share(index) }}>
              {line ? <LineLink line={line}>{line}</LineLink> : pointName(points, index)}
            </span>
          );
        })}
      </div>
    </th>
  );
}
