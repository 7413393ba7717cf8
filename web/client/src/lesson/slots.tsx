// All that the first screen has of lessons.

import { useApp } from "../state/app";
import { lazy } from "../ui/lazy";
import { Menu } from "../ui/Menu";

const LessonList = lazy(async () => (await import("./parts")).LessonList);
const LessonPane = lazy(async () => (await import("./parts")).LessonPane);

export function LessonsMenu() {
  return (
    <Menu name="lessons" label="Take a lesson" title="Lessons">
      {(close) => <LessonList close={close} />}
    </Menu>
  );
}

export function LessonSlot() {
  const { lesson } = useApp().explorer.view.value;
  return lesson ? (
    <aside class="lesson pane" aria-label="Lesson">
      <LessonPane state={lesson} />
    </aside>
  ) : null;
}
