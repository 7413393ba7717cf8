import { ByteMap } from "../bytemap/ByteMap";
import { ScaleBar } from "../bytemap/ScaleBar";
import { Advices } from "../pictures/Advices";
import { Board, NoPicture, Notes, oneRow, Section, useMap } from "../pictures/Board";
import { OutsideTable } from "../pictures/OutsideTable";
import type { Layout } from "../protocol";
import { useApp } from "../state/app";
import type { StepPicture } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { counted } from "../ui/format";
import { Elisions } from "./Elisions";
import { FieldTable } from "./FieldTable";
import { StateMachine } from "./StateMachine";
import { isSizeOnly, Summary } from "./Summary";

export function FrameView({ screen }: { screen: Screen }) {
  const { layout, picture } = screen;
  return (
    <Board screen={screen}>
      {layout && picture ? (
        <Frame screen={screen} layout={layout} picture={picture} />
      ) : (
        <>
          <ElisionSection screen={screen} />
          {!(screen.module.caller && screen.elisions.length) && (
            <NoPicture screen={screen} kind="coroutine-frame">
              This run made no frame. A frame is laid out when <code>coro-split</code> splits a coroutine.
            </NoPicture>
          )}
        </>
      )}
    </Board>
  );
}

function Frame({ screen, layout, picture }: { screen: Screen; layout: Layout; picture: StepPicture }) {
  const { go } = useApp();
  const map = useMap(screen, layout, picture);
  const suspends = layout.coroutine?.suspends ?? [];
  const drawnSize = isSizeOnly(layout) ? 0 : layout.size;
  const selectedBefore = selectedIds(screen.story, picture.step - 1, picture.function);
  const states = {
    suspends,
    selected: suspends.findIndex((suspend) => selectedBefore.has(suspend.value.id)),
    onSelect: (index: number) => {
      const suspend = suspends[index];
      if (suspend) void go.selectValue(suspend.value, [picture.step - 1]);
    },
  };
  return (
    <>
      <Summary screen={screen} layout={layout} picture={picture} />
      {drawnSize > oneRow && <ScaleBar {...map} />}
      <Advices {...map} />
      <ElisionSection screen={screen} />
      {drawnSize > 0 && (
        <div class="frame-columns">
          <Section title="Bytes">
            <ByteMap {...map} />
          </Section>
          <Section title="Fields">
            <FieldTable {...map} states={states} changes={screen.layoutChange?.items ?? []} />
          </Section>
        </div>
      )}
      <Notes layout={layout} />
      {suspends.length > 0 && (
        <Section title="State machine" note={counted(suspends.length, "suspend point")}>
          <StateMachine screen={screen} picture={picture} states={states} />
        </Section>
      )}
      {layout.outside?.length ? (
        <Section title="Kept out of the frame" note={counted(layout.outside.length, "value")}>
          <OutsideTable {...map} />
        </Section>
      ) : null}
    </>
  );
}

function ElisionSection({ screen }: { screen: Screen }) {
  const { elisions } = screen;
  if (elisions.length === 0) return null;
  const elided = elisions.filter((elision) => elision.elided).length;
  return (
    <Section title="Heap elision" note={`${elided} of ${counted(elisions.length, "call")} elided`}>
      <Elisions screen={screen} />
    </Section>
  );
}
