import { useSignalEffect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { InputPane } from "../editor/InputPane";
import { LessonSlot } from "../lesson/slots";
import { NewRelease } from "../offline/NewRelease";
import { ResultPane } from "../result/ResultPane";
import { type App, useApp } from "../state/app";
import { StepsPane } from "../steps/StepsPane";
import { classes, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { Splitter } from "../ui/Splitter";
import { WhyPane } from "../why/WhyPane";
import { isInputFolded } from "./layout";
import { handleShortcut } from "./shortcuts";
import { TopBar } from "./TopBar";

export function Page() {
  const app = useApp();
  const { workspace, guest } = app;
  const brokenLink = workspace.brokenLink.value;
  const isDropping = useDrop(app);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", (event) => workspace.brokenLink.peek() || handleShortcut(event, app), listening);
    return () => listening.abort();
  }, [app, workspace]);
  useSignalEffect(() => {
    document.title = workspace.brokenLink.value ? "passlens" : `${workspace.title.value} · passlens`;
  });
  return (
    <>
      {guest ? <guest.Bar /> : <TopBar />}
      <Alert />
      {brokenLink ? (
        <BrokenLink reason={brokenLink} />
      ) : (
        <div class="desk">
          <LessonSlot />
          <Panes />
        </div>
      )}
      <NewRelease />
      {isDropping && <div class="drop-target">Drop LLVM IR, a log of passes, or source with its headers</div>}
    </>
  );
}

export function Panes() {
  const { explorer, go } = useApp();
  const logFile = explorer.logFile.value;
  return (
    <div class="bench">
      <main
        class={classes(
          "panes",
          (explorer.isLog.value || explorer.showsOwnLog.value) && "imported",
          logFile && "from-file",
          isInputFolded.value && "input-folded",
          explorer.stale.value && "stale",
          explorer.computing.value && "computing",
        )}
        data-half={go.half.value}
        aria-busy={explorer.busy.value}
      >
        <Halves />
        <InputPane />
        <Unfold />
        <Splitter
          property="--input-share"
          label="Width of the input"
          orientation="vertical"
          initial={logFile ? 18 : 31}
        />
        <StepsPane />
        <ResultPane />
        <Splitter property="--why-share" label="Height of the Why panel" orientation="horizontal" initial={26} />
        <WhyPane />
      </main>
    </div>
  );
}

function Unfold() {
  const unfold = () => {
    isInputFolded.value = false;
  };
  return (
    <button type="button" class="unfold" title="Show the input (b)" onClick={unfold}>
      <Icon name="right" /> <span>Input</span>
    </button>
  );
}

/** A narrow screen has room for the input or the result, not both. */
function Halves() {
  const { explorer, go } = useApp();
  const hasError = explorer.latest.value?.trace.error?.in === "input";
  return (
    <div class="halves">
      {(["input", "result"] as const).map((half) => (
        <button
          key={half}
          type="button"
          class="tab"
          aria-pressed={go.half.value === half}
          onClick={() => {
            go.half.value = half;
          }}
        >
          {half === "input" ? "Input" : "Result"}
          {half === "input" && hasError && <Icon name="error" />}
        </button>
      ))}
    </div>
  );
}

function Alert() {
  const { alert } = useApp().workspace;
  const dismiss = () => {
    alert.value = null;
  };
  return (
    <div class="alert" role="alert">
      {alert.value && <Message {...alert.value} message={sentence(alert.value.message)} onDismiss={dismiss} />}
    </div>
  );
}

function BrokenLink({ reason }: { reason: string }) {
  const { workspace, description, guest } = useApp();
  const [example] = description.examples;
  return (
    <main class="dead-end">
      <h1>This link cannot be opened</h1>
      <p class="reason" role="alert">
        {sentence(reason)}
      </p>
      {!guest && <p>Your own drafts are untouched; they are under Open.</p>}
      {example && !guest && (
        <button type="button" onClick={() => workspace.openExample(example)}>
          Open an example instead
        </button>
      )}
    </main>
  );
}

/** Opens a file that is dropped anywhere on the page, and reports whether one is held over it. */
function useDrop({ workspace, guest }: App): boolean {
  const [isDropping, setDropping] = useState(false);
  useEffect(() => {
    if (guest && !guest.isEditable) return;
    const listening = new AbortController();
    const over = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDropping(true);
    };
    const drop = (event: DragEvent) => {
      setDropping(false);
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void workspace.openFiles(files);
    };
    addEventListener("dragover", over, listening);
    addEventListener("dragleave", (event) => event.relatedTarget || setDropping(false), listening);
    addEventListener("drop", drop, listening);
    return () => listening.abort();
  }, [workspace, guest]);
  return isDropping;
}
