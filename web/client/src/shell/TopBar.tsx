import { assetURL } from "../assets";
import { CompareBar } from "../compare/slots";
import { LessonsMenu } from "../lesson/slots";
import { LogBar } from "../log/slots";
import { PipelineField } from "../pipeline/PipelineField";
import { useApp } from "../state/app";
import { TargetPicker } from "../target/TargetPicker";
import { ExamplesMenu } from "./ExamplesMenu";
import { Help } from "./Help";
import { OpenMenu } from "./OpenMenu";
import { Present } from "./Present";
import { Share } from "./Share";
import { ThemeButton } from "./ThemeButton";

export function TopBar() {
  const { workspace, description, explorer } = useApp();
  const hasInput = !workspace.brokenLink.value;
  const isLog = explorer.isLog.value;
  return (
    <header class="top-bar">
      <h1 class="brand" title={`Models LLVM ${description.llvm}. Nothing that you paste leaves the browser.`}>
        <img src={assetURL("icon.svg")} alt="passlens" />
        <span aria-hidden="true">passlens</span>
      </h1>
      {hasInput && explorer.isComparing.value ? (
        <CompareBar />
      ) : (
        <>
          <ExamplesMenu />
          <LessonsMenu />
          <OpenMenu />
          {hasInput && (isLog ? <LogBar /> : <PipelineField />)}
          {hasInput && !isLog && <TargetPicker />}
        </>
      )}
      <div class="top-end">
        {hasInput && <Share />}
        <Help />
        <Present />
        <ThemeButton shortcut="T" />
      </div>
    </header>
  );
}
