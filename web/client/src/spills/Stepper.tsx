import { useState } from "preact/hooks";
import type { StepPicture } from "../state/place";
import type { Screen } from "../state/screen";
import { useAnswer } from "../state/useAnswer";
import { classes } from "../ui/format";
import { Sentence } from "../why/Sentence";
import { Instruction } from "./Instruction";
import { describeMove, pathNames } from "./moves";
import type { Spilled } from "./protocol";
import { WaveGrid } from "./WaveGrid";

/** The first leaves lane 0 inactive, since a spill writes that lane whether it is active or not. */
const masks: [string, (lane: number) => boolean][] = [
  ["Diverged", (lane) => lane % 8 >= 1 && lane % 8 <= 4],
  ["All lanes", () => true],
  ["Even lanes", (lane) => lane % 2 === 0],
  ["No lane", () => false],
];

function maskOf(isActive: (lane: number) => boolean): string {
  return Array.from({ length: 64 }, (_, lane) => Number(isActive(lane))).join("");
}

interface Props {
  screen: Screen;
  picture: StepPicture;
  value: Spilled;
}

/** Stepper runs one store or reload of a value on the engine's wave, an instruction at a time. */
export function Stepper({ screen, picture, value }: Props) {
  const [exec, setExec] = useState(maskOf(masks[0]?.[1] ?? Boolean));
  const [wanted, setWanted] = useState({ item: value.key, move: 0, at: 0 });
  const moves = value.moves ?? [];
  const move = wanted.item === value.key && wanted.move < moves.length ? wanted.move : 0;
  const { moduleIndex: module, run } = screen;
  const query = { module, step: picture.step, function: picture.function, item: value.key, move, exec };
  const stepping = useAnswer(run, "wave", query);
  const last = (stepping?.states.length ?? 1) - 1;
  const at = wanted.item === value.key ? Math.min(wanted.at, last) : 0;
  const current = stepping?.states[at];
  const goTo = (index: number) => setWanted({ item: value.key, move, at: Math.max(Math.min(index, last), 0) });
  const onKeyDown = (event: KeyboardEvent) => {
    const to = { ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    goTo(to);
  };
  const presets = masks.map(([name, isActive]) => ({ name, mask: maskOf(isActive) }));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come up from the buttons inside.
    <div class="wave-stepper" onKeyDown={onKeyDown}>
      <div class="stepper-bar">
        <div class="segmented">
          <button type="button" class="back" aria-disabled={at === 0} onClick={() => goTo(at - 1)}>
            Back
          </button>
          <button type="button" class="forward" aria-disabled={at === last} onClick={() => goTo(at + 1)}>
            Step
          </button>
        </div>
        <span class="stepper-count">{stepping && `${at} of ${last}`}</span>
        <select
          class="stepper-move"
          aria-label="Store or reload"
          value={move}
          onChange={({ currentTarget }) => setWanted({ item: value.key, move: Number(currentTarget.value), at: 0 })}
        >
          {moves.map((each, index) => (
            <option key={index} value={index}>
              {describeMove(each)} ({pathNames[each.path]})
            </option>
          ))}
        </select>
        <label>
          EXEC at the start{" "}
          <select value={exec} onChange={({ currentTarget }) => setExec(currentTarget.value)}>
            {presets.map(({ name, mask }) => (
              <option key={name} value={mask}>
                {name}
              </option>
            ))}
            {!presets.some(({ mask }) => mask === exec) && <option value={exec}>Your own</option>}
          </select>
        </label>
      </div>
      {stepping && (
        <>
          <WaveGrid
            stepping={stepping}
            at={at}
            onToggle={(lane) => setExec(exec.slice(0, lane) + (exec[lane] === "1" ? "0" : "1") + exec.slice(lane + 1))}
          />
          <p class="stepper-says" role="status">
            <code title={current?.text}>{current?.text ? <Instruction text={current.text} /> : "before"}</code>
            <Sentence phrases={current?.says ?? []} />
          </p>
          <ol class="stepper-code">
            {stepping.states.map(({ text }, index) => (
              <li key={index}>
                <button
                  type="button"
                  class={classes(index > at && "to-come")}
                  aria-current={index === at && "step"}
                  ref={index === at ? keepInSight : undefined}
                  tabIndex={index === at ? 0 : -1}
                  title={text}
                  onClick={() => goTo(index)}
                >
                  <span class="number">{index || ""}</span>
                  <span>{text ? <Instruction text={text} /> : "before"}</span>
                </button>
              </li>
            ))}
          </ol>
        </>
      )}
    </div>
  );
}

/** Only the list scrolls: the lanes above it must stay where they are. */
function keepInSight(line: HTMLElement | null) {
  const list = line?.closest("ol");
  if (!line || !list) return;
  const { offsetTop, offsetHeight } = line;
  list.scrollTop = Math.min(Math.max(list.scrollTop, offsetTop + 2 * offsetHeight - list.clientHeight), offsetTop);
}
