import { lineWord } from "../source/wording";
import { useApp } from "../state/app";
import type { Screen } from "../state/screen";
import { baseName, classes, counted } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { useFold } from "./fold";
import { Reasons } from "./Reasons";
import { Remarks } from "./Remarks";
import { LineLink } from "./Sentence";
import { StoryView } from "./StoryView";

const mostLines = 4;

export function WhyPane() {
  const { explorer, go } = useApp();
  const screen = explorer.screen.value;
  const selection = screen?.view.selection;
  const [isFolded, setFolded] = useFold(selection, Boolean(screen?.view.lesson));
  return (
    <section class={classes("pane why", isFolded && "folded")} aria-label="Why">
      <header class="pane-head">
        <h2>Why</h2>
        {screen && (selection ? <Subject screen={screen} /> : <StepSubject screen={screen} />)}
        <span class="spoken" role="status">
          {selection && screen.story && `Selected: ${screen.story.title}`}
        </span>
        <div class="why-actions">
          {selection && (
            <IconButton
              icon="close"
              class="clear"
              title="Clear the selection (Esc)"
              onClick={() => go.clearSelection()}
            />
          )}
          <IconButton
            icon={isFolded ? "up" : "down"}
            class="fold-why"
            title="Fold the Why panel, or open it (W)"
            aria-expanded={!isFolded}
            onClick={() => setFolded(!isFolded)}
          />
        </div>
      </header>
      {screen && !isFolded && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div tabIndex={0} class="why-body" key={selection ? screen.story?.title : screen.step}>
          {selection && <Selected screen={screen} />}
          {(!selection || (!screen.story && !screen.spots.length)) && <Remarks screen={screen} />}
        </div>
      )}
    </section>
  );
}

function StepSubject({ screen: { module, step, remarks, run } }: { screen: Screen }) {
  return (
    <span class="subject-note">
      {remarks.length > 0 && `${counted(remarks.length, "remark")} by ${module.steps[step]?.pass}. `}
      Click a field
      {run.reading || run.clang?.isLog
        ? " or an instruction"
        : `, an instruction or ${run.trace.start ? "a source" : "an input"} line`}{" "}
      to follow it.
    </span>
  );
}

function Subject({ screen: { story, spots, view, run } }: { screen: Screen }) {
  const [spot] = spots;
  const title = view.selection?.item && spot ? (spot.item?.name ?? "padding") : story?.title;
  const lines = story?.lines ?? [];
  const written = story?.source ?? spot?.item?.source;
  // A program's own lines are named once.
  const source = run.trace.start && lines.includes(written?.line ?? 0) ? undefined : written;
  if (!title) {
    const line = view.selection?.line;
    return (
      <span class="subject-note">
        {line ? `Line ${line} has no value to follow.` : "The selection is not in this result."}
      </span>
    );
  }
  return (
    <>
      <code class="subject" title={title}>
        {title}
      </code>
      <span class="subject-note">
        {source && <span title={source.file}>{`${baseName(source.file)}:${source.line} · `}</span>}
        {lines.length > 0 && `${lineWord(run.trace)}${lines.length > 1 ? "s" : ""} `}
        {lines.slice(0, mostLines).map((line, index) => (
          <>
            {index > 0 && ", "}
            <LineLink line={line}>{line}</LineLink>
          </>
        ))}
        {lines.length > mostLines && ` and ${lines.length - mostLines} more`}
      </span>
    </>
  );
}

function Selected({ screen }: { screen: Screen }) {
  const { story, spots } = screen;
  if (!story && !spots.length) return null;
  return (
    <div class="why-columns">
      {spots.length > 0 && (
        <div class="reasons">
          {spots.map((spot) => {
            const Told = screen.drawings[spot.layout.kind]?.Reasons ?? Reasons;
            return <Told key={`${spot.step} ${spot.function} ${spot.key}`} spot={spot} screen={screen} />;
          })}
        </div>
      )}
      {story && <StoryView story={story} screen={screen} />}
    </div>
  );
}
