/** Keeps an embed from moving the page around it, and from catching the reader who scrolls past. */
export function keepScrollingInside() {
  // The browser's own method also scrolls the pages around a frame, and only Chromium has an option against that.
  Element.prototype.scrollIntoView = function (options) {
    reveal(this, typeof options === "object" ? options : {});
  };
  // The graph pans with the wheel, but only once the reader has clicked in the embed.
  addEventListener("wheel", (event) => document.hasFocus() || event.stopPropagation(), true);
}

function reveal(element: Element, { block = "start", inline = "nearest" }: ScrollIntoViewOptions) {
  for (let scroller = element.parentElement; scroller; scroller = scroller.parentElement) {
    const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollBy(
      distance(inline, inner.left - outer.left - scroller.clientLeft, inner.width, scroller.clientWidth),
      distance(block, inner.top - outer.top - scroller.clientTop, inner.height, scroller.clientHeight),
    );
  }
}

function distance(position: ScrollLogicalPosition, start: number, size: number, room: number): number {
  const end = start + size - room;
  const nearest = start < 0 ? start : Math.min(Math.max(end, 0), start);
  return { start, end, center: (start + end) / 2, nearest }[position];
}
