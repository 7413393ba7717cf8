import type { Run } from "../engine/compiler";
import { useApp } from "../state/app";
import { classes, sentence } from "../ui/format";
import { Message } from "../ui/Message";
import type { ClangDiagnostic, ClangMessage } from "./diagnostics";
import { PreludeLink } from "./LanguageForm";
import { ownLevel } from "./languages";
import { shellCommandOf } from "./native";
import { needsPrelude } from "./toolkit";
import type { Trouble } from "./translator";

const mostListed = 40;

/** ClangProblems lists what clang said, errors first, or else why it said nothing. */
export function ClangProblems({ run }: { run: Run }) {
  const { diagnostics = [], trouble } = run.clang ?? {};
  const listed = diagnostics.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return (
    <>
      {trouble && <TroubleMessage run={run} trouble={trouble} />}
      {listed.slice(0, mostListed).map((diagnostic) => (
        <Said diagnostic={diagnostic} />
      ))}
      {listed.length > mostListed && <p class="menu-empty">{listed.length - mostListed} more are underlined.</p>}
    </>
  );
}

function TroubleMessage({ run, trouble: { kind, message } }: { run: Run; trouble: Trouble }) {
  const { explorer } = useApp();
  const product = ownLevel(run.pipeline) ? "log" : "IR";
  const again = (
    <button type="button" onClick={() => explorer.runNow()}>
      Try again
    </button>
  );
  return (
    <div class={classes("clang-trouble", kind)}>
      <Message
        severity={kind === "absent" ? "notice" : "error"}
        message={sentence(message)}
        hint={`${kind === "absent" ? "Run" : "Your text is kept. You can also run"} this, and open the ${product} that it writes:`}
        command={shellCommandOf(run)}
        action={kind !== "absent" && again}
      >
        {needsPrelude(run) && <PreludeLink />}
      </Message>
    </div>
  );
}

function Said({ diagnostic }: { diagnostic: ClangDiagnostic }) {
  const { severity, message, notes } = diagnostic;
  const isMissing = /^'.*' file not found/.test(message);
  return (
    <div class="clang-said">
      <Message
        severity={severity === "error" ? "error" : "warning"}
        title={severity === "error" ? "Error" : "Warning"}
        message={message}
        hint={isMissing ? "If it is a header of your own, drop it on the page" : undefined}
      >
        <Position {...diagnostic} />
      </Message>
      {notes.length > 0 && (
        <ul class="notes">
          {notes.slice(0, mostListed).map((note) => (
            <li>
              Note <Position {...note} /> {note.message}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Position({ line, column = 1, elsewhere }: ClangMessage) {
  const { go } = useApp();
  return (
    <>
      {line && (
        <button type="button" class="link position" onClick={() => go.revealLine(line, column)}>
          {line}:{column}
        </button>
      )}
      {elsewhere && <span class="elsewhere"> in {elsewhere}</span>}
    </>
  );
}
