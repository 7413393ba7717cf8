import type { ComponentChildren } from "preact";
import { Command } from "./Command";
import { sentence } from "./format";
import { Icon, IconButton } from "./Icon";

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
        {command && <Command text={command} />}
      </div>
      {action}
      {onDismiss && <IconButton icon="close" title="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
