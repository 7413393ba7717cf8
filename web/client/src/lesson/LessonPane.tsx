import { useLayoutEffect, useState } from "preact/hooks";
import type { LessonState } from "../protocol";
import { safeLength } from "../share/link";
import { urlWith } from "../state/address";
import { useApp } from "../state/app";
import { openingView } from "../state/screening";
import { fileNameFor } from "../state/title";
import { copyText } from "../ui/CopyButton";
import { download } from "../ui/download";
import { classes } from "../ui/format";
import { Icon, IconButton } from "../ui/Icon";
import { Message } from "../ui/Message";
import { Popover } from "../ui/Popover";
import { courseOf } from "./course";
import { ExerciseView } from "./ExerciseView";
import { useFraming } from "./framing";
import { forget, noteStep, progressIn } from "./progress";
import { bookOf, shelved } from "./shelf";
import { type Sitting, SittingContext, Words } from "./Words";

export function LessonPane({ state }: { state: LessonState }) {
  const course = courseOf(useApp());
  const [isFolded, setFolded] = useState(false);
  const book = bookOf(state);
  const isBook = typeof book !== "string";
  const step = isBook ? book.steps.find(({ slug }) => slug === state.step) : undefined;
  const sitting = isBook && step ? { course, book, step } : null;
  return (
    <SittingContext.Provider value={sitting}>
      <header class={classes("pane-head", isFolded && "folded")}>
        <h2>Lesson</h2>
        <span class="lesson-title" title={isBook ? book.title : undefined}>
          {isBook && book.title}
        </span>
        {sitting && <Actions {...sitting} />}
        <IconButton
          icon={isFolded ? "up" : "down"}
          class="lesson-fold"
          title={isFolded ? "Show the lesson" : "Fold the lesson away"}
          aria-expanded={!isFolded}
          onClick={() => setFolded(!isFolded)}
        />
        <IconButton icon="close" class="lesson-close" title="Close the lesson" onClick={() => course.close()} />
      </header>
      {sitting ? (
        <>
          <Body key={`${sitting.book.key} ${sitting.step.slug}`} {...sitting} />
          <Footer {...sitting} />
        </>
      ) : isBook ? (
        <Message
          severity="notice"
          message="This lesson has changed, and no longer has that step."
          action={
            <button type="button" onClick={() => course.resume(book)}>
              Open it
            </button>
          }
        />
      ) : (
        <Message severity="error" title="This lesson cannot be shown" message={book} />
      )}
    </SittingContext.Provider>
  );
}

function Body(sitting: Sitting) {
  const { course, book, step } = sitting;
  const index = book.steps.indexOf(step);
  const staged = course.staged.value?.step === step ? course.staged.value : undefined;
  useLayoutEffect(() => noteStep(book.key, step.slug, !step.exercise), [book, step]);
  useFraming(staged ?? step);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus.
    <article class="lesson-body" tabIndex={0} aria-labelledby="lesson-step">
      {index === 0 && book.introduction.length > 0 && (
        <div class="prose introduction">
          <Words prose={book.introduction} />
        </div>
      )}
      <h3 id="lesson-step">{step.title}</h3>
      {staged?.trouble && <Message severity="error" title="This step has a mistake" message={staged.trouble} />}
      <div class="prose">
        <Words prose={step.prose} />
      </div>
      {step.exercise && <ExerciseView sitting={sitting} exercise={step.exercise} />}
    </article>
  );
}

function Footer({ course, book, step }: Sitting) {
  const { steps, key, source } = book;
  const index = steps.indexOf(step);
  const { done } = progressIn(key);
  const [previous, next] = [steps[index - 1], steps[index + 1]];
  const all = shelved();
  const sequel = source.name ? all[all.findIndex((each) => each.key === key) + 1] : undefined;
  const onward = () => (next ? course.goTo(book, next) : sequel ? course.resume(sequel) : course.close());
  return (
    <nav class="lesson-footer" aria-label="Steps of the lesson">
      <ol class="lesson-steps">
        {steps.map((each, number) => (
          <li key={each.slug}>
            <button
              type="button"
              class={classes(done.includes(each.slug) && "done")}
              aria-current={each === step ? "step" : undefined}
              title={`${number + 1}. ${each.title}${done.includes(each.slug) ? " (done)" : ""}`}
              onClick={() => course.goTo(book, each)}
            />
          </li>
        ))}
      </ol>
      <button
        type="button"
        class="square lesson-previous"
        title="Previous step ([)"
        aria-disabled={!previous}
        onClick={() => course.goTo(book, previous)}
      >
        <Icon name="left" />
      </button>
      <button
        type="button"
        class="quiet lesson-reset"
        title="Show what this step began with. An edit is kept as a draft."
        onClick={() => course.present(book, step)}
      >
        Reset
      </button>
      <span class="aside" role="status">
        {index + 1} of {steps.length}
      </span>
      <button type="button" class="lesson-next" title={next ? "Next step (])" : sequel?.title} onClick={onward}>
        {next ? "Next" : sequel ? "Next lesson" : "Finish"}
        <Icon name={next || sequel ? "right" : "check"} />
      </button>
    </nav>
  );
}

function Actions({ course, book, step }: Sitting) {
  const { workspace } = useApp();
  const { name } = book.source;
  const [note, setNote] = useState<string>();
  const copy = async (fragment: string | Promise<string>) => {
    const url = urlWith(await fragment);
    if (!(await copyText(url))) return setNote(`The browser would not copy this: ${url}`);
    setNote(url.length > safeLength ? "Copied. Mail and chat may cut a link this long; the file is safer." : "Copied.");
  };
  const toLesson = () => (name ? `lesson/${name}` : workspace.link({ ...openingView, lesson: book.source }, ""));
  const restart = () => {
    forget(book.key);
    if (step === book.steps[0]) noteStep(book.key, step.slug, !step.exercise);
    void course.present(book, book.steps[0]);
  };
  return (
    <Popover
      name="lesson-actions"
      label="Link, file and progress"
      buttonClass="quiet square"
      button={<Icon name="list" />}
      align="end"
    >
      {(close) => {
        const item = (label: string, act: () => unknown, closes = true) => (
          <button
            type="button"
            class="menu-item"
            onBlur={() => setNote(undefined)}
            onClick={() => {
              Promise.resolve(act()).catch((cause: Error) => setNote(`No link was made: ${cause.message}.`));
              if (closes) close();
            }}
          >
            {label}
          </button>
        );
        return (
          <>
            {item("Copy a link to the lesson", () => copy(toLesson()), false)}
            {name && item("Copy a link to this step", () => copy(`lesson/${name}/${step.slug}`), false)}
            {item("Download its Markdown file", () =>
              download(name ? `${name}.md` : fileNameFor(`${book.title}.md`, "md"), book.text),
            )}
            {item("Forget my progress and start again", restart)}
            <div role="status">{note && <p class="menu-empty">{note}</p>}</div>
          </>
        );
      }}
    </Popover>
  );
}
