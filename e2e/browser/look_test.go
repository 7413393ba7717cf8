package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
)

func TestThemeFollowsTheSystemUntilItIsPicked(t *testing.T) {
	const isDark = `getComputedStyle(find(".cm-editor")).backgroundColor.match(/\d+/)[0] < 128`
	b := visit(t, product.Serve(t))
	b.preferScheme("light")
	b.until("!(" + isDark + ")")
	b.preferScheme("dark")
	b.until(isDark)
	b.click(".theme", "")
	b.reload()
	b.until("!(" + isDark + ")")
}

func TestPageFitsEveryWidth(t *testing.T) {
	b := visit(t, product.Serve(t))
	for _, width := range []int64{1920, 1440, 1024, 800, 360} {
		b.do(chromedp.EmulateViewport(width, 760))
		b.until("innerWidth === %s", width)
		b.until(`all(".top-bar button, .frame-size, .byte-map, .why, .fidelity, .unit-picker").every((element) => {
			const {left, right, bottom} = element.getBoundingClientRect();
			return left >= 0 && right <= innerWidth && (element.closest(".frame") || bottom <= innerHeight);
		})`)
	}

	for _, view := range []string{"graph", "run", "frame"} {
		b.showTab(view)
		b.until(`all(".tab, .toolbar > *, .zoom, .arguments > *").every((element) => element.getBoundingClientRect().right <= innerWidth)`)
	}

	// On a phone the input is behind a tab, and a link to a line brings it up.
	b.seeNo(".cm-line", "")
	b.click(".byte-map .role-variable button, .byte-map .role-spill button", "")
	b.click(".why .reason .line", "")
	b.see(".cm-line.pointed", "")
}

func TestALongFunctionNameLeavesTheTabsTheirRoom(t *testing.T) {
	b := visit(t, product.Serve(t))
	name := strings.Repeat("long_", 60)
	b.paste("define void @" + name + "() { ret void }")
	b.see(".unit-picker", name)
	for _, width := range []int64{1440, 1024, 390} {
		b.do(chromedp.EmulateViewport(width, 800))
		if width < 760 {
			b.click(".halves button", "Result")
		}
		b.until(`((tabs) => tabs.scrollWidth <= tabs.clientWidth + 1)(find(".result .tabs"))`)
		b.until(`find(".unit-picker > button").getBoundingClientRect().right <= innerWidth`)
	}
}
