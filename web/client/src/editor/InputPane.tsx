import { useLayoutEffect, useRef } from "preact/hooks";
import { LogPart } from "../log/LogPart";
import { useApp } from "../state/app";
import { counted, mebibytes } from "../ui/format";
import { Message } from "../ui/Message";
import { mountEditor } from "./mount";

export function InputPane() {
  const app = useApp();
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current, app) : undefined), [app]);
  const logFile = app.explorer.logFile.value;
  return (
    <section class="pane input" aria-label="Input">
      <Heading />
      <div class="editor" ref={host} hidden={Boolean(logFile)} />
      {logFile && <LogPart name="LogFile" />}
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
    </header>
  );
}

function Problems() {
  const { explorer, go } = useApp();
  const failure = explorer.latest.value?.trace.error;
  const { line, column = 1 } = failure ?? {};
  return (
    <div class="problems" role="status">
      {failure?.in === "input" && (
        <Message severity="error" title={failure.pass ? `Error in ${failure.pass}` : "Error"} {...failure}>
          {line && !explorer.logFile.value && (
            <button type="button" class="link position" onClick={() => go.revealLine(line, column)}>
              {line}:{column}
            </button>
          )}
        </Message>
      )}
    </div>
  );
}
