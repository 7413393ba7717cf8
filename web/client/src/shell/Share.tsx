import { useEffect, useState } from "preact/hooks";
import { largestEdited } from "../log/sniff";
import { urlWith } from "../state/address";
import { type App, useApp } from "../state/app";
import { existsAt } from "../state/place";
import { fileNameFor } from "../state/title";
import { counted, figure, mebibytes, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { copyText, Message } from "../ui/Message";
import { Popover } from "../ui/Popover";
import { download, downloadInput } from "./download";

/** Mail and chat programs begin to cut links near this length. */
const safeLength = 2000;
/** Chromium opens no longer URL. */
const openableLength = 2 ** 21;

type Outcome = { url: string; copied: boolean } | { refusal: string };

export function Share() {
  const button = (
    <>
      <Icon name="link" /> Share
    </>
  );
  return (
    <Popover name="share" label="Copy a link to this screen" buttonClass="primary" button={button} align="end">
      {() => <SharePanel />}
    </Popover>
  );
}

/** The size of the input, if it is a log too large for a link. */
function largeLogSize({ explorer }: App): number | undefined {
  const size = explorer.logFile.value?.size ?? explorer.text.value.length;
  return explorer.isLog.value && size > largestEdited ? size : undefined;
}

/** A short log of the function on screen, before and after the step. */
async function excerptOnScreen({ explorer }: App) {
  const screen = explorer.screen.value;
  if (!screen) throw new Error("no step is on screen");
  const { run, moduleIndex: module, unit, from, step, view } = screen;
  if (!existsAt(unit, from) && !existsAt(unit, step)) throw new Error(`${unit.label} does not exist at this step`);
  const source = await explorer.ask(run, "excerpt", { module, unit: unit.name, from, to: step });
  if (!source) throw new Error("the step could not be taken from the log");
  const { unified, hideDebug, hideMetadata } = view;
  return {
    source,
    state: { pipeline: "", chosen: true, view: view.view, unified, hideDebug, hideMetadata },
    title: `${screen.module.steps[step]?.pass} on ${unit.label}`,
  };
}

function SharePanel() {
  const app = useApp();
  const logSize = largeLogSize(app);
  const [excerpt, setExcerpt] = useState<{ source: string; title: string } | null>(null);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  useEffect(() => {
    const share = async (): Promise<Outcome> => {
      const part = logSize ? await excerptOnScreen(app) : null;
      setExcerpt(part);
      const url = urlWith(await app.workspace.link(part?.state, part?.source));
      if (url.length > openableLength)
        return { refusal: `no browser opens a link of ${figure(url.length)} characters` };
      return { url, copied: await copyText(url) };
    };
    share().then(setOutcome, (cause: Error) => setOutcome({ refusal: cause.message }));
  }, [app, logSize]);

  const asFile = excerpt ? (
    <button type="button" class="download" onClick={() => download(fileNameFor(excerpt.title, "log"), excerpt.source)}>
      Download this step as a file
    </button>
  ) : (
    !logSize && (
      <button type="button" class="download" onClick={() => downloadInput(app)}>
        Download the input as a file
      </button>
    )
  );
  if (!outcome) return <p role="status">Making the link…</p>;
  if ("refusal" in outcome) {
    return (
      <>
        <Message severity="error" title="No link was made." message={sentence(outcome.refusal)} />
        {asFile}
      </>
    );
  }
  const { url, copied } = outcome;
  return (
    <>
      <p class="share-status" role="status">
        <strong>
          {copied && <Icon name="check" />}
          {copied ? "Link copied" : "Copy this link"}
        </strong>
        <span class="aside">{counted(url.length, "character")}</span>
      </p>
      <input type="text" readOnly value={url} aria-label="Link" onFocus={(event) => event.currentTarget.select()} />
      <p class="hint">
        {excerpt && logSize
          ? `A log of ${mebibytes(logSize)} is too large for a link, so this one holds only the step on screen: the code before and after ${excerpt.title}. For the pictures and the other steps, send the log's file.`
          : "The link holds the input and this view."}{" "}
        Nothing is uploaded.
      </p>
      {url.length > safeLength && (
        <>
          <Message
            severity="warning"
            message={`Mail and chat programs may cut a link of more than ${figure(safeLength)} characters. A file is safer.`}
          />
          {asFile}
        </>
      )}
    </>
  );
}
