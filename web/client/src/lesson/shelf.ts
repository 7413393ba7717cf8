import type { LessonState } from "../protocol";
import { catalogue } from "./catalogue";
import { describeMistakes, type Lesson, quoted } from "./model";
import { readLesson } from "./read";

/** Book is a lesson with its file, whether it is of the menu or somebody's own. */
export interface Book extends Lesson {
  text: string;
  /** What a link needs to find it again. */
  source: Omit<LessonState, "step">;
  /** Its progress is kept under this, which outlasts edits of the file. */
  key: string;
}

const books = new Map<string, Book | string>();

/** The lesson that a link names or holds, or else why there is none. */
export function bookOf({ name, text: own }: LessonState): Book | string {
  const text = name ? catalogue.find((each) => each.name === name)?.text : own;
  if (text === undefined) return `This release has no lesson ${quoted(name ?? "")}.`;
  let book = books.get(name ?? `\n${text}`);
  if (!book) {
    const { lesson, mistakes } = readLesson(text);
    book = lesson
      ? { ...lesson, text, source: name ? { name } : { text }, key: name ?? `own:${lesson.title}` }
      : describeMistakes(mistakes);
    books.set(name ?? `\n${text}`, book);
  }
  return book;
}

export function shelved(): (Book & { group: string })[] {
  return catalogue.flatMap(({ group, name }) => {
    const book = bookOf({ name });
    return typeof book === "string" ? [] : [{ ...book, group }];
  });
}
