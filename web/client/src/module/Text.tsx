import { spansOf } from "../code/spans";
import { tokenizeSPIRV } from "../code/spirv";
import { classes } from "../ui/format";
import type { Contents } from "./contents";

/** An OpSource can hold a whole file. */
const longestText = 400;

/** A text on one line, with its control characters made visible. */
export function oneLine(text: string): string {
  const visible = text.slice(0, longestText).replace(/\p{Cc}/gu, (control) => (control === "\n" ? "↵" : "·"));
  return text.length > longestText ? `${visible}…` : visible;
}

interface Props {
  text: string;
  /** If this is given, each id says what it is, and a click handler above finds it by data-id. */
  contents?: Contents;
  picked?: string;
}

/** Text draws an instruction, or a piece of one. */
export function Text({ text, contents, picked }: Props) {
  return (
    <>
      {spansOf({ text: oneLine(text) }, 0, undefined, tokenizeSPIRV).map(({ text, kind }) => {
        const definition = kind === "local" ? contents?.definitionOf(text) : undefined;
        return kind ? (
          <span
            class={classes(`t-${kind}`, kind === "local" && text === picked && "picked")}
            data-id={definition && text}
            title={definition && oneLine(definition.label ?? definition.text)}
          >
            {text}
          </span>
        ) : (
          text
        );
      })}
    </>
  );
}
