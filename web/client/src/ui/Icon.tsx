import type { ComponentProps } from "preact";
import { classes } from "./format";

const paths = {
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  loop: "M13 8a5 5 0 11-1.6-3.7M12 1.8v3H9",
  download: "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.2 3L13 4.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 014.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 01-4.5-4.5L4.5 7",
  picture: "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.7h11M8 3v3.3M6 9.7V13",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 2v12M8 4.5h4.8M8 6.8h5.8M8 9.2h5.8M8 11.5h4.8",
  error: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.5M8 10.8v.2",
  notice: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 7.5V11M8 5v.2",
  warning: "M8 2.5l6 10.5H2zM8 6.5v3M8 11.2v.2",
  keys: "M1.5 4h13v8h-13zM4 6.7h.2M6.6 6.7h.2M9.2 6.7h.2M11.8 6.7h.2M5 9.5h6",
  present: "M1.5 2.5h13M2.5 2.5v8h11v-8M8 10.5v1.5M5.5 14L8 12l2.5 2",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.7 4h.4M2.7 8h.4M2.7 12h.4",
  grip: "M6 4h.2M10 4h.2M6 8h.2M10 8h.2M6 12h.2M10 12h.2",
  play: "M5 3.5v9L12.5 8z",
  filter: "M2.5 4.5h11M4.5 8h7M6.5 11.5h3",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

type ButtonProps = Omit<ComponentProps<"button">, "class" | "title"> & {
  icon: IconName;
  title: string;
  class?: string;
};

/** IconButton has no words, so its title is also its name. */
export function IconButton({ icon, class: name, ...rest }: ButtonProps) {
  return (
    <button type="button" class={classes("quiet square", name)} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
