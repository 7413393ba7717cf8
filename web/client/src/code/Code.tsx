import { classes } from "../ui/format";
import type { Span } from "./spans";

/** Code draws the spans of a line. A click handler above it finds the value under the pointer by data-ref. */
export function Code({ spans, selected }: { spans: Span[]; selected?: ReadonlySet<number> }) {
  return (
    <>
      {spans.map(({ text, kind, ref, marked }) =>
        kind || ref || marked ? (
          <span
            class={classes(kind && `t-${kind}`, marked && "word", !!ref && selected?.has(ref) && "picked")}
            data-ref={ref}
          >
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </>
  );
}
