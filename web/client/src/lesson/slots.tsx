// All that the first screen has of lessons.

import { useApp } from "../state/app";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Popover } from "../ui/Popover";

const LessonList = lazy(async () => (await import("./parts")).LessonList);
const LessonPane = lazy(async () => (await import("./parts")).LessonPane);

export function LessonsMenu() {
  const button = (
    <>
      Lessons <Icon name="down" />
    </>
  );
  return (
    <Popover name="lessons" label="Take a lesson" buttonClass="quiet" button={button}>
      {(close) => <LessonList close={close} />}
    </Popover>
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
