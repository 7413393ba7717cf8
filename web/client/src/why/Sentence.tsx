import type { ComponentChildren } from "preact";
import type { Phrase, Remark, SourceLine } from "../protocol";
import { useApp } from "../state/app";

export function Sentence({ phrases }: { phrases: Phrase[] }) {
  /** The punctuation that follows a link, and stays on its line. */
  const closing = (at: number) => {
    const next = phrases[at + 1];
    return (phrases[at]?.line && next && !next.code && !next.line && /^[,.;:)]+/.exec(next.text)?.[0]) || "";
  };
  return (
    <>
      {phrases.map(({ text, code, line, source }, at) => {
        const content = code ? <code>{text}</code> : text.slice(closing(at - 1).length);
        return line ? (
          <LineLink line={line} source={source} after={closing(at)}>
            {content}
          </LineLink>
        ) : (
          content
        );
      })}
    </>
  );
}

interface LinkProps {
  line: number;
  source?: SourceLine;
  after?: string;
  children: ComponentChildren;
}

/** LineLink shows a line of the input. With a source, its text counts lines of that file, and its tooltip says so. */
export function LineLink({ line, source: counted, after, children }: LinkProps) {
  const { explorer, go } = useApp();
  // Beside the editor, a line of LLVM's own log would pass for one of the input.
  const needsLog = explorer.showsOwnLog.value && !counted && String(children).startsWith("line ");
  if (explorer.logFile.value || explorer.showsOwnLog.value)
    return (
      <>
        {needsLog && "log "}
        {children}
        {after}
      </>
    );
  const source = explorer.screen.value?.run.trace.start ? undefined : counted;
  const title = source
    ? `Line ${source.line} of ${source.file}. Shows its IR, on line ${line} of the input.`
    : `Show line ${line} of the input`;
  const link = (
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
  return after ? (
    <span class="unbroken">
      {link}
      {after}
    </span>
  ) : (
    link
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
