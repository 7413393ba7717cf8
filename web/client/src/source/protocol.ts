export type Language = "c" | "c++" | "cuda" | "hip" | "opencl";

/** Source says that an input is a program for clang, and how it is compiled. */
export interface Source {
  language: Language;
  /** Absent is O2. */
  level?: "O0" | "O1" | "O2" | "O3" | "Os" | "Oz";
  /** Further arguments for clang, as a shell would take them. */
  flags?: string;
  /** The version of the clang that a link was made with. */
  clang?: string;
  name?: string;
  headers?: Header[];
}

/** Header is a file that a source can include, by a path from its own folder. */
export interface Header {
  name: string;
  text: string;
}

/** Which of clang's IR a trace of a program begins with. At "coroutines" it has a module for each coroutine and each caller. */
export type Start = "unoptimised" | "optimised" | "coroutines";
