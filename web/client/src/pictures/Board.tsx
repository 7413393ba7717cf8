import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MapProps } from "../bytemap/map";
import type { Layout, LayoutKind } from "../protocol";
import { isOnClang } from "../source/Provenance";
import { useApp } from "../state/app";
import { pictures, type StepPicture, unitLabel } from "../state/place";
import { type Screen, selectedKeys } from "../state/screen";
import { Sentence } from "../why/Sentence";
import { pictureKinds } from "./kinds";

/** The rows of a layout this small are to scale already, and a bar would only repeat them. */
export const oneRow = 16;

/** Board is the scrolling page of a picture. It brings a selection that was made elsewhere into sight. */
export function Board({ screen, children }: { screen: Screen; children: ComponentChildren }) {
  const scroller = useRef<HTMLDivElement>(null);
  const { keeper, workspace } = useApp();
  // Another file may have a function of the same name. An edit leaves an example without a name, and is no other input.
  const input = useRef<string | undefined>(undefined);
  input.current = keeper.current.value?.fileName ?? workspace.example.value?.name ?? input.current;
  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [input.current]);
  const selection = JSON.stringify(screen.view.selection);
  useLayoutEffect(() => {
    if (selection && scroller.current) revealSelection(scroller.current);
  }, [selection]);
  return (
    <div class="frame" ref={scroller} key={screen.picture?.function}>
      {children}
    </div>
  );
}

function revealSelection(scroller: HTMLElement) {
  const frame = scroller.getBoundingClientRect();
  const lit = [...scroller.querySelectorAll(".lit:not(.scale .lit, .advice)")];
  const inSight = (element: Element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > frame.top && top < frame.bottom;
  };
  if (!lit.some(inSight) && !scroller.contains(document.activeElement)) lit[0]?.scrollIntoView({ block: "center" });
}

/** Ties the drawings of a layout to the page's selection. */
export function useMap(screen: Screen, layout: Layout, picture: StepPicture): MapProps {
  const { go } = useApp();
  return {
    layout,
    selected: selectedKeys(screen),
    onSelect: (key) => go.selectItem({ step: picture.step, function: picture.function, key }),
  };
}

export function Section({ title, note, children }: { title: string; note?: string; children: ComponentChildren }) {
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

export function Notes({ layout }: { layout: Layout }) {
  const notes = layout.notes?.filter((note) => !isOnClang(note));
  return notes?.length ? (
    <ul class="notes">
      {notes.map((note) => (
        <li key={note}>
          <Sentence phrases={note.sentence} />
        </li>
      ))}
    </ul>
  ) : null;
}

interface NoPictureProps {
  screen: Screen;
  kind: LayoutKind;
  /** What to say if no function has such a picture. */
  children?: ComponentChildren;
}

/** NoPicture leads from a function that has no picture of a kind to those that have. */
export function NoPicture({ screen: { module, unit }, kind, children }: NoPictureProps) {
  const { go } = useApp();
  const all = pictures(module).filter((picture) => picture.kind === kind);
  return (
    <div class="no-frame">
      {all.length === 0 ? (
        <p>{children}</p>
      ) : (
        <p>
          <code>{unit.label}</code> has no {pictureKinds[kind]?.noun}. These have one:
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
          <span class="menu-note">{pictureKinds[kind]?.badge(picture)}</span>
        </button>
      ))}
    </div>
  );
}
