/** Reads lines of the form "name name: sentence". */
export function tableOf(text: string): Map<string, string> {
  return new Map(
    text.split("\n").flatMap((line) => {
      const [, names = "", sentence = ""] = /^(.+?): (.+)$/.exec(line) ?? [];
      return names.split(" ").flatMap((name) => (name ? [[name, sentence] as const] : []));
    }),
  );
}

/** Family is a pattern for whole names, and the sentence for what its groups capture. */
export type Family = [pattern: string, sentence: (...parts: string[]) => string];

export function describer(families: Family[]): (name: string) => string | undefined {
  const compiled = families.map(([pattern, sentence]) => ({ pattern: new RegExp(`^(?:${pattern})$`), sentence }));
  return (name) => {
    for (const { pattern, sentence } of compiled) {
      const parts = pattern.exec(name);
      if (parts) return sentence(...parts.slice(1).map((part) => part ?? ""));
    }
    return undefined;
  };
}

/** The alternatives of a pattern that captures any name of a table. */
export function anyOf(table: Record<string, string>): string {
  return `(${Object.keys(table).join("|")})`;
}
