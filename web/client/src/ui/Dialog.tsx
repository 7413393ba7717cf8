import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "./format";
import { IconButton } from "./Icon";

interface Props {
  /** The class by which styles and tests find it. */
  name: string;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Dialog is modal for as long as it is rendered. Escape, its button and a click outside it call onClose. */
export function Dialog({ name, title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={classes("dialog", name)}
      aria-label={title}
      tabIndex={-1}
      onClose={onClose}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape" && !event.defaultPrevented) event.currentTarget.close();
      }}
      onPointerDown={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <header class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" title="Close (Esc)" onClick={() => dialog.current?.close()} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
