import type { Screen, Spot } from "../state/screen";
import { Reasons } from "../why/Reasons";
import { Paragraphs, Sentence } from "../why/Sentence";
import { loopName, loopWork } from "./wording";

/** StackReasons adds to an object's own reasons the loops that copy it and the arithmetic of its offset. */
export function StackReasons({ spot, screen }: { spot: Spot; screen: Screen }) {
  const { layout, key } = spot;
  const loops = layout.frame?.loops?.filter((loop) => loop.to === key || loop.from === key) ?? [];
  const placement = layout.frame?.placements?.find((each) => each.item === key);
  return (
    <Reasons spot={spot} screen={screen}>
      {loops.map((loop) => (
        <p key={loop}>
          <span class="tag warning" title={loopWork(loop)}>
            {loopName(loop)}
          </span>{" "}
          <Sentence phrases={loop.why.sentence} />
        </p>
      ))}
      {placement && <Paragraphs remarks={[placement.why]} />}
    </Reasons>
  );
}
