import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { stored } from "./stored";

interface Props {
  /** The class of the pane, which is a sibling. Its share of their parent goes in the property --PANE-share. */
  pane: string;
  label: string;
  /** A vertical splitter sizes the pane to its left, a horizontal one the pane below it. */
  orientation: "vertical" | "horizontal";
  /** In percent. */
  least?: number;
  most: number;
}

const keySteps: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2, ArrowUp: 2, ArrowDown: -2 };

/** Splitter resizes a pane, and the browser keeps the size. A double click or Enter hands it back to the styles. */
export function Splitter({ pane, label, orientation, least = 8, most }: Props) {
  const handle = useRef<HTMLHRElement>(null);
  const picked = useMemo(() => stored<number>(`${pane}-share`, 0), [pane]);
  const share = picked.value;
  const [measured, setMeasured] = useState(least);

  /** The share that the pane has, or would have if it reached to the pointer. */
  const measure = (pointer?: PointerEvent) => {
    const parent = handle.current?.parentElement;
    const whole = parent?.getBoundingClientRect();
    const own = parent?.querySelector(`:scope > .${pane}`)?.getBoundingClientRect();
    if (!whole?.width || !own) return least;
    return orientation === "vertical"
      ? (100 * ((pointer?.clientX ?? own.right) - own.left)) / whole.width
      : (100 * (own.bottom - (pointer?.clientY ?? own.top))) / whole.height;
  };
  const bounded = (percent: number) => Math.min(Math.max(percent, least), most);
  const resize = (percent?: number) => {
    picked.value = percent === undefined ? 0 : bounded(percent);
  };
  useLayoutEffect(() => {
    handle.current?.parentElement?.style.setProperty(`--${pane}-share`, share ? `${bounded(share)}%` : null);
    if (document.activeElement === handle.current) setMeasured(measure());
  }, [share]);

  return (
    <hr
      ref={handle}
      class={`splitter ${orientation} of-${pane}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(bounded(share || measured))}
      aria-valuemin={least}
      aria-valuemax={most}
      onFocus={() => setMeasured(measure())}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && resize(measure(event))}
      onDblClick={() => resize()}
      onKeyDown={(event) => {
        const step = keySteps[event.key];
        if (!step && event.key !== "Enter") return;
        event.preventDefault();
        resize(step && measure() + step);
      }}
    />
  );
}
