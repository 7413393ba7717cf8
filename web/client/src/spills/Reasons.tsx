import { RoleName } from "../bytemap/RoleName";
import { lineWord } from "../source/wording";
import { findSpot, type Screen, type Spot } from "../state/screen";
import { bytes, figure } from "../ui/format";
import { Reasons as FieldReasons, PictureLink } from "../why/Reasons";
import { LineLink, Paragraphs } from "../why/Sentence";
import { describeLanes } from "./lanes";
import { describeMove } from "./moves";

const mostMoves = 12;

/** Reasons says why a value was spilled, why to this place, and why by this path. */
export function Reasons({ spot: found, screen }: { spot: Spot; screen: Screen }) {
  // Each pass that spills draws the picture again, and the one on screen knows most of this step.
  const { layout } = screen;
  const spot = (layout?.spills && layout.function === found.function && findSpot(layout, found)) || found;
  const { spills } = spot.layout;
  const value = spills?.values?.find(({ key }) => key === spot.key);
  if (!value) return <FieldReasons spot={spot} screen={screen} />;
  const moves = value.moves ?? [];
  const texts = moves
    .flatMap((move) => move.why ?? [])
    .map((remark) => [JSON.stringify(remark.sentence), remark] as const);
  return (
    <article class="reason">
      <p class="spot">
        <RoleName role={value.role} />
        {screen.spots.length > 1 && <code>{value.name}</code>}
        <span>
          {spot.field
            ? `${bytes(value.size)} of scratch at offset ${figure(spot.field.offset)}`
            : describeLanes(value, spills?.registers)}
        </span>
        <code>{value.slot}</code>
        {value.irName && <code title={value.sourceType}>{`${value.type} ${value.irName}`}</code>}
        <PictureLink spot={spot} screen={screen} />
      </p>
      <Paragraphs remarks={[...(value.why ?? []), ...[...new Map(texts).values()].slice(0, mostMoves)]} />
      <ul class="hint">
        {moves.slice(0, mostMoves).map((move) => (
          <li key={move}>
            {describeMove(move)}
            {move.lines?.[0] && (
              <>
                {" · "}
                <LineLink line={move.lines[0]}>
                  {lineWord(screen.run.trace)} {move.lines[0]}
                </LineLink>
              </>
            )}
          </li>
        ))}
        {moves.length > mostMoves && <li>and {figure(moves.length - mostMoves)} more</li>}
      </ul>
    </article>
  );
}
