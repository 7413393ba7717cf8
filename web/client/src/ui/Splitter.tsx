import { useState } from "preact/hooks";

interface Props {
  /** The custom property, on the parent, that holds the pane's share of it in percent. */
  property: string;
  label: string;
  /** A vertical splitter sizes the pane to its left, a horizontal one the pane below it. */
  orientation: "vertical" | "horizontal";
  initial: number;
}

const least = 12;
const most = 70;
const keySteps: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2, ArrowUp: 2, ArrowDown: -2 };

export function Splitter({ property, label, orientation, initial }: Props) {
  const [share = initial, setShare] = useState<number>();
  const resize = (handle: HTMLElement, percent: number) => {
    const bounded = Math.min(Math.max(percent, least), most);
    handle.parentElement?.style.setProperty(property, `${bounded}%`);
    setShare(bounded);
  };
  return (
    <hr
      class={`splitter ${orientation}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuenow={Math.round(share)}
      aria-valuemin={least}
      aria-valuemax={most}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget: handle, pointerId, clientX, clientY }) => {
        const whole = handle.parentElement?.getBoundingClientRect();
        if (!whole || !handle.hasPointerCapture(pointerId)) return;
        const isVertical = orientation === "vertical";
        resize(
          handle,
          100 * (isVertical ? (clientX - whole.left) / whole.width : (whole.bottom - clientY) / whole.height),
        );
      }}
      onDblClick={(event) => resize(event.currentTarget, initial)}
      onKeyDown={(event) => {
        const step = keySteps[event.key];
        if (!step) return;
        event.preventDefault();
        resize(event.currentTarget, share + step);
      }}
    />
  );
}
