import { createContext, createElement } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { Code } from "../code/Code";
import { spansOf } from "../code/spans";
import { urlWith } from "../state/address";
import { classes } from "../ui/format";
import { blame } from "./bench";
import type { Course } from "./course";
import { shown } from "./judge";
import { agree } from "./measures";
import { describeMistakes, type LessonStep, type Measure, type Piece, type Prose } from "./model";
import { changed } from "./settings";
import { type Book, bookOf } from "./shelf";

export interface Sitting {
  course: Course;
  book: Book;
  step: LessonStep;
}

export const SittingContext = createContext<Sitting | null>(null);

/** Words draws prose as elements. None of it is ever parsed as HTML. */
export function Words({ prose }: { prose: Prose }) {
  return <>{prose.map((piece) => (typeof piece === "string" ? piece : <Part piece={piece} />))}</>;
}

function Part({ piece }: { piece: Exclude<Piece, string> }) {
  const sitting = useContext(SittingContext);
  const words = "children" in piece && piece.children.length > 0 ? <Words prose={piece.children} /> : null;
  switch (piece.kind) {
    case "plain":
      return createElement(piece.tag, { start: piece.start }, words);
    case "code":
      return <code>{piece.text}</code>;
    case "listing":
      return <Listing {...piece} />;
    case "figure":
      return sitting ? <Figure {...piece} sitting={sitting} /> : piece.written;
  }
  // In a menu, prose is within a button.
  if (!sitting) return words;
  const { course, book, step } = sitting;
  switch (piece.kind) {
    case "web":
      return (
        <a href={piece.url} title={piece.url} target="_blank" rel="noreferrer">
          {words}
        </a>
      );
    case "lesson":
      return typeof bookOf({ name: piece.name }) === "string" ? (
        words
      ) : (
        <a href={urlWith(`lesson/${piece.name}`)}>{words}</a>
      );
    case "show":
      return (
        <button
          type="button"
          class="link line shows"
          onClick={() => course.present(book, step, changed(step.scene, piece.changes))}
        >
          {words}
        </button>
      );
  }
}

function Listing({ language, text }: { language: string; text: string }) {
  const isDiff = language === "diff";
  return (
    <pre>
      {text.split("\n").map((line) => {
        const isIR = language === "llvm" || (isDiff && !line.startsWith("@@"));
        return (
          <code class={classes(isDiff && line[0] === "+" && "added", isDiff && line[0] === "-" && "removed")}>
            {isIR ? <Code spans={spansOf({ text: line })} /> : line}
            {"\n"}
          </code>
        );
      })}
    </pre>
  );
}

/** The figure stands as it was written, until the engine says otherwise. */
function Figure({ written, measure, sitting }: { written: string; measure: Measure; sitting: Sitting }) {
  const [found, setFound] = useState<{ measure: Measure; text: string; trouble?: string }>();
  const { course, step } = sitting;
  useEffect(() => {
    course.bench.measure(measure, step.scene).then(
      (value) => setFound({ measure, text: agree(value, written) ? written : shown(value) }),
      (cause) => {
        const trouble = describeMistakes([blame(cause, changed(step.scene, measure.changes), measure.line)]);
        setFound({ measure, text: `${written} (unchecked)`, trouble });
      },
    );
  }, [course, step, measure, written]);
  const { text = written, trouble } = found?.measure === measure ? found : {};
  return (
    <span class={classes("measured", trouble && "unchecked")} title={trouble}>
      {text}
    </span>
  );
}
