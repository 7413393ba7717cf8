import { keysOf } from "../bytemap/keys";
import { fieldName } from "../bytemap/labels";
import type { MapProps } from "../bytemap/map";
import type { Layout } from "../protocol";
import { classes, figure } from "../ui/format";
import { Icon } from "../ui/Icon";
import type { Placement } from "./protocol";
import { placementOf } from "./replay";

interface Props extends MapProps {
  placements: Placement[];
  /** The last step that has been replayed; undefined while the whole layout is shown. */
  at?: number;
  onStep(at?: number): void;
}

/** Stepper replays the layout object by object. At rest it shows the arithmetic of the selected object. */
export function Stepper({ layout, selected, placements, at, onStep }: Props) {
  const [key = ""] = selected;
  const shown = placements[at ?? placementOf(layout, key)];
  const last = placements.length - 1;
  const onKeyDown = (event: KeyboardEvent) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (at === undefined || !(direction || event.key === "Escape")) return;
    event.preventDefault();
    onStep(direction && Math.min(Math.max(at + direction, 0), last));
  };
  return (
    <fieldset class={classes("stepper", at !== undefined && "replaying")} aria-label="Replay" onKeyDown={onKeyDown}>
      <span class="segmented">
        <button
          type="button"
          class="square"
          title="Take the last object back (←)"
          aria-disabled={at === 0}
          onClick={() => onStep(Math.max((at ?? last) - 1, 0))}
        >
          <Icon name="left" />
        </button>
        <button
          type="button"
          class="replay"
          title={at === undefined ? "Lay the objects out one by one" : "Show the whole layout (Esc)"}
          aria-pressed={at !== undefined}
          onClick={() => onStep(at === undefined ? 0 : undefined)}
        >
          {at === undefined ? "Replay" : `${figure(at + 1)} of ${figure(last + 1)}`}
        </button>
        <button
          type="button"
          class="square next"
          title="Place the next object (→)"
          onClick={() => onStep((at ?? -1) + 1)}
        >
          <Icon name="right" />
        </button>
      </span>
      <p class="arithmetic" aria-live="polite">
        {shown ? (
          <Arithmetic layout={layout} placement={shown} />
        ) : (
          <span class="hint">Each object goes at the running offset, rounded up to its alignment.</span>
        )}
      </p>
    </fieldset>
  );
}

function Arithmetic({ layout, placement }: { layout: Layout; placement: Placement }) {
  const { item, before, align, padding, offset, size, after, maxAlign } = placement;
  const field = layout.fields?.find((each) => item !== undefined && keysOf(each).includes(item));
  const name = field ? fieldName(field) : layout.outside?.find((each) => each.key === item)?.name;
  return (
    <>
      <Term value={before} name="running offset" />
      <Term sign="+" value={padding} name={`to align ${figure(align)}`} />
      <Term sign="=" value={offset} name={item === undefined ? "whole size" : `offset of ${name}`} isResult />
      {item !== undefined && (
        <>
          <Term sign="+" value={size} name="size" />
          <Term sign="=" value={after} name="next offset" />
        </>
      )}
      <Term value={maxAlign} name="largest align" />
    </>
  );
}

function Term({ sign, value, name, isResult }: { sign?: string; value: number; name: string; isResult?: boolean }) {
  return (
    <>
      {sign && <span class="operator">{sign} </span>}
      <span class={classes("term", isResult && "answer")} title={name}>
        <b>{figure(value)}</b> <small>{name}</small>{" "}
      </span>
    </>
  );
}
