import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";
import { Popover } from "./Popover";

interface MenuProps {
  name: string;
  title: string;
  label: string;
  children: (close: () => void) => ComponentChildren;
}

/** Menu is a popover behind one word. */
export function Menu({ title, ...rest }: MenuProps) {
  const button = (
    <>
      {title} <Icon name="down" />
    </>
  );
  return <Popover buttonClass="quiet" button={button} {...rest} />;
}

interface EntryProps {
  title: string;
  note: ComponentChildren;
  isCurrent?: boolean;
  onClick(): void;
}

export function MenuEntry({ title, note, isCurrent, onClick }: EntryProps) {
  return (
    <button type="button" class="menu-item stacked" aria-current={isCurrent} onClick={onClick}>
      <span>{title}</span>
      <span class="menu-note">{note}</span>
    </button>
  );
}
