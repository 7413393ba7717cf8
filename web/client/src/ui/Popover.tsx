import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes } from "./format";

interface Props {
  /** The class of the whole, by which styles and shortcuts find it. */
  name: string;
  label: string;
  button: ComponentChildren;
  buttonClass?: string;
  /** The edge of the button that the panel lines up with. */
  align?: "start" | "end";
  children: (close: () => void) => ComponentChildren;
}

/** Popover is a button with a panel. Up and Down walk the panel's controls; Escape closes it. */
export function Popover({ name, label, button, buttonClass, align = "start", children }: Props) {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const close = () => {
    setOpen(false);
    opener.current?.focus();
  };

  useLayoutEffect(() => {
    if (isOpen) (panel.current?.querySelector<HTMLElement>("[role=combobox]") ?? panel.current)?.focus();
  }, [isOpen]);

  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const leave = (event: Event) => whole.current?.contains(event.target as Node) || setOpen(false);
    for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, leave, listening);
    return () => listening.abort();
  }, [isOpen]);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape") close();
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction || event.defaultPrevented) return;
    event.preventDefault();
    const stops = [...(panel.current?.querySelectorAll<HTMLElement>(".menu-item, input") ?? [])];
    const at = stops.indexOf(document.activeElement as HTMLElement);
    stops.at(at < 0 && direction < 0 ? -1 : (at + direction) % stops.length)?.focus();
  };

  return (
    <div class={classes("popover", name)} ref={whole}>
      <button
        type="button"
        ref={opener}
        class={buttonClass}
        title={label}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {button}
      </button>
      {isOpen && (
        <div
          class={classes("panel", align)}
          ref={panel}
          role="dialog"
          aria-label={label}
          tabIndex={-1}
          onKeyDown={onKeyDown}
        >
          {children(close)}
        </div>
      )}
    </div>
  );
}
