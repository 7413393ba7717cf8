/** The flags with which clang dumps the whole module at some points, such as "before=coro-split", of some functions. */
export function dumpFlags(points: string[], functions: string[]): string[] {
  const flags = [...points, "module-scope"].map((flag) => `-print-${flag}`);
  return [...flags, `-filter-print-funcs=${functions.map(symbolOf).join()}`].flatMap((flag) => ["-mllvm", flag]);
}

/** The IR spells a name with a sigil, and quotes and escapes what is not ASCII. */
function symbolOf(spelled: string): string {
  const bytes = spelled
    .replace(/^@"?|"$/g, "")
    .replace(/\\([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}
