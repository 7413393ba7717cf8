import { useApp } from "../state/app";
import { counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { MenuEntry } from "../ui/Menu";
import { courseOf } from "./course";
import { piecesOf } from "./model";
import { stepsDone } from "./progress";
import { type Book, shelved } from "./shelf";
import { Words } from "./Words";

export function LessonList({ close }: { close(): void }) {
  const books = shelved();
  const openOwn = () => {
    document.querySelector<HTMLElement>(".top-bar input[type=file]")?.click();
    close();
  };
  return (
    <>
      {[...new Set(books.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h3 class="menu-heading">{group}</h3>
          {books.map((book) => book.group === group && <Entry key={book.key} book={book} close={close} />)}
        </section>
      ))}
      <section class="drafts">
        <MenuEntry
          title="Open a lesson of your own…"
          note="A Markdown file. To write one, download any of these and change it."
          onClick={openOwn}
        />
      </section>
    </>
  );
}

function Entry({ book, close }: { book: Book; close(): void }) {
  const app = useApp();
  const [done, all] = [stepsDone(book.key, book), book.steps.length];
  const [summary] = piecesOf(book.introduction);
  return (
    <button
      type="button"
      class="menu-item lesson-entry"
      aria-current={book.key === app.explorer.view.value.lesson?.name}
      onClick={() => {
        void courseOf(app).resume(book);
        close();
      }}
    >
      <span>{book.title}</span>
      <span class="aside">
        {done === all && <Icon name="check" />}
        {done === all ? "done" : done > 0 ? `${done} of ${all}` : counted(all, "step")}
      </span>
      <span class="menu-note">{summary?.kind === "plain" && <Words prose={summary.children} />}</span>
    </button>
  );
}
