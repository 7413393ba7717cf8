import { CopyButton } from "./CopyButton";

export function Command({ text }: { text: string }) {
  return (
    <div class="command">
      <code>
        {text.split(/(?<= )/).map((word) => (
          <span>{word}</span>
        ))}
      </code>
      <CopyButton key={text} text={() => text} />
    </div>
  );
}
