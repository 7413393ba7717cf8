/** A word as a POSIX shell reads it back. Of a flag with a value only the value is quoted, as people write it. */
export function quote(word: string): string {
  const [, flag = "", value = word] = /^(--?[\w-]+=)(.+)$/s.exec(word) ?? [];
  return flag + (/^(?!=)[\w@%+=:,./-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`);
}

export function commandOf(words: (string | false | undefined)[]): string {
  return words.flatMap((word) => (word ? quote(word) : [])).join(" ");
}

/** A file's name as an argument. Tools take a leading - for a flag, and LLVM's a leading @ for a file of flags. */
export function pathOf(fileName: string): string {
  return /^[-@]/.test(fileName) ? `./${fileName}` : fileName;
}
