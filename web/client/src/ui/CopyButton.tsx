import { useState } from "preact/hooks";
import { Icon } from "./Icon";

/** CopyButton says how the copying went, until it loses the focus. */
export function CopyButton({ text, label = "Copy" }: { text(): string; label?: string }) {
  const [isCopied, setCopied] = useState<boolean>();
  return (
    <button
      type="button"
      class="copy"
      onClick={async () => setCopied(await copyText(text()))}
      onBlur={() => setCopied(undefined)}
    >
      <Icon name={isCopied ? "check" : "copy"} />
      {isCopied === undefined ? label : isCopied ? "Copied" : "Not allowed"}
    </button>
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
