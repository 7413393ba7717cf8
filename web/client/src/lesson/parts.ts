export { courseOf } from "./course";
export { LessonList } from "./LessonList";
export { LessonPane } from "./LessonPane";
