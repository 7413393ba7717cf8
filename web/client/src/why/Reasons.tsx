import type { ComponentChildren } from "preact";
import { RoleName } from "../bytemap/RoleName";
import { advicesAtFirst } from "../pictures/Advices";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import { useApp } from "../state/app";
import { isFunction, unitLabel } from "../state/place";
import type { Screen, Spot } from "../state/screen";
import { baseName, bytes, figure } from "../ui/format";
import { Paragraphs } from "./Sentence";

/** Reasons says why something is where it is in a layout, or why it is not in it. */
export function Reasons({ spot, screen, children }: { spot: Spot; screen: Screen; children?: ComponentChildren }) {
  const { item, field, layout } = spot;
  const why = (item ? item.why : field?.why) ?? [];
  const advice =
    layout.advice?.slice(isOnScreen(spot, screen) ? advicesAtFirst : 0).filter((each) => each.item === spot.key) ?? [];
  const remarks = [...why, ...advice.map((each) => each.remark)];
  const sourceFile = remarks.flatMap((remark) => remark.sentence).find((phrase) => phrase.source)?.source?.file;
  return (
    <article class="reason">
      <p class="spot">
        <RoleName role={item?.role ?? "padding"} />
        {screen.spots.length > 1 && <code>{item?.name}</code>}
        <span>
          {item?.role === "dynamic" ? "size not known" : bytes(item?.size ?? field?.size ?? 0)}
          {field && ` at offset ${figure(field.offset)}`}
          {item?.align && `, align ${figure(item.align)}`}
        </span>
        {item?.type && <code title={item.type}>{item.sourceType ?? item.type}</code>}
        <PictureLink spot={spot} screen={screen} />
      </p>
      <Paragraphs remarks={why} />
      {children}
      <Paragraphs remarks={advice.map((each) => each.remark)} class="advised" />
      {sourceFile && (
        <p class="hint">
          Lines are those of {baseName(sourceFile)}
          {screen.run.reading ? "" : "; links show their IR"}.
        </p>
      )}
    </article>
  );
}

function isOnScreen(spot: Spot, { tab, picture }: Screen): boolean {
  return kindOfTab(tab) === spot.layout.kind && picture?.function === spot.function;
}

/** PictureLink leads to the picture that a spot is in, unless that is on screen. */
export function PictureLink({ spot, screen }: { spot: Spot; screen: Screen }) {
  const { go } = useApp();
  const noun = pictureKinds[spot.layout.kind]?.noun;
  if (!noun || isOnScreen(spot, screen)) return null;
  return (
    <button
      type="button"
      class="link"
      title={isFunction(spot.function) ? `The ${noun} of ${unitLabel(screen.module, spot.function)}` : undefined}
      onClick={() => go.showPicture(spot)}
    >
      Show the {noun}
    </button>
  );
}
