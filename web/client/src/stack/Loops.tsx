import { useState } from "preact/hooks";
import { More } from "../pictures/tables";
import { useApp } from "../state/app";
import { type StepPicture, stepName } from "../state/place";
import { type Screen, selectedIds } from "../state/screen";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Sentence } from "../why/Sentence";
import type { CopyLoop } from "./protocol";
import { loopName, loopWork } from "./wording";

/** More would push the picture off the screen. */
const loopsAtFirst = 2;

interface Props {
  loops: CopyLoop[];
  screen: Screen;
  picture: StepPicture;
  selected: ReadonlySet<string>;
}

/** Loops flags each copy that became a loop, with its cause and the number of its turns. */
export function Loops({ loops, screen, picture, selected }: Props) {
  const { go } = useApp();
  const [showsAll, setShowsAll] = useState(false);
  if (loops.length === 0) return null;
  const { module, story } = screen;
  const shown = showsAll ? loops : loops.slice(0, loopsAtFirst);
  return (
    <ul class="advices loops" aria-label="Copies that became loops">
      {shown.map((loop) => {
        const step = module.steps.findLastIndex(({ pass }, index) => pass === loop.pass && index <= picture.step);
        const isLit =
          selectedIds(story, step - 1, loop.value.function).has(loop.value.id) ||
          [loop.to, loop.from].some((key) => key && selected.has(key));
        const showLoop = () =>
          go.selectValue(loop.block, [step], { step: stepName(module, step), from: undefined, view: "graph" });
        return (
          <li key={loop} class={classes("advice", isLit && "lit")}>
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
              <button type="button" class="link" title={`In the graph, after ${loop.pass}`} onClick={showLoop}>
                Show the loop
              </button>
            </p>
          </li>
        );
      })}
      {shown.length < loops.length && (
        <li>
          <More hidden={loops.length - shown.length} onShow={() => setShowsAll(true)} />
        </li>
      )}
    </ul>
  );
}
