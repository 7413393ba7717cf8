import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { InputPane } from "../editor/InputPane";
import { ResultPane } from "../result/ResultPane";
import { useApp } from "../state/app";
import { StepsPane } from "../steps/StepsPane";
import { classes } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Splitter } from "../ui/Splitter";
import { toggle } from "../ui/stored";
import { WhyPane } from "../why/WhyPane";
import { isInputFolded } from "./layout";
import { PhoneBar } from "./PhoneBar";

export function Panes() {
  const { explorer, go } = useApp();
  const hasStarted = useRef(false);
  hasStarted.current ||= !explorer.busy.value || explorer.screen.value !== null;
  useSignalEffect(() => {
    if (go.revealed.value) isInputFolded.value = false;
  });
  return (
    <div class="bench">
      <main
        class={classes(
          "panes",
          (explorer.isLog.value || explorer.showsOwnLog.value) && "imported",
          explorer.logFile.value && "from-file",
          isInputFolded.value && "input-folded",
          explorer.stale.value && "stale",
          explorer.isSlow.value && "slow",
          !hasStarted.current && "starting",
        )}
        data-half={go.half.value}
        aria-busy={explorer.busy.value}
      >
        <InputPane />
        <button type="button" class="unfold" title="Show the input (b)" onClick={() => toggle(isInputFolded)}>
          <Icon name="right" /> <span>Input</span>
        </button>
        <Splitter pane="input" label="Width of the input" orientation="vertical" most={60} />
        <StepsPane />
        <Splitter pane="steps" label="Width of the steps" orientation="vertical" most={40} />
        <ResultPane />
        <Splitter pane="why" label="Height of the Why panel" orientation="horizontal" most={70} />
        <WhyPane />
        <PhoneBar />
      </main>
    </div>
  );
}
