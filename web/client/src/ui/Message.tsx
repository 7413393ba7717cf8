import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { sentence } from "./format";
import { Icon } from "./Icon";

interface Props {
  severity: "error" | "warning" | "notice";
  title?: string;
  message: string;
  hint?: string;
  command?: string;
  onDismiss?: () => void;
  /** What stands between the title and the message, such as a position. */
  children?: ComponentChildren;
  action?: ComponentChildren;
}

/** Message says what is wrong or worth knowing, what to do about it, and with which command. */
export function Message({ severity, title, message, hint, command, onDismiss, children, action }: Props) {
  return (
    <div class={`message ${severity}`}>
      <Icon name={severity} />
      <div class="message-body">
        <p>
          {title && <strong>{title}</strong>} {children} <span class="message-text">{message}</span>
        </p>
        {hint && <p class="hint">{sentence(hint)}</p>}
        {command && <Command key={command} text={command} />}
      </div>
      {action}
      {onDismiss && (
        <button type="button" class="quiet square" aria-label="Dismiss" onClick={onDismiss}>
          <Icon name="close" />
        </button>
      )}
    </div>
  );
}

export function Command({ text }: { text: string }) {
  const [label, setLabel] = useState("Copy");
  const copy = async () => setLabel((await copyText(text)) ? "Copied" : "Select it to copy");
  return (
    <div class="command">
      <code>
        {text.split(/(?<= )/).map((word) => (
          <span>{word}</span>
        ))}
      </code>
      <button type="button" onClick={copy} onBlur={() => setLabel("Copy")}>
        <Icon name={label === "Copied" ? "check" : "copy"} />
        {label}
      </button>
    </div>
  );
}

/** Reports whether the browser let the page write to the clipboard. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
