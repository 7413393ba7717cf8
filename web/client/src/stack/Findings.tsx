import { useState } from "preact/hooks";
import type { MapProps } from "../bytemap/map";
import { More, rowsOf } from "../pictures/tables";
import type { Item } from "../protocol";
import { useApp } from "../state/app";
import { type StepPicture, stepName } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { classes, figure } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Sentence } from "../why/Sentence";
import type { CopyLoop } from "./protocol";
import { loopName, loopWork } from "./wording";

/** More would push the picture off the screen. */
const shownAtFirst = 3;

interface Props extends MapProps {
  screen: Screen;
  picture: StepPicture;
}

/** Findings flags what the program did not ask for: copies that the compiler made, and copies that became loops. */
export function Findings(props: Props) {
  const { layout } = props;
  const [showsAll, setShowsAll] = useState(false);
  const copies = rowsOf(layout).flatMap(({ item }) => (item?.role === "copy" ? [item] : []));
  const loops = layout.frame?.loops ?? [];
  const count = copies.length + loops.length;
  // Each kind keeps a place, however many there are of the other.
  const copyCount = showsAll ? copies.length : Math.min(copies.length, Math.max(shownAtFirst - loops.length, 1));
  const loopCount = showsAll ? loops.length : Math.min(loops.length, shownAtFirst - copyCount);
  if (count === 0) return null;
  return (
    <ul class="advices copies" aria-label="Copies">
      {copies.slice(0, copyCount).map((item) => (
        <Copy key={item.key} item={item} {...props} />
      ))}
      {loops.slice(0, loopCount).map((loop) => (
        <Loop key={loop} loop={loop} {...props} />
      ))}
      {copyCount + loopCount < count && (
        <li>
          <More hidden={count - copyCount - loopCount} onShow={() => setShowsAll(true)} />
        </li>
      )}
    </ul>
  );
}

function Copy({ item, selected, onSelect }: MapProps & { item: Item }) {
  return (
    <li class={classes("advice", selected.has(item.key) && "lit")}>
      <button type="button" class="saving role-copy" title={`Select ${item.name}`} onClick={() => onSelect(item.key)}>
        <Icon name="copy" /> Copy of {figure(item.size)} B
      </button>
      <p>
        <Sentence phrases={item.why?.[0]?.sentence ?? []} />
      </p>
    </li>
  );
}

function Loop({ loop, screen: { module, story }, picture, selected }: Props & { loop: CopyLoop }) {
  const { go } = useApp();
  const step = module.steps.findLastIndex(({ pass }, index) => pass === loop.pass && index <= picture.step);
  const isLit =
    selectedIds(story, step - 1, loop.value.function).has(loop.value.id) ||
    [loop.to, loop.from].some((key) => key && selected.has(key));
  const show = () =>
    go.selectValue(loop.block, [step], { step: stepName(module, step), from: undefined, view: "graph" });
  return (
    <li class={classes("advice", isLit && "lit")}>
      <button
        type="button"
        class="saving cost"
        title={`Select the ${loop.operation} that became this ${loopName(loop)}`}
        onClick={() => go.selectValue(loop.value, [step - 1])}
      >
        <Icon name="loop" /> {loopWork(loop)}
      </button>
      <p>
        <Sentence phrases={loop.why.sentence} />{" "}
        <button type="button" class="link" title={`In the graph, after ${loop.pass}`} onClick={show}>
          Show the loop
        </button>
      </p>
    </li>
  );
}
