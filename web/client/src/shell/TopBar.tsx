import { CompareBar } from "../compare/slots";
import { LessonsMenu } from "../lesson/slots";
import { LogPart } from "../log/LogPart";
import { PipelineField } from "../pipeline/PipelineField";
import { useApp } from "../state/app";
import { TargetPicker } from "../target/TargetPicker";
import { Icon } from "../ui/Icon";
import { ExamplesMenu } from "./ExamplesMenu";
import { Help } from "./Help";
import { OpenMenu } from "./OpenMenu";
import { Present } from "./Present";
import { Share } from "./Share";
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
      {hasInput && explorer.isComparing.value ? (
        <CompareBar />
      ) : (
        <>
          <ExamplesMenu />
          <LessonsMenu />
          <OpenMenu />
          {hasInput && (isLog ? <LogPart name="LogBar" /> : <PipelineField />)}
          {hasInput && !isLog && <TargetPicker />}
        </>
      )}
      <div class="top-end">
        {hasInput && <Share />}
        <Help />
        <Present />
        <button
          type="button"
          class="quiet square theme"
          title="Switch between light and dark (T)"
          onClick={toggleTheme}
        >
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}
