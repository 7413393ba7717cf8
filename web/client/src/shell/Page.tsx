import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ComparePage } from "../compare/slots";
import { LessonSlot } from "../lesson/slots";
import { NewRelease } from "../offline/NewRelease";
import { useApp } from "../state/app";
import { sentence } from "../ui/format";
import { Splitter } from "../ui/Splitter";
import { Alert } from "./Alert";
import { useDrop } from "./drop";
import { handleShortcut } from "./keyboard";
import { Panes } from "./Panes";
import { TopBar } from "./TopBar";
import { Welcome } from "./Welcome";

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
      {!guest && !brokenLink && <Welcome />}
      <Alert />
      {brokenLink ? (
        <BrokenLink reason={brokenLink} />
      ) : (
        <div class="desk">
          <LessonSlot />
          <Splitter pane="lesson" label="Width of the lesson" orientation="vertical" most={50} />
          {app.explorer.isComparing.value ? <ComparePage /> : <Panes />}
        </div>
      )}
      <NewRelease />
      {isDropping && <div class="drop-target">Drop LLVM IR, a log of passes, or source with its headers</div>}
    </>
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
