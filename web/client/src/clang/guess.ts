import type { Text } from "@codemirror/state";
import type { Run } from "../engine/compiler";
import type { Language } from "../source/protocol";

const searched = 1 << 16;

/** The first that matches counts, so each language comes before those that it extends. */
const signs: [Language | "ir", RegExp][] = [
  [
    "ir",
    /^[ \t]*(define|declare) [^@\n]*@|^(target (triple|datalayout)|source_filename) = |^(?:[;#] )?\*{3} IR |^--- \|/m,
  ],
  ["hip", /<hip\/|\bhip[A-Z]\w+/],
  ["cuda", /\b__(global|device)__\b/],
  ["opencl", /\b(__)?kernel\s+(__attribute__\S*\s+)?void\b/],
  ["c++", /#\s*include\s*<[\w/]+>|\w::\w|\b(co_await|co_yield|co_return|template\s*<|namespace\s|class\s+\w+\s*[:{])/],
  ["c", /^[ \t]*#[ \t]*(include|define)\b|^[ \t]*(\w+[ \t*]+)+\w+ ?\([^()]*\)\s*\{/m],
];

/** What a text looks like, for an offer to the user and never for a decision. */
export function guessLanguage(text: Text): Language | "ir" | undefined {
  const lines = text.sliceString(0, searched).split("\n");
  const head = lines.map((line) => line.slice(0, 200)).join("\n");
  return signs.find(([, sign]) => sign.test(head))?.[0];
}

/** The language that a text with an error looks like, if that is not its own. Whatever looks like C may be any of its family. */
export function otherLanguage({ text, source, trace }: Run) {
  const guess = trace.error?.in === "input" && !trace.modules?.length ? guessLanguage(text) : undefined;
  const own = source?.language ?? "ir";
  const extended = { c: ["c++", "cuda", "hip", "opencl"], "c++": ["cuda", "hip"], cuda: ["hip"] }[guess as string];
  return guess === own || extended?.includes(own) ? undefined : guess;
}
