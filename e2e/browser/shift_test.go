package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

// shifts gives the page's layout shifts since it was last asked, those just after a key or a click included.
// Lines of code and of reasons move because they are other lines; what counts is everything around them.
func (b *tab) shifts() []string {
	b.Helper()
	b.settle()
	return evaluate[[]string](b, `await (async () => {
		await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
		const observer = new PerformanceObserver(() => {});
		observer.observe({type: "layout-shift", buffered: true});
		const entries = observer.takeRecords().filter(({startTime}) => startTime > (window.shiftsSince ?? 0));
		observer.disconnect();
		window.shiftsSince = performance.now();
		const content = ".editor, .sheet, .why-body, :is(.input, .why) > .pane-head *, .about *, .diff-footer *, .step *, .frame *";
		return entries.flatMap(({value, sources}) => sources.flatMap(({node, previousRect: from, currentRect: to}) => {
			const element = node?.closest ? node : node?.parentElement;
			if (!element || element.getRootNode() !== document || element.closest(content)) return [];
			return [[element.tagName, element.className, "from", from.x, from.y, "to", to.x, to.y, "score", value].join(" ")];
		}));
	})()`)
}

func TestNothingJumpsWhileLoadingSteppingOrTyping(t *testing.T) {
	b := visit(t, product.Serve(t))
	expectStill := func(while string) {
		t.Helper()
		if moved := b.shifts(); len(moved) > 0 {
			t.Errorf("while %s at a width of %d, these moved: %q", while, evaluate[int](b, "innerWidth"), moved)
		}
	}
	expectStill("loading")
	b.typeAtEnd("; a comment")
	expectStill("typing")
	b.press("\nnonsense")
	b.see(".problems .message", "")
	expectStill("typing an error")
	b.until(`find(".cm-line", "nonsense").getBoundingClientRect().bottom <= find(".problems").getBoundingClientRect().top + 1`)

	b.afterAddressChange(func() { b.openExample("What is in my kernel's local memory?") })
	for _, width := range []int64{1440, 1024} {
		b.do(chromedp.EmulateViewport(width, 800))
		b.reload()
		expectStill("loading a link")
		b.press("1<")
		b.see(currentStep, "input")
		b.shifts()
		for range 10 {
			b.press(kb.ArrowRight)
			expectStill("stepping")
		}
	}
}
