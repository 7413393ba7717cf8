import type { ComponentChildren } from "preact";
import type { LayoutChange } from "../protocol";
import { Provenance } from "../source/Provenance";
import { useApp } from "../state/app";
import { type StepPicture, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { bytes, classes, figure } from "../ui/format";
import { describeChanges } from "./changes";

interface Props {
  screen: Screen;
  picture: StepPicture;
  /** Stands in place of the size, for a picture that is of more than memory. */
  title?: string;
  facts: (string | false | undefined)[];
  children?: ComponentChildren;
}

/** Headline gives the size of a block of memory, how the last edit changed it, and which pass laid it out. */
export function Headline({ screen, picture, title, facts, children }: Props) {
  const { go } = useApp();
  const { module, step, unit } = screen;
  const layoutChange = title ? null : screen.layoutChange;
  return (
    <header class="summary">
      <div class="summary-line">
        <h3 class="frame-size">{title ?? bytes(picture.size)}</h3>
        <p class="facts">{listOf(facts)}</p>
        {layoutChange && <Delta {...layoutChange} />}
        {(step !== picture.step || unit.name !== picture.function) && (
          <p class="origin">
            {unit.name !== picture.function && (
              <>
                frame of <code>{unitLabel(module, picture.function)}</code>,{" "}
              </>
            )}
            laid out by{" "}
            <button type="button" class="link" onClick={() => go.goToStep(picture.step, { unit: picture.function })}>
              {module.steps[picture.step]?.pass}
            </button>
          </p>
        )}
      </div>
      {layoutChange?.items?.length ? (
        <p class="item-changes">What changed: {describeChanges(layoutChange.items)}.</p>
      ) : null}
      <Provenance screen={screen} />
      {children}
    </header>
  );
}

/** Lines break between the facts, and never within one. */
function listOf(facts: Props["facts"]): string {
  return facts.flatMap((fact) => (fact ? fact.replaceAll(" ", "\u00a0") : [])).join("\u00a0· ");
}

export function paddingFact(padding: number): string {
  return padding ? `${bytes(padding)} of padding` : "no padding";
}

function Delta({ sizeBefore, sizeAfter }: LayoutChange) {
  const difference = sizeAfter - sizeBefore;
  const [tone, sign, word] = difference < 0 ? ["smaller", "▼", "fewer"] : ["larger", "▲", "more"];
  return (
    <p
      class={classes("delta", difference !== 0 && tone)}
      title={`${bytes(sizeBefore)} before the last edit that changed this frame`}
    >
      {difference === 0 ? "same size as before" : `${sign} ${figure(Math.abs(difference))} ${word} than before`}
    </p>
  );
}
