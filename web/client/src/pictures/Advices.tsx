import { useState } from "preact/hooks";
import type { MapProps } from "../bytemap/map";
import { bytes, classes, figure } from "../ui/format";
import { Sentence } from "../why/Sentence";

/** More would push the picture off the screen. */
export const advicesAtFirst = 2;

export function Advices({ layout, selected, onSelect }: MapProps) {
  const [showsAll, setShowsAll] = useState(false);
  const all = layout.advice ?? [];
  if (all.length === 0) return null;
  return (
    <ul class="advices" aria-label="Advice">
      {(showsAll ? all : all.slice(0, advicesAtFirst)).map(({ item, saving, remark }) => (
        <li key={remark} class={classes("advice", selected.has(item) && "lit")}>
          <button
            type="button"
            class="saving"
            title="Select the field that this is about"
            onClick={() => onSelect(item)}
          >
            Save {bytes(saving)}
          </button>
          <p>
            <Sentence phrases={remark.sentence} />
          </p>
        </li>
      ))}
      {all.length > advicesAtFirst && (
        <li>
          <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show less advice" : `Show ${figure(all.length - advicesAtFirst)} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
