import { useMemo } from "preact/hooks";
import { type Selected, selectedEntries } from "./selected";
import { type Sheet, startOf, stripCount } from "./sheet";

const bands = 300;

/** Overview marks, beside the scroll bar, where the changes and the selection are in the whole sheet. */
export function Overview({ sheet, selected, leastStrips }: { sheet: Sheet; selected: Selected; leastStrips: number }) {
  const paths = useMemo(() => {
    const scale = bands / Math.max(stripCount(sheet), leastStrips);
    const marked = {
      removed: new Set<number>(),
      added: new Set<number>(),
      changed: new Set<number>(),
      lit: new Set<number>(),
    };
    const mark = (found: Set<number>, entry: number) => {
      const end = startOf(sheet, entry + 1) * scale;
      for (let band = Math.floor(startOf(sheet, entry) * scale); band < end; band++) found.add(band);
    };
    sheet.rows.forEach(({ status }, entry) => {
      if (status !== "same") mark(marked[status], entry);
    });
    for (const entry of selectedEntries(sheet, selected)) mark(marked.lit, entry);
    return Object.entries(marked)
      .filter(([, found]) => found.size > 0)
      .map(([kind, found]) => {
        const [x, width] = kind === "lit" ? [0, 2] : kind === "removed" ? [0, 1] : [1, 1];
        return <path key={kind} class={kind} d={[...found].map((y) => `M${x} ${y}h${width}v1h-${width}z`).join("")} />;
      });
  }, [sheet, selected, leastStrips]);
  return (
    <svg class="overview" viewBox={`0 0 2 ${bands}`} preserveAspectRatio="none" aria-hidden="true">
      {paths}
    </svg>
  );
}
