package browser

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

// searchInput opens the search of the editor, which is fetched once that has the focus.
func (b *tab) searchInput() {
	b.Helper()
	b.until(`find(".cm-search input:focus") || !find(".cm-content").dispatchEvent(new KeyboardEvent("keydown", {key: "f", ctrlKey: true, cancelable: true}))`)
	b.see(".cm-search input:focus", "")
}

func TestFirstVisitIsWelcomedUntilItSaysEnough(t *testing.T) {
	address := product.Serve(t)
	b := visit(t, address)
	b.see(".welcome", "See what each LLVM pass does")
	b.until("location.hash")
	b.reload()
	b.seeNo(".welcome", "")

	b.do(chromedp.Navigate(address))
	b.click(".welcome button", "")
	b.seeNo(".welcome", "")
	b.do(chromedp.Navigate(address))
	b.see(".frame-size", "")
	b.seeNo(".welcome", "")
}

func TestPanesAreResizedAndKeepTheirSize(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.click(".welcome button", "")
	input, _ := b.size(".input")
	steps, _ := b.size(".steps")
	for _, splitter := range []string{".of-input", ".of-steps"} {
		x, y := b.centreOf(splitter)
		b.drag(x, y, x+80, y)
	}
	x, y := b.centreOf(".of-why")
	b.drag(x, y, x, 450)
	const isNear = `Math.abs(find(%s).getBoundingClientRect()[%s] - %s) < 12`
	b.reload()
	b.until(isNear, ".input", "width", input+80)
	b.until(isNear, ".steps", "width", steps+80)
	b.until(isNear, ".why", "height", 450)

	evaluate[bool](b, `find(".of-input").focus(), true`)
	b.press(kb.ArrowLeft)
	b.until(isNear, ".input", "width", input+80-0.02*1440)
	b.enter()
	b.until(isNear, ".input", "width", input)

	b.press("bW")
	b.seeNo(".cm-line, .why-body", "")
	b.press("W")
	b.click(".byte-map button", "history")
	b.click(".why .reason .line", "")
	b.see(".cm-line.pointed", "")
}

func TestPresentationMode(t *testing.T) {
	const typeSize = `parseFloat(getComputedStyle(find(%s)).fontSize)`
	b := visit(t, product.Serve(t))
	b.press("P")
	b.reload()
	b.until(typeSize+">= 18 &&"+typeSize+">= 18", ".cm-line", ".fields td")
	b.press(kb.PageDown)
	b.see(currentStep, "coro-cleanup")
	b.press("1")
	b.until(typeSize+">= 18", ".cell code")
	for _, width := range []int64{1920, 1280, 1024} {
		b.do(chromedp.EmulateViewport(width, 720))
		b.until("innerWidth === %s", width)
		b.until(`all(".top-bar button, .toolbar > *, .unit-picker, .why").every((element) => element.getBoundingClientRect().right <= innerWidth)`)
		b.until(`all(".strip code").every((code) => code.scrollWidth <= code.parentElement.clientWidth)`)
	}
	b.click(".present", "")
	b.until(typeSize+"< 14", ".cm-line")
}

func TestPhone(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.until("innerWidth === 360")
	b.seeNo(".why-body, #pipeline", "")
	b.until(`find(".view").clientHeight > innerHeight / 2 && document.documentElement.scrollWidth <= innerWidth`)
	b.until(`all(".top-bar > .popover > button, .top-end > * , .halves button").filter((each) => each.offsetWidth).every(
		(each) => each.offsetHeight >= 35 && each.getBoundingClientRect().right <= innerWidth)`)
	x, y := b.centreOf(".byte-map .role-spill button")
	b.touch(input.DispatchTouchEventTypeTouchStart, x, y)
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.see(".why .reason", "")
	b.click(".step-on", "")
	b.see(currentStep, "coro-cleanup")
	b.click(".why .clear", "")
	b.seeNo(".why-body", "")
	b.click(".halves button", "Input")
	b.see("#pipeline", "")
	b.see(".cm-line", "Fibonacci")
}

func TestMainJobByKeyboardAlone(t *testing.T) {
	const focused = `(document.activeElement.shadowRoot ?? document).activeElement`
	b := visit(t, product.Serve(t))
	b.press("v" + kb.ArrowDown + kb.ArrowDown)
	b.see(".why .subject", "current")
	b.see(".why [role=status]", "Selected:")
	b.press("w")
	b.until(focused + `.matches(".why-body")`)
	b.press("<")
	b.see(currentStep, "input")
	b.press(">1")
	b.see(".strip .cell + .cell", "")
	b.press("u")
	b.seeNo(".strip .cell + .cell", "")
	b.press("3")
	b.see(".spoken caption", "Blocks of fib")
	b.press("g")
	b.see(".spoken th", "Immediate dominator")
	b.strike("i")
	b.until(focused + `.matches(".cm-content")`)
	b.searchInput()
	b.press(kb.Escape + kb.Escape)
	b.strike("/")
	b.until(focused + `.matches("#pipeline")`)
	b.press(kb.Escape + "?")
	b.see("dialog", "Presentation mode")
	b.until(`new Set(all("dialog kbd").map(textOf)).size === all("dialog kbd").length`)
	b.click("dialog .check", "")
	b.escape()
	b.press("2" + kb.ArrowLeft)
	b.see(currentStep, "coro-split")
	b.see("#tab-graph[aria-selected=true]", "")

	// Every stop of the Tab key can be seen, and shows that it has the focus.
	b.showTab("frame")
	evaluate[bool](b, `find(".top-bar button").focus(), true`)
	for stops := 0; !evaluate[bool](b, focused+`.matches(".why-body")`); stops++ {
		b.press(kb.Tab)
		if fault := evaluate[string](b, `((stop) => {
			const isRinged = getComputedStyle(stop).outlineStyle !== "none";
			const showsItself = stop.matches("input, .cm-content, .splitter");
			return stop.checkVisibility({visibilityProperty: true}) && (isRinged || showsItself) ? "" : stop.outerHTML.slice(0, 200);
		})(`+focused+`)`); fault != "" || stops > 80 {
			t.Fatalf("stop %d does not show the focus: %s", stops, fault)
		}
	}
}

func TestPicturesHaveTables(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("To memory, with EXEC inverted")
	b.see(".spoken caption", "Scratch memory")
	b.see(".spoken caption", "SGPRs that are live")
	b.until(`all(".wave .spoken tbody tr").some((row) => /^EXEC \d+–\d+ 1, active$/.test([...row.cells].map((cell) => cell.textContent).join(" ")))`)
	b.openExample("Where phis go")
	b.showTab("graph")
	b.until(`all(".spoken tbody tr").some((row) => row.cells[0].textContent === %s &&
		row.cells[2].textContent === %s)`, "%while.cond", "%while.body (true), %while.end (false)")
}
