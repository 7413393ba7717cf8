import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DiffView } from "../diff/DiffView";
import { FrameView } from "../frame/FrameView";
import { GraphView } from "../graph/GraphView";
import { RunView } from "../run/RunView";
import { useApp } from "../state/app";
import type { Tab } from "../state/place";
import type { Screen } from "../state/screen";
import { sentence } from "../ui/format";
import { Message } from "../ui/Message";
import { LineLink } from "../why/Sentence";
import { Empty, RunStatus } from "./RunStatus";
import { UnitPicker } from "./UnitPicker";

const tabs: { tab: Tab; title: string; View: ComponentType<{ screen: Screen }> }[] = [
  { tab: "diff", title: "Diff", View: DiffView },
  { tab: "frame", title: "Frame", View: FrameView },
  { tab: "graph", title: "Graph", View: GraphView },
  { tab: "run", title: "Run", View: RunView },
];

export function ResultPane() {
  const { explorer, go } = useApp();
  const screen = explorer.screen.value;
  const View = tabs.find(({ tab }) => tab === screen?.tab)?.View;
  return (
    <section class="pane result" aria-label="Result">
      <header class="pane-head">
        <div class="tabs" role="tablist" aria-label="View">
          {tabs.map(({ tab, title }) => (
            <button
              key={tab}
              id={`tab-${tab}`}
              type="button"
              class="tab"
              role="tab"
              disabled={!screen}
              aria-selected={tab === screen?.tab}
              aria-controls="view"
              onClick={() => go.showTab(tab)}
            >
              {title}
            </button>
          ))}
        </div>
        {screen && screen.tab !== "run" && <UnitPicker screen={screen} />}
      </header>
      <Notices />
      <div id="view" class="view" role="tabpanel" aria-labelledby={screen ? `tab-${screen.tab}` : undefined}>
        {screen && View ? <View screen={screen} /> : <Empty />}
      </div>
      <RunStatus />
    </section>
  );
}

function Notices() {
  const { explorer } = useApp();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const all = explorer.screen.value?.run.trace.notices;
  // A notice stays dismissed only while it holds; for the next input it is news again.
  useEffect(
    () => setDismissed((old) => old.filter((message) => all?.some((notice) => notice.message === message))),
    [all],
  );
  const notices = all?.filter(({ message }) => !dismissed.includes(message));
  return (
    <div class="notices" role="status">
      {notices?.map(({ code, message, command, line }) => (
        <Message
          key={message}
          severity="notice"
          message={sentence(message)}
          command={command}
          action={
            code.endsWith("optnone") && (
              <button type="button" onClick={() => explorer.setIgnoreOptnone(true)}>
                Ignore optnone
              </button>
            )
          }
          onDismiss={() => setDismissed([...dismissed, message])}
        >
          {line && <LineLink line={line}>Line {line}:</LineLink>}
        </Message>
      ))}
    </div>
  );
}
