import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ByteMap, type MapProps, ScaleBar } from "../bytemap/ByteMap";
import type { Layout } from "../protocol";
import { useApp } from "../state/app";
import { pictures, type StepPicture, unitLabel } from "../state/place";
import { type Screen, selectedIds, selectedKeys } from "../state/screen";
import { bytes, counted } from "../ui/format";
import { Sentence } from "../why/Sentence";
import { Advices } from "./Advices";
import { Elisions } from "./Elisions";
import { FieldTable, OutsideTable } from "./FieldTable";
import { StateMachine } from "./StateMachine";
import { Summary } from "./Summary";

/** The rows of a frame this small are to scale already, and a bar would only repeat them. */
const oneRow = 16;

export function FrameView({ screen }: { screen: Screen }) {
  const { layout, picture } = screen;
  const scroller = useRef<HTMLDivElement>(null);
  const selection = JSON.stringify(screen.view.selection);
  useLayoutEffect(() => {
    if (selection && scroller.current) revealSelection(scroller.current);
  }, [selection]);
  return (
    <div class="frame" ref={scroller} key={picture?.function}>
      {layout && picture ? (
        <Frame screen={screen} layout={layout} picture={picture} />
      ) : (
        <>
          <ElisionSection screen={screen} />
          <NoFrame screen={screen} />
        </>
      )}
    </div>
  );
}

function revealSelection(scroller: HTMLElement) {
  const frame = scroller.getBoundingClientRect();
  const lit = [...scroller.querySelectorAll(".byte-map .lit, table .lit, .machine .lit, .elision.lit")];
  const inSight = (element: Element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > frame.top && top < frame.bottom;
  };
  if (!lit.some(inSight) && !scroller.contains(document.activeElement)) lit[0]?.scrollIntoView({ block: "center" });
}

function Frame({ screen, layout, picture }: { screen: Screen; layout: Layout; picture: StepPicture }) {
  const { go } = useApp();
  const map: MapProps = {
    layout,
    selected: selectedKeys(screen),
    onSelect: (key) => go.selectItem({ step: picture.step, function: picture.function, key }),
  };
  const suspends = layout.coroutine?.suspends ?? [];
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
      {layout.size > oneRow && <ScaleBar {...map} />}
      <Advices {...map} />
      <ElisionSection screen={screen} />
      {layout.size > 0 && (
        <div class="frame-columns">
          <Section title="Bytes">
            <ByteMap {...map} />
          </Section>
          <Section title="Fields">
            <FieldTable {...map} states={states} changes={screen.layoutChange?.items ?? []} />
          </Section>
        </div>
      )}
      {layout.notes?.length ? (
        <ul class="notes">
          {layout.notes.map((note) => (
            <li key={note}>
              <Sentence phrases={note.sentence} />
            </li>
          ))}
        </ul>
      ) : null}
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

function Section({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
  return (
    <details class="frame-section" open>
      <summary>
        <h3>{title}</h3>
        {note && <span class="aside">{note}</span>}
      </summary>
      {children}
    </details>
  );
}

function NoFrame({ screen: { module, unit } }: { screen: Screen }) {
  const { go } = useApp();
  const all = pictures(module).filter((picture) => picture.kind === "coroutine-frame");
  return (
    <div class="no-frame">
      {all.length === 0 ? (
        <p>
          This run made no frame. A frame is laid out when <code>coro-split</code> splits a coroutine.
        </p>
      ) : (
        <p>
          <code>{unit.label}</code> has no frame. These have one:
        </p>
      )}
      {all.map((picture) => (
        <button
          key={`${picture.function} ${picture.step}`}
          type="button"
          class="menu-item"
          onClick={() => go.showPicture(picture)}
        >
          <code>{unitLabel(module, picture.function)}</code>
          <span class="menu-note">{bytes(picture.size)}</span>
        </button>
      ))}
    </div>
  );
}
