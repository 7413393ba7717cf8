import { useState } from "preact/hooks";
import { ByteMap } from "../bytemap/ByteMap";
import { ScaleBar } from "../bytemap/ScaleBar";
import { Advices } from "../pictures/Advices";
import { Board, NoPicture, Notes, oneRow, Section, useMap } from "../pictures/Board";
import { Headline, paddingFact } from "../pictures/Headline";
import { OutsideTable } from "../pictures/OutsideTable";
import type { Layout } from "../protocol";
import { useApp } from "../state/app";
import type { StepPicture } from "../state/place";
import type { Screen } from "../state/screen";
import { counted } from "../ui/format";
import { Findings } from "./Findings";
import { Lifetimes } from "./Lifetimes";
import { ObjectTable } from "./ObjectTable";
import { keyOfPlacement } from "./replay";
import { Stepper } from "./Stepper";
import { countObjects } from "./wording";

export function StackView({ screen }: { screen: Screen }) {
  const { layout, picture } = screen;
  return (
    <Board screen={screen}>
      {layout && picture ? (
        <Stack screen={screen} layout={layout} picture={picture} />
      ) : (
        <NoPicture screen={screen} kind="stack-frame" />
      )}
    </Board>
  );
}

function Stack({ screen, layout, picture }: { screen: Screen; layout: Layout; picture: StepPicture }) {
  const { go } = useApp();
  const { symbol, placements = [], points = [] } = layout.frame ?? {};
  // A replay ends with its layout, as when the input is edited.
  const [replay, setReplay] = useState<{ run: Screen["run"]; at: number } | null>(null);
  const at = replay?.run === screen.run ? replay.at : undefined;
  const map = { ...useMap(screen, layout, picture), placedUpTo: at === undefined ? undefined : placements[at]?.after };
  const stepTo = (next?: number) => {
    const placement = next === undefined ? undefined : placements[next];
    setReplay(placement && next !== undefined ? { run: screen.run, at: next } : null);
    const key = placement && keyOfPlacement(layout, placement);
    if (key) go.selectItem({ step: picture.step, function: picture.function, key }, "adjust");
    else if (placement) go.clearSelection();
  };
  const facts = [`align ${layout.align}`, countObjects(layout), paddingFact(layout.padding), symbol];
  return (
    <>
      <Headline screen={screen} picture={picture} facts={layout.size > 0 ? facts : ["nothing is kept on the stack"]} />
      {layout.size > oneRow && <ScaleBar {...map} />}
      <Findings {...map} screen={screen} picture={picture} />
      {layout.size > 0 && (
        <div class="frame-columns stack-columns">
          <Section title="Bytes">
            {placements.length > 0 && <Stepper {...map} placements={placements} at={at} onStep={stepTo} />}
            <ByteMap {...map} />
            <Advices {...map} />
          </Section>
          <Section title="Objects">
            <ObjectTable {...map} changes={screen.layoutChange?.items ?? []} isImported={screen.isImported} />
          </Section>
        </div>
      )}
      <Notes layout={layout} />
      {points.length > 1 && <Lifetimes {...map} points={points} />}
      {layout.outside?.length ? (
        <Section title="Not in this memory" note={counted(layout.outside.length, "variable")}>
          <OutsideTable {...map} />
        </Section>
      ) : null}
    </>
  );
}
