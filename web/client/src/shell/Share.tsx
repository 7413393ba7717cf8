import { useEffect, useState } from "preact/hooks";
import { urlWith } from "../state/address";
import { useApp } from "../state/app";
import { counted, figure, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { copyText, Message } from "../ui/Message";
import { Popover } from "../ui/Popover";
import { downloadInput } from "./download";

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

function SharePanel() {
  const app = useApp();
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  useEffect(() => {
    const share = async (): Promise<Outcome> => {
      const url = urlWith(await app.workspace.link());
      if (url.length > openableLength)
        return { refusal: `no browser opens a link of ${figure(url.length)} characters` };
      return { url, copied: await copyText(url) };
    };
    share().then(setOutcome, (cause: Error) => setOutcome({ refusal: cause.message }));
  }, [app]);

  const download = (
    <button type="button" class="download" onClick={() => downloadInput(app)}>
      Download the input as a file
    </button>
  );
  if (!outcome) return <p role="status">Making the link…</p>;
  if ("refusal" in outcome) {
    return (
      <>
        <Message severity="error" title="No link was made." message={sentence(outcome.refusal)} />
        {download}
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
      <p class="hint">The link holds the input and this view. Nothing is uploaded.</p>
      {url.length > safeLength && (
        <>
          <Message
            severity="warning"
            message={`Mail and chat programs may cut a link of more than ${figure(safeLength)} characters. A file is safer.`}
          />
          {download}
        </>
      )}
    </>
  );
}
