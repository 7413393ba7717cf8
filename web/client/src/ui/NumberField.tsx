import type { ComponentChildren } from "preact";

interface Props {
  class: string;
  title?: string;
  value?: number | string;
  placeholder: string;
  /** Without a value, the field was emptied. */
  onSet(value?: number): void;
  /** Its label. */
  children: ComponentChildren;
}

/** NumberField takes what the engine does for an option or a flag, and has the browser refuse the rest. */
export function NumberField({ value = "", placeholder, onSet, children, ...label }: Props) {
  return (
    <label {...label}>
      {children}
      <input
        type="number"
        min={0}
        max={2 ** 31 - 1}
        value={value}
        placeholder={placeholder}
        onChange={({ currentTarget: field }) =>
          field.reportValidity() && onSet(field.value ? field.valueAsNumber : undefined)
        }
      />
    </label>
  );
}
