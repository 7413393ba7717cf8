import { classes } from "./format";

interface Segment {
  text: string;
  isOn: boolean;
  pick(): void;
  disabled?: boolean;
  title?: string;
}

/** Segmented is a row of buttons of which at most one is pressed. */
export function Segmented({ label, name, segments }: { label: string; name?: string; segments: Segment[] }) {
  return (
    <fieldset class={classes("segmented", name)} aria-label={label}>
      {segments.map(({ text, isOn, pick, ...rest }) => (
        <button key={text} type="button" aria-pressed={isOn} onClick={pick} {...rest}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
