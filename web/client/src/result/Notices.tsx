import { useEffect, useState } from "preact/hooks";
import { useApp } from "../state/app";
import { sentence } from "../ui/format";
import { Message } from "../ui/Message";
import { LineLink } from "../why/Sentence";

export function Notices() {
  const { explorer } = useApp();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const all = explorer.screen.value?.run.trace.notices;
  // A notice stays dismissed only while it holds; for the next input it is news again.
  useEffect(
    () => setDismissed((old) => old.filter((message) => all?.some((notice) => notice.message === message))),
    [all],
  );
  const notices = all?.filter(({ message }) => !dismissed.includes(message));
  return (
    <div class="notices" role="status">
      {notices?.map(({ code, message, command, line }) => (
        <Message
          key={message}
          severity="notice"
          message={sentence(message)}
          command={command}
          action={
            code.endsWith("optnone") && (
              <button type="button" onClick={() => explorer.setIgnoreOptnone(true)}>
                Ignore optnone
              </button>
            )
          }
          onDismiss={() => setDismissed([...dismissed, message])}
        >
          {line && <LineLink line={line}>Line {line}:</LineLink>}
        </Message>
      ))}
    </div>
  );
}
