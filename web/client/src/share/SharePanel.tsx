import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isKeptOffline } from "../offline/register";
import { useApp } from "../state/app";
import { fileNameFor } from "../state/title";
import { CopyButton, copyText } from "../ui/CopyButton";
import { download } from "../ui/download";
import { counted, figure, mebibytes, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";
import { type Link, makeLink, safeLength } from "./link";
import { downloadReport } from "./report";
import { snippetOf } from "./snippet";
import { useTask } from "./useTask";
import { downloadWorkspace } from "./workspace";

export function SharePanel() {
  const app = useApp();
  const [outcome, setOutcome] = useState<{ link?: Link; copied?: boolean; refusal?: string } | null>(null);
  useEffect(() => {
    makeLink(app).then(
      async (link) => setOutcome({ link, copied: await copyText(link.url) }),
      (cause: Error) => setOutcome({ refusal: cause.message }),
    );
  }, [app]);
  if (!outcome) return <p role="status">Making the link…</p>;
  const { link, copied = false, refusal = "" } = outcome;
  return (
    <>
      {link ? (
        <MadeLink link={link} copied={copied} />
      ) : (
        <Message severity="error" title="No link was made." message={sentence(refusal)} />
      )}
      <Files excerpt={link?.excerpt} />
      {link && <Embed url={link.url} />}
      {isKeptOffline.value && <p class="share-offline aside">passlens is kept in this browser, and works offline.</p>}
    </>
  );
}

function MadeLink({ link: { url, excerpt }, copied }: { link: Link; copied: boolean }) {
  return (
    <>
      <p class="share-status" role="status">
        <strong>
          {copied && <Icon name="check" />}
          {copied ? "Link copied" : "Copy this link"}
        </strong>
        <span class="aside">{counted(url.length, "character")}</span>
      </p>
      <Copyable label="Link" text={url} />
      <p class="hint">
        {excerpt
          ? `A log of ${mebibytes(excerpt.logSize)} is too large for a link, so this one holds only the step on screen: the code before and after ${excerpt.title}. For the pictures and the other steps, send a report or the log's file.`
          : "The link holds the input and this view."}{" "}
        Nothing is uploaded.
      </p>
      {url.length > safeLength && (
        <Message
          severity="warning"
          message={`Mail and chat programs may cut a link of more than ${figure(safeLength)} characters. A file is safer.`}
        />
      )}
    </>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <input type="text" readOnly value={text} aria-label={label} onFocus={(event) => event.currentTarget.select()} />
  );
}

function Way({ title, note, children }: { title: string; note: string; children: ComponentChildren }) {
  return (
    <div class="share-way">
      <p>
        <strong>{title}</strong> <span class="menu-note">{note}</span>
      </p>
      {children}
    </div>
  );
}

function Files({ excerpt }: Pick<Link, "excerpt">) {
  const app = useApp();
  const { running, failure, start } = useTask();
  const files = [
    excerpt && {
      name: "step",
      title: "This step",
      note: "What the link holds, as a short log.",
      save: () => download(fileNameFor(excerpt.title, "log"), excerpt.source),
    },
    !app.explorer.logFile.value && {
      name: "workspace",
      title: "Workspace file",
      note: "What the link holds, as a file to open here.",
      save: () => downloadWorkspace(app),
    },
    {
      name: "report",
      title: "Report",
      note: "One HTML file that needs no network.",
      save: () => downloadReport(app),
    },
  ].filter((file) => typeof file === "object");
  return (
    <>
      {files.map(({ name, title, note, save }) => (
        <Way key={name} title={title} note={note}>
          <button
            type="button"
            class={`download-${name}`}
            aria-label={`Download the ${name}`}
            aria-busy={running === name}
            onClick={() => start(name, save)}
          >
            <Icon name="download" /> {running === name ? "Packing…" : "Download"}
          </button>
        </Way>
      ))}
      {failure && (
        <div role="alert">
          <Message severity="error" title="No file was made." message={sentence(failure)} />
        </div>
      )}
    </>
  );
}

function Embed({ url }: { url: string }) {
  const { workspace } = useApp();
  const [isEditable, setEditable] = useState(false);

  const snippet = snippetOf({ url, title: workspace.title.value, isEditable });

  return (
    <Way title="Embed" note="An iframe for your page.">
      <label class="embed-editable">
        <input type="checkbox" checked={isEditable} onChange={() => setEditable(!isEditable)} /> Editable
      </label>
      <CopyButton text={() => snippet} label="Copy HTML" />
      <Copyable label="HTML of the embed" text={snippet} />
    </Way>
  );
}
