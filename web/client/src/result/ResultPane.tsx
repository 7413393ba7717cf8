import { useEffect, useMemo, useState } from "preact/hooks";
import { Tokenizers, tokenizerAt } from "../code/languages";
import { CompareButton } from "../compare/slots";
import { Export } from "../export/Export";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import { Unfetched } from "../pictures/Unfetched";
import { useApp } from "../state/app";
import type { Tab } from "../state/place";
import type { Screen } from "../state/screen";
import { sentence } from "../ui/format";
import { Message } from "../ui/Message";
import { LineLink } from "../why/Sentence";
import { Empty } from "./Empty";
import { Guarded } from "./Guarded";
import { RunStatus } from "./RunStatus";
import { UnitPicker } from "./UnitPicker";
import { codeTabs } from "./views";

function titleOf(tab: Tab): string | undefined {
  const kind = kindOfTab(tab);
  return (kind ? pictureKinds[kind] : codeTabs[tab])?.title;
}

function Shown({ screen }: { screen: Screen }) {
  const { module, from, step, unit, tab, drawings } = screen;
  const kind = kindOfTab(tab);
  const View = (kind ? drawings[kind]?.View : screen.CodeView) ?? Unfetched;
  const [before, after] = [tokenizerAt(module, from, unit.name), tokenizerAt(module, step, unit.name)];
  const tokenizers = useMemo(() => ({ before, after }), [before, after]);
  return (
    <Tokenizers.Provider value={tokenizers}>
      <Guarded screen={screen}>
        <View screen={screen} />
      </Guarded>
    </Tokenizers.Provider>
  );
}

export function ResultPane() {
  const { explorer, go } = useApp();
  const screen = explorer.screen.value;
  const tabs = screen?.tabs ?? ["diff", "frame", "graph", "run"];
  return (
    <section class="pane result" aria-label="Result">
      <header class="pane-head">
        <div class="tabs" role="tablist" aria-label="View">
          {tabs.map((tab) => (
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
              {titleOf(tab)}
            </button>
          ))}
        </div>
        <CompareButton />
        {screen && screen.tab !== "run" && screen.module.steps[0]?.level !== "asm" && <UnitPicker screen={screen} />}
        <Export screen={screen} />
      </header>
      <Notices />
      <div id="view" class="view" role="tabpanel" aria-labelledby={screen ? `tab-${screen.tab}` : undefined}>
        {screen ? <Shown screen={screen} /> : <Empty />}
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
