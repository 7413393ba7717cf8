import { kindOfTab } from "../pictures/kinds";
import { useTask } from "../share/useTask";
import { type App, useApp } from "../state/app";
import { isFunction, stepLabel, unitLabel } from "../state/place";
import type { Screen } from "../state/screen";
import { fileNameFor } from "../state/title";
import { download } from "../ui/download";
import { sentence } from "../ui/format";
import { Message } from "../ui/Message";
import { pngOf } from "./png";
import { capture, type Subject } from "./stage";
import { comparedSubjects, subjectsOf } from "./subjects";

export function ScreenPictures({ screen }: { screen: Screen }) {
  const app = useApp();
  const { module, tab, picture, unit } = screen;
  const drawn = kindOfTab(tab) && picture ? picture : { function: unit.name, step: screen.step };
  const title = isFunction(drawn.function) ? unitLabel(module, drawn.function) : app.workspace.title.value;
  const when = drawn.step > 0 ? `after ${stepLabel(module, drawn.step)}` : "as given";
  return <Pictures subjects={subjectsOf(screen, app)} title={title} note={when} />;
}

export function ComparedPictures({ apps }: { apps: readonly App[] }) {
  const sides = apps.map(({ workspace, explorer }, side) => {
    const { source, target } = explorer.view.value;
    const levels = [source?.level, target?.level].map((level) => level && `-${level}`);
    return ["AB"[side], "is", workspace.title.value, target?.cpu, ...levels].filter(Boolean).join(" ");
  });
  return <Pictures subjects={comparedSubjects()} title="Comparison" note={sides.join(", ")} />;
}

/** Pictures offers each subject as SVG and as PNG. */
function Pictures({ subjects, title, note }: { subjects: Subject[]; title: string; note: string }) {
  const { running, failure, start } = useTask();
  const save = async (subject: Subject, format: string) => {
    // Long tables end in a button that shows the rest.
    for (const part of subject.parts)
      for (const more of part.querySelectorAll<HTMLElement>("button.more")) more.click();
    await new Promise((resolve) => setTimeout(resolve));
    const traced = capture(subject, `${title} · ${note}`);
    const name = fileNameFor(
      `${title.replace(/\.(ll|mir|spv|log|cpp|cu|cl|c|hip)$/, "").slice(0, 60)} ${subject.name.toLowerCase()}`,
      format,
    );
    download(name, format === "svg" ? traced.svg : await pngOf(traced));
  };
  if (subjects.length === 0) return <p class="menu-empty">This view has no picture.</p>;
  return (
    <>
      <h3 class="menu-heading">Save a picture</h3>
      {subjects.map((subject) => (
        <div key={subject.name} class="export-row">
          <span>{subject.name}</span>
          {["svg", "png"].map((format) => {
            const label = `${subject.name} as ${format.toUpperCase()}`;
            return (
              <button
                key={format}
                type="button"
                class="menu-item"
                aria-label={label}
                aria-busy={running === label}
                onClick={() => start(label, () => save(subject, format))}
              >
                {format.toUpperCase()}
              </button>
            );
          })}
        </div>
      ))}
      <div role="alert">
        {failure && <Message severity="error" title="No picture was saved." message={sentence(failure)} />}
      </div>
    </>
  );
}
