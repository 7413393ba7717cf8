import { useLayoutEffect, useRef } from "preact/hooks";
import { otherLanguage } from "../clang/guess";
import { LanguagePicker } from "../clang/LanguagePicker";
import { LogFile } from "../log/slots";
import { useApp } from "../state/app";
import { counted, mebibytes } from "../ui/format";
import { lazy } from "../ui/lazy";
import { Message } from "../ui/Message";
import { mountEditor } from "./mount";

const ClangProblems = lazy(() => import("../clang/parts").then((parts) => parts.ClangProblems));
const LanguageOffer = lazy(() => import("../clang/parts").then((parts) => parts.LanguageOffer));

export function InputPane() {
  const app = useApp();
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current, app) : undefined), [app]);
  const logFile = app.explorer.logFile.value;
  return (
    <section class="pane input" aria-label="Input">
      <Heading />
      <div class="editor" ref={host} hidden={Boolean(logFile)} />
      {logFile && <LogFile />}
      <Problems />
    </section>
  );
}

function Heading() {
  const { explorer, workspace, keeper } = useApp();
  const example = workspace.example.value;
  const logFile = explorer.logFile.value;
  const trouble = keeper.trouble.value;
  return (
    <header class="pane-head">
      <h2>Input</h2>
      <span class="input-title" title={example?.summary}>
        {workspace.title.value}
      </span>
      {trouble ? (
        <span class="tag warning" title={trouble}>
          this browser did not store the draft
        </span>
      ) : (
        (example || keeper.current.value) && <span class="tag">{example ? "example" : "draft"}</span>
      )}
      <span class="aside">{logFile ? mebibytes(logFile.size) : counted(explorer.text.value.lines, "line")}</span>
      {!explorer.isLog.value && <LanguagePicker />}
    </header>
  );
}

function Problems() {
  const { explorer, go } = useApp();
  const latest = explorer.latest.value;
  // What was wrong in the last language says nothing of this one, and clang may be long in coming.
  const run = latest?.source?.language === explorer.view.value.source?.language ? latest : null;
  const { diagnostics = [], trouble, input, isLog } = run?.clang ?? {};
  const offered = run && otherLanguage(run);
  // If clang failed, its own messages have the error. The offer replaces the engine's advice to run clang.
  const isSaid = run?.clang ? input === undefined : offered && run?.trace.error?.command;
  const failure = isSaid ? undefined : run?.trace.error;
  const { line, column = 1 } = failure ?? {};
  return (
    <div class="problems" role="status">
      {offered && <LanguageOffer language={offered} />}
      {failure?.in === "input" && (
        <Message severity="error" title={failure.pass ? `Error in ${failure.pass}` : "Error"} {...failure}>
          {line && !explorer.logFile.value && !isLog && (
            <button type="button" class="link position" onClick={() => go.revealLine(line, column)}>
              {line}:{column}
            </button>
          )}
        </Message>
      )}
      {run && (trouble || diagnostics.length > 0) && <ClangProblems run={run} />}
    </div>
  );
}
