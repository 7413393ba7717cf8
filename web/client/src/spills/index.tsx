import { useRef } from "preact/hooks";
import { ByteMap } from "../bytemap/ByteMap";
import { Board, NoPicture, Notes, Section, useMap } from "../pictures/Board";
import { Headline } from "../pictures/Headline";
import type { Layout } from "../protocol";
import type { StepPicture } from "../state/place";
import type { Screen } from "../state/screen";
import { bytes, counted } from "../ui/format";
import { Controls } from "./Controls";
import { LaneMap } from "./LaneMap";
import { PressureView } from "./PressureView";
import type { Spills } from "./protocol";
import { Stepper } from "./Stepper";
import { ScratchTable } from "./tables";
import { ValueTable } from "./ValueTable";

export { Reasons } from "./Reasons";

export function View({ screen }: { screen: Screen }) {
  const { layout, picture } = screen;
  const latest = useRef<Spills | undefined>(undefined);
  latest.current = layout?.spills ?? latest.current;
  return (
    <div class="spills">
      {latest.current && !screen.isImported && <Controls screen={screen} spills={latest.current} />}
      <Board screen={screen}>
        {layout?.spills && picture ? (
          <Picture screen={screen} layout={layout} picture={picture} spills={layout.spills} />
        ) : (
          <NoPicture screen={screen} kind="spills">
            {screen.run.trace.error?.message ?? "Nothing was spilled in this run."}
          </NoPicture>
        )}
      </Board>
    </div>
  );
}

interface Props {
  screen: Screen;
  layout: Layout;
  picture: StepPicture;
  spills: Spills;
}

function Picture({ screen, layout, picture, spills }: Props) {
  // A value keeps its key in the picture of each pass.
  const spots = screen.spots.filter((spot) => spot.layout.spills && spot.function === picture.function);
  const map = { ...useMap(screen, layout, picture), selected: new Set(spots.map((spot) => spot.key)) };
  const { values = [], registers = [] } = spills;
  const lanes = values.flatMap((value) => value.lanes ?? []).length;
  const moves = values.flatMap((value) => value.moves ?? []);
  const stores = moves.filter((move) => move.store).length;
  const lowered = values.filter((value) => value.moves?.some((move) => move.path !== "pending"));
  const stepped = lowered.find((value) => map.selected.has(value.key)) ?? lowered[0];
  const scratch = `${bytes(layout.size)} of scratch`;
  return (
    <>
      <Headline
        screen={screen}
        picture={picture}
        title={lanes ? counted(lanes, "lane") : values.length ? scratch : "No spills"}
        facts={[
          lanes > 0 && `in ${counted(registers.length, "VGPR")}`,
          (lanes > 0 || !values.length) && layout.size > 0 && scratch,
          values.length > 0 && counted(values.length, "slot"),
          values.length > 0 && `${counted(stores, "store")}, ${counted(moves.length - stores, "reload")}`,
        ]}
      />
      {lanes > 0 && (
        <Section title="Lanes">
          <LaneMap spills={spills} {...map} />
        </Section>
      )}
      {layout.size > 0 && (
        <Section title="Scratch memory" note="one lane's share">
          <ByteMap {...map} />
          <ScratchTable layout={layout} />
        </Section>
      )}
      <Notes layout={layout} />
      {stepped && !screen.isImported && (
        <Section title="Step through" note={stepped.name}>
          <Stepper screen={screen} picture={picture} value={stepped} />
        </Section>
      )}
      {!screen.isImported && (
        <Section title="Pressure">
          <PressureView screen={screen} picture={picture} spills={spills} {...map} />
        </Section>
      )}
      {values.length > 0 && (
        <Section title="Values">
          <ValueTable spills={spills} {...map} />
        </Section>
      )}
    </>
  );
}
