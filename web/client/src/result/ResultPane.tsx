import { Colouring } from "../code/Colouring";
import { tokenizerAt } from "../code/languages";
import { CompareButton } from "../compare/slots";
import { Export } from "../export/Export";
import { kindOfTab, pictureKinds } from "../pictures/kinds";
import { useApp } from "../state/app";
import type { Tab } from "../state/place";
import type { Screen } from "../state/screen";
import { Tabs } from "../ui/Tabs";
import { Empty } from "./Empty";
import { Guarded } from "./Guarded";
import { Notices } from "./Notices";
import { RunStatus } from "./RunStatus";
import { Unfetched } from "./Unfetched";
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

  return (
    <Colouring before={tokenizerAt(module, from, unit.name)} after={tokenizerAt(module, step, unit.name)}>
      <Guarded screen={screen}>
        <View screen={screen} />
      </Guarded>
    </Colouring>
  );
}

export function ResultPane() {
  const { explorer, go } = useApp();
  const screen = explorer.screen.value;
  const tabs = screen?.tabs ?? ["diff", "frame", "graph", "run"];
  return (
    <section class="pane result" aria-label="Result">
      <header class="pane-head">
        <Tabs
          label="View"
          prefix="tab"
          panel="view"
          names={tabs}
          current={screen?.tab}
          titleOf={titleOf}
          onPick={(tab) => go.showTab(tab)}
        />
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
