import { useEffect, useState } from "preact/hooks";
import { figure } from "./format";

const page = 100;
/** A whole page at once would hold up the frame, so some items are added after each paint. */
const perPaint = { first: 12, later: 24 };

/** The start of a list that may be too long to draw, and a button that adds a page to it. */
export function usePaged<T>(all: T[], atFirst = page) {
  const [count, setCount] = useState(atFirst);
  const [drawn, setDrawn] = useState(Math.min(perPaint.first, atFirst));
  useEffect(() => {
    if (drawn < Math.min(count, all.length)) setDrawn(Math.min(drawn + perPaint.later, count));
  });
  const more = all.length > count && (
    <button type="button" class="link more" onClick={() => setCount(count + page)}>
      Show more ({figure(all.length - count)} left)
    </button>
  );
  return { shown: all.slice(0, drawn), more };
}
