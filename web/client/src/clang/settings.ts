import type { LinkState } from "../protocol";
import type { Header, Language, Source } from "../source/protocol";
import { clangVersion, isHeaderFile, languageOfFile } from "./languages";

/** The settings of a source in a language, which keep those of an earlier one that apply to any language. */
export function sourceIn(language: Language, earlier?: Source): Source {
  const flags = earlier?.language === language ? earlier.flags : undefined;
  return { ...earlier, language, flags, clang: clangVersion };
}

/** A header replaces any of the same name. */
export function withHeaders(source: Source, added: Header[]): Source {
  const kept = (source.headers ?? []).filter(({ name }) => !added.some((header) => header.name === name));
  const headers = [...kept, ...added];
  return { ...source, headers: headers.length > 0 ? headers : undefined };
}

export function sameSource(a: LinkState["source"], b: LinkState["source"]): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** How an opened file is compiled, if its name says that it is source. A header by itself is taken for C++. */
export function sourceOfFile(name: string, headers: Header[], earlier?: Source): Source | undefined {
  const language = languageOfFile(name) ?? (/\.cuh$/i.test(name) ? "cuda" : isHeaderFile(name) ? "c++" : undefined);
  return language && withHeaders({ ...sourceIn(earlier?.language ?? language, earlier), name }, headers);
}
