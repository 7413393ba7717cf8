import { useRef } from "preact/hooks";
import { bytes, classes } from "../ui/format";
import { useSize } from "../ui/size";
import { keysOf } from "./keys";
import { barLabel, fieldName } from "./labels";
import { isUnplaced, type MapProps } from "./map";

/** ScaleBar is the whole layout in one bar, strictly to scale. */
export function ScaleBar({ layout, selected, onSelect, placedUpTo }: MapProps) {
  const bar = useRef<HTMLDivElement>(null);
  // A character is three tenths of the bar's height wide, at any size of type.
  const { width, height } = useSize(bar);
  const columns = height && width / (0.3 * height);
  return (
    <div class="scale" aria-hidden="true">
      <div class="scale-bar" ref={bar}>
        {layout.fields?.map((field) => {
          const keys = keysOf(field);
          const share = (100 * field.size) / layout.size;
          const label = field.role !== "padding" && barLabel(fieldName(field), share, (columns * share) / 100);
          return (
            <button
              key={keys[0]}
              type="button"
              tabIndex={-1}
              class={classes(
                `role-${field.role}`,
                keys.some((key) => selected.has(key)) && "lit",
                isUnplaced(field, placedUpTo),
              )}
              style={{ left: `${(100 * field.offset) / layout.size}%`, width: `${share}%` }}
              title={`${fieldName(field)}: ${bytes(field.size)}, ${share < 1 ? "under 1" : Math.round(share)}% of the whole`}
              onClick={() => keys[0] && onSelect(keys[0])}
            >
              {label && (
                <span>
                  {label.name} {label.share && <small>· {label.share}</small>}
                </span>
              )}
            </button>
          );
        })}
      </div>
    </div>
  );
}
