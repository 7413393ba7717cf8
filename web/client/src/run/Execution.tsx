import { download } from "../ui/download";
import { baseName, figure, sentence } from "../ui/format";
import { Message } from "../ui/Message";
import { LineLink } from "../why/Sentence";
import type { Execution, Site } from "./protocol";

const troubles = {
  aborted: { title: "Aborted", severity: "warning" },
  undefined: { title: "Undefined behaviour", severity: "error" },
  unsupported: { title: "Stopped", severity: "notice" },
  budget: { title: "Out of budget", severity: "warning" },
  "not-started": { title: "Not started", severity: "warning" },
} as const;

/** More than this would take the browser long to set. */
const shownCharacters = 20_000;

export function Ending({ execution, labelOf }: { execution: Execution; labelOf(name: string): string }) {
  const { ending, result, status = 0, problem, stack = [], uninitialised } = execution;
  const [site, ...callers] = stack;
  return (
    <>
      {ending === "returned" ? (
        <p>returned {result && <code class="value">{result}</code>}</p>
      ) : ending === "exited" ? (
        <p>
          exited with <code class="value">{status}</code>
        </p>
      ) : (
        <Message
          severity={troubles[ending].severity}
          title={troubles[ending].title + (site?.line ? "" : ".")}
          message={sentence(problem?.message.replace(/^undefined behaviour: /, "") ?? "")}
        >
          {site?.line ? (
            <span class="site">
              on <SiteLink site={site} />.
            </span>
          ) : null}
        </Message>
      )}
      {problem?.hint && <Hint text={problem.hint} />}
      {callers.map((caller) => (
        <p class="hint caller">
          called by <code>{labelOf(caller.function)}</code> on <SiteLink site={caller} />
        </p>
      ))}
      {uninitialised && (
        <p class="hint">
          The load on <SiteLink site={uninitialised} /> read memory that was never written, and got 0.
        </p>
      )}
    </>
  );
}

/** The interpreter's hints count lines of the input. */
function Hint({ text }: { text: string }) {
  return (
    <p class="hint">
      {text
        .split(/(?<=^It comes from )line (\d+)/)
        .map((part, index) => (index % 2 ? <LineLink line={Number(part)}>line {part}</LineLink> : part))}
    </p>
  );
}

function SiteLink({ site: { line, source } }: { site: Site }) {
  return (
    <LineLink line={line} source={source}>
      {source ? `${baseName(source.file)}:${source.line}` : `line ${line}`}
    </LineLink>
  );
}

export function Output({ text, differingLine }: { text: string; differingLine?: number }) {
  if (!text) return <span class="hint">nothing</span>;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <pre tabIndex={0}>{text.slice(0, shownCharacters)}</pre>
      {differingLine && <p class="hint">Differs from line {figure(differingLine)} on.</p>}
      {text.length > shownCharacters && (
        <button type="button" class="link" onClick={() => download("output.txt", text)}>
          Download all {figure(text.length)} characters
        </button>
      )}
    </>
  );
}
