import { LogPart } from "../log/LogPart";
import { PipelineField } from "../pipeline/PipelineField";
import { useApp } from "../state/app";
import { TargetPicker } from "../target/TargetPicker";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";
import { ExamplesMenu } from "./ExamplesMenu";
import { OpenMenu } from "./OpenMenu";
import { Share } from "./Share";
import { shortcuts } from "./shortcuts";
import { toggleTheme } from "./theme";

export function TopBar() {
  const { workspace, description, explorer } = useApp();
  const hasInput = !workspace.brokenLink.value;
  const isLog = explorer.isLog.value;
  return (
    <header class="top-bar">
      <h1 class="brand" title={`Models LLVM ${description.llvm}. Nothing that you paste leaves the browser.`}>
        <img src={new URL("icon.svg", import.meta.url).href} alt="passlens" />
        <span aria-hidden="true">passlens</span>
      </h1>
      <ExamplesMenu />
      <OpenMenu />
      {hasInput && (isLog ? <LogPart name="LogBar" /> : <PipelineField />)}
      {hasInput && !isLog && <TargetPicker />}
      <div class="top-end">
        {hasInput && <Share />}
        <Keys />
        <button type="button" class="quiet square theme" title="Switch between light and dark" onClick={toggleTheme}>
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}

function Keys() {
  return (
    <Popover name="keys" label="Keys" buttonClass="quiet square" button={<Icon name="keys" />} align="end">
      {() => (
        <>
          <dl>
            {shortcuts.map(({ key, cap, purpose }) => (
              <Key key={key} cap={cap ?? key} purpose={purpose} />
            ))}
            <Key cap="↑ ↓" purpose="In the diff or the graph, select the line above or below" />
            <Key cap="Shift-arrows" purpose="In the graph, pan" />
            <Key cap="Shift-click" purpose="On a step, compare with it" />
          </dl>
          <a href="licenses.txt" target="_blank" rel="noreferrer">
            Licences
          </a>
        </>
      )}
    </Popover>
  );
}

function Key({ cap, purpose }: { cap: string; purpose: string }) {
  return (
    <>
      <dt>
        <kbd>{cap}</kbd>
      </dt>
      <dd>{purpose}</dd>
    </>
  );
}
