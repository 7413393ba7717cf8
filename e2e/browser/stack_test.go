package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
)

func visitDepot(t *testing.T) *tab {
	t.Helper()
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "depot.ll"))
	b.see("#tab-stack[aria-selected=true]", "")
	return b
}

func (b *tab) selectObject(name string) {
	b.Helper()
	b.click(".objects .row-name", name)
	b.see(".why .subject", name)
	b.settle()
}

func TestStackSaysWhatIsInLocalMemory(t *testing.T) {
	b := visitDepot(t)
	b.see(".summary", "464 bytes align 16 · 7 objects in 6 slots · 20 bytes of padding")
	want := []string{
		"0 160 4 params byte loop %S compiler's copy",
		"160 1 1 flag i8 variable",
		"161 15 padding",
		"176 16 16 vec [4 x float] variable",
		"192 3 1 tag [3 x i8] variable",
		"195 5 padding",
		"200 8 8 d double variable",
		"208 256 4 tmpA shared byte loop [256 x i8] variable",
		"208 128 4 tmpB shared [128 x i8] variable",
	}
	if diff := cmp.Diff(want, strings.Split(b.text(".objects tbody tr"), "\n")); diff != "" {
		t.Errorf("the objects differ (-want +got):\n%s", diff)
	}
	b.see(".copies li", "because its address escapes")
	b.see(".copies li", "256 turns × 1 B The memcpy on line 19")
	b.see(".copies li", "160 turns × 1 B")
	b.until(`all(".copies, .byte-map").every((each) => each.getBoundingClientRect().bottom <= find(".why").getBoundingClientRect().top)`)
	b.until(`(([a, b]) => a.right < b.left)(all(".lifetimes td.track span").map((each) => each.getBoundingClientRect()))`)

	b.pickLevel("-O0")
	b.see(".frame-size", "592 bytes")
	b.see(".delta", "128 more than before")
	b.seeNo(".objects .tag", "shared")
}

func TestSlotLightsItsInputItsIRAndItsPTX(t *testing.T) {
	b := visitDepot(t)
	b.selectObject("tmpB")
	b.see(".cm-line.lit", "%tmpB = alloca")
	b.see(".why .reason", "escapes")
	b.seeNo(".objects .lit", "tmpA")

	b.showTab("output")
	b.until(`all(".cell.lit").some((cell) => /add\.u64 .*, 208;/.test(textOf(cell))) || void find(".diff-scroller").scrollBy(0, 200)`)
	b.goToStep("alloca-hoisting")
	b.click(".why .link", "Show the stack")
	b.see(".byte-map .lit", "tmpB")

	b.selectObject("vec")
	b.goToStep("nvptx-lower-alloca")
	b.see(".cell.lit", "%vec = alloca")
}

func TestStepperReplaysTheLayout(t *testing.T) {
	b := visitDepot(t)
	b.click(".stepper .replay", "Replay")
	b.see(".stepper", "1 of 7")
	b.seeNo(".byte-map button", "flag")
	b.press(kb.ArrowRight)
	b.see(".byte-map .lit", "flag")
	b.press(kb.ArrowRight)
	b.see(".arithmetic", "161 running offset + 15 to align 16 = 176 offset of vec + 16 size = 192 next offset 16 largest align")
	b.see(".cm-line.lit", "%vec = alloca")
	b.see(".byte-map button", "15 B padding")
	b.seeNo(".byte-map button", "tag")
	b.see(currentStep, "nvptx-prolog-epilog")

	b.press(kb.Escape)
	b.see(".byte-map button", "tmpB")
	b.selectObject("tmpB")
	b.see(".arithmetic", "208 offset of tmpA | tmpB + 256 size = 464")
}

func TestStackTellsWhatAnEditChanged(t *testing.T) {
	b := visitDepot(t)
	b.paste(strings.Replace(testdata(t, "depot.ll"), "align 4 %params", `align 4 "nvvm.grid_constant" %params`, 1))
	b.see(".frame-size", "304 bytes")
	b.see(".delta", "160 fewer than before")
	b.see(".item-changes", "removed params (160 bytes)")
	b.seeNo(".copies li", "params")
}

func TestByteLoopLeadsToItsCopyAndItsBlock(t *testing.T) {
	b := visitDepot(t)
	b.click(".copies .cost", "256 turns")
	b.see(".cm-line.lit", "@llvm.memcpy.p0.p0.i64(ptr align 4 %tmpA")
	b.click(".copies .lit .link:not(.line)", "Show the loop")
	b.see(currentStep, "pre-isel-intrinsic-lowering")
	b.see(".block.lit", "store i8")
}

func TestStackFitsEveryWidth(t *testing.T) {
	b := visitDepot(t)
	b.selectObject("params")
	for _, width := range []int64{2560, 1920, 1440, 1024, 800, 360} {
		b.do(chromedp.EmulateViewport(width, 760))
		b.until("innerWidth === %s", width)
		b.until(`all(".top-bar button, .unit-picker, .copies p, .term, .byte-map, .lifetimes").every(
			(element) => element.getBoundingClientRect().right <= innerWidth)`)
	}
}

func TestThresholdDecidesWhichCopiesBecomeLoops(t *testing.T) {
	b := visitDepot(t)
	b.goToStep("nvptx-lower-aggr-copies")
	b.fill(".pass-option input", "161")
	b.enter()
	b.see(".about h3", "nvptx-lower-aggr-copies<threshold=161>")
	b.showTab("stack")
	b.see(".copies li", "256 turns")
	b.seeNo(".copies li", "160 turns")
}
