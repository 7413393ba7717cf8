import { Text } from "@codemirror/state";

// The engine, the drafts and the link each need the text as one string, which is slow to make at 16 MiB.
const sources = new WeakMap<Text, string>();

export function textOf(source: string): Text {
  const plain = source.replace(/\r\n?/g, "\n");
  const text = Text.of(plain.split("\n"));
  sources.set(text, plain);
  return text;
}

export function sourceOf(text: Text): string {
  const source = sources.get(text) ?? text.toString();
  sources.set(text, source);
  return source;
}
