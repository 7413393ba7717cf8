import { useState } from "preact/hooks";
import { figure } from "./format";

const page = 100;

/** The start of a list that may be too long to draw, and a button that adds a page to it. */
export function usePaged<T>(all: T[], atFirst = page) {
  const [count, setCount] = useState(atFirst);
  const more = all.length > count && (
    <button type="button" class="link more" onClick={() => setCount(count + page)}>
      Show more ({figure(all.length - count)} left)
    </button>
  );
  return { shown: all.slice(0, count), more };
}
