import type { ComponentChildren } from "preact";
import type { Phrase, Remark, SourceLine } from "../protocol";
import { useApp } from "../state/app";

export function Sentence({ phrases }: { phrases: Phrase[] }) {
  return (
    <>
      {phrases.map(({ text, code, line, source }) => {
        const content = code ? <code>{text}</code> : text;
        return line ? (
          <LineLink line={line} source={source}>
            {content}
          </LineLink>
        ) : (
          content
        );
      })}
    </>
  );
}

/** LineLink shows a line of the input. With a source, its text counts lines of that file, and its tooltip says so. */
export function LineLink({
  line,
  source: counted,
  children,
}: {
  line: number;
  source?: SourceLine;
  children: ComponentChildren;
}) {
  const { explorer, go } = useApp();
  // Beside the editor, a line of LLVM's own log would pass for one of the input.
  const needsLog = explorer.showsOwnLog.value && !counted && String(children).startsWith("line ");
  if (explorer.logFile.value || explorer.showsOwnLog.value)
    return (
      <>
        {needsLog && "log "}
        {children}
      </>
    );
  const source = explorer.screen.value?.run.trace.start ? undefined : counted;
  const title = source
    ? `Line ${source.line} of ${source.file}. Shows its IR, on line ${line} of the input.`
    : `Show line ${line} of the input`;
  return (
    <button
      type="button"
      class={source ? "link line source" : "link line"}
      title={title}
      onClick={(event) => {
        event.stopPropagation();
        go.revealLine(line);
      }}
    >
      {children}
    </button>
  );
}

export function plainText(phrases: Phrase[]): string {
  return phrases.map(({ text }) => text).join("");
}

export function Paragraphs({ remarks = [], class: name }: { remarks?: Remark[]; class?: string }) {
  return (
    <>
      {remarks.map((remark) => (
        <p key={remark} class={name}>
          <Sentence phrases={remark.sentence} />
        </p>
      ))}
    </>
  );
}
