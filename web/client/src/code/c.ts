import type { Text } from "@codemirror/state";
import { sourceOf } from "../engine/text";
import { type Tokenizer, tokenizerOf } from "./tokens";

const anyOf = (words: string) => String.raw`\b(?:${words.replaceAll(" ", "|")})\b`;
const keywords =
  "alignas alignof asm break case catch class co_await co_return co_yield concept const const_cast consteval constexpr " +
  "constinit continue decltype default delete do dynamic_cast else enum explicit export extern for friend goto if " +
  "inline mutable namespace new noexcept operator override private protected public register reinterpret_cast requires " +
  "restrict return sizeof static static_assert static_cast struct switch template this thread_local throw try typedef " +
  "typeid typename union using virtual volatile while";
const types = String.raw`auto bool void signed unsigned dim3 u?(?:char|short|int|long|float|double|half)(?:[1-48]|16)? \w+_t`;
const string = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?<!\b\d\w*')(?:[^'\\\n]|\\.)*'?`;

function tokenizerWith(qualifiers: string): Tokenizer {
  return tokenizerOf([
    ["comment", String.raw`//.*|/\*.*?(?:\*/|$)`],
    ["string", String.raw`${string}|(?<=#\s*include\s*)<[^>]*>`],
    ["meta", String.raw`(?<=^\s*)#\s*\w+|${anyOf(qualifiers)}`],
    ["opcode", anyOf(keywords)],
    ["type", anyOf(types)],
    ["constant", String.raw`${anyOf("true false nullptr NULL")}|\.?\d(?:[eEpP][-+]|[\w.'])*`],
    ["global", String.raw`[a-zA-Z_]\w*(?=\s*\()`],
    [undefined, String.raw`\w+`],
  ]);
}

const tokenizeC = tokenizerWith(String.raw`__\w+__`);
const tokenizeOpenCL = tokenizerWith(String.raw`__\w+__ (?:__)?(?:kernel|global|local|constant|private)`);

/** Gives the tokenizer for each line of C or a language of its family. A line may begin inside a comment. */
export function tokenizersOfSource(text: Text, isOpenCL: boolean): (line: number) => Tokenizer {
  const tokenize = isOpenCL ? tokenizeOpenCL : tokenizeC;
  const inComment = new Set<number>();
  for (const { 0: found, index } of sourceOf(text).matchAll(
    new RegExp(String.raw`//.*|/\*[^]*?(?:\*/|$)|${string}`, "g"),
  )) {
    if (!found.startsWith("/*")) continue;
    const last = text.lineAt(index + found.length).number;
    for (let line = text.lineAt(index).number + 1; line <= last; line++) inComment.add(line);
  }
  const goOn: Tokenizer = (line) =>
    tokenize(`/*${line}`)
      .map((token) => ({ ...token, from: Math.max(token.from - 2, 0), to: token.to - 2 }))
      .filter(({ to }) => to > 0);
  return (line) => (inComment.has(line) ? goOn : tokenize);
}
