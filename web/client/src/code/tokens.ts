export type TokenKind = "comment" | "string" | "local" | "global" | "meta" | "label" | "opcode" | "type" | "constant";

export interface Token {
  from: number;
  to: number;
  kind: TokenKind;
}

/** Tokenizer finds the tokens of one line that get a colour. */
export type Tokenizer = (line: string) => Token[];

const words = (list: string) => new Set(list.split(" "));
const types = words("void ptr half bfloat float double x86_fp80 fp128 ppc_fp128 x86_amx label token metadata opaque");
const constants = words("true false null none undef poison zeroinitializer");
const callPrefixes = words("tail musttail notail");

const name = String.raw`(?:"[^"]*"?|[-\w.$\\]+)`;
const rules: [TokenKind | "word" | "equals", string][] = [
  ["comment", ";.*"],
  ["label", String.raw`(?<=^\s{0,8})(?:"[^"]*"|[-\w.$]+):`],
  ["local", `%${name}`],
  ["global", `[@$]${name}`],
  ["meta", `[!#^]${name}`],
  ["string", 'c?"[^"]*"?'],
  ["constant", String.raw`-?\d[\w.]*(?:(?<=e)[-+]\d+)?`],
  ["word", String.raw`[a-zA-Z_][\w.]*`],
  ["equals", "="],
];
const pattern = new RegExp(rules.map(([, rule]) => `(${rule})`).join("|"), "g");

/** Colouring stops here: a longer line is data, and tokens for all of it would only cost time. */
const colouredLength = 4000;

/** The tokens of one line of LLVM IR that get a colour. An opcode is told by its place, so no list can go stale. */
export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  let wantsOpcode = true;
  let position = 0;
  for (const match of line.slice(0, colouredLength).matchAll(pattern)) {
    const text = match[0];
    const group = rules[match.indexOf(text, 1) - 1]?.[0];
    const kind: TokenKind | undefined =
      group === "word" ? kindOfWord(text, wantsOpcode) : group === "equals" ? undefined : group;
    if (kind) tokens.push({ from: match.index, to: match.index + text.length, kind });
    wantsOpcode = (group === "equals" && position === 1) || (kind === "opcode" && callPrefixes.has(text));
    position++;
  }
  return tokens;
}

/** At each place the first rule that matches counts; one of no kind leaves its text plain. Rules capture nothing. */
export function tokenizerOf(table: [TokenKind | undefined, string][]): Tokenizer {
  const any = new RegExp(table.map(([, rule]) => `(${rule})`).join("|"), "g");
  return (line) =>
    [...line.slice(0, colouredLength).matchAll(any)].flatMap((match) => {
      const kind = table[match.indexOf(match[0], 1) - 1]?.[0];
      return kind ? [{ from: match.index, to: match.index + match[0].length, kind }] : [];
    });
}

function kindOfWord(word: string, wantsOpcode: boolean): TokenKind | undefined {
  if (types.has(word) || /^i\d+$/.test(word)) return "type";
  if (constants.has(word)) return "constant";
  return wantsOpcode ? "opcode" : undefined;
}
