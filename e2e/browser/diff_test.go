package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

func TestSteppingAndComparing(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	b.setPipeline("mem2reg,verify,dce")
	b.seeNo(".pipeline", "chosen by the input")
	b.see(".step.idle", "verify")

	b.goToStep("mem2reg")
	b.see(".cell.removed", "%slot = alloca")
	b.see(".cell.after .word", "%n")
	b.press(kb.ArrowRight)
	b.see(currentStep, "dce")
	b.see(".cell.removed", "%unused")
	b.seeNo(".cell", "%slot")

	b.click(".step", "input", chromedp.ButtonModifiers(kb.ModifierShift))
	b.see(".cell.removed", "%slot = alloca")
	b.see(".cell.removed", "%unused")

	b.see(".cell + .cell", "")
	b.click(".segmented button", "Unified")
	b.seeNo(".cell + .cell", "")

	b.pickFunction("second(int)")
	b.see(".cell", "!note")
	b.click(".filters > button", "")
	b.click(".check", "Hide metadata")
	b.seeNo(".cell", "!note")
	b.see(".cell", "%new = add")
}

func TestOneSelectionForEveryView(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	b.goToStep("mem2reg")
	b.see(".remarks", "%slot")

	// A line of another function brings that function up.
	b.click(".cm-line", "%old = load")
	b.see(".unit-picker > button", "second(int)")
	b.see(".cell.before.lit", "%old = load")
	b.see(".cell.after.lit", "phi")
	b.see(".why .event", "mem2reg replaced %old")

	b.click(".cell.after [data-ref]", "%done")
	b.see(".cm-line.lit", "%done = icmp")
	b.press(kb.ArrowLeft)
	b.see(currentStep, "input")
	b.see(".cell.lit", "%done = icmp")
	b.press(kb.ArrowUp)
	b.see(".cm-line.lit", "store i32 %new")

	b.click(".why .event-step", "mem2reg")
	b.see(currentStep, "mem2reg")
	b.see(".cell.removed.lit", "store i32 %new")
	b.press(kb.Escape)
	b.seeNo(".lit", "")
}

// longFunction has a dead instruction after every thousandth, and a variable for mem2reg at its top.
func longFunction(lines int) string {
	var ir strings.Builder
	ir.WriteString("define i32 @long(i32 %n) {\n  %slot = alloca i32\n  store i32 %n, ptr %slot\n  %v0 = load i32, ptr %slot\n")
	for i := 1; i <= lines; i++ {
		fmt.Fprintf(&ir, "  %%v%d = add i32 %%v%d, %d\n", i, i-1, i)
		if i%1000 == 0 {
			fmt.Fprintf(&ir, "  %%dead%d = mul i32 %%v%d, 2\n", i, i)
		}
	}
	fmt.Fprintf(&ir, "  ret i32 %%v%d\n}\n", lines)
	return ir.String()
}

func TestPickerDrawsInPartAndReachesEveryFunction(t *testing.T) {
	var ir strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&ir, "define void @f%d() {\n  ret void\n}\n", i)
	}
	b := visit(t, product.Serve(t))
	b.openFile("many.ll", []byte(ir.String()))
	b.see(".unit-picker > button", "f0")
	b.pickFunction("f500")

	b.click(".unit-picker > button", "")
	b.press(kb.ArrowDown)
	b.see(`#units [aria-selected="true"]`, "f501")
	if drawn := evaluate[int](b, `all("#units .menu-item").length`); drawn > 100 {
		t.Errorf("%d functions are drawn", drawn)
	}
	evaluate[int](b, `find("#units").scrollTop = 1e9`)
	b.click("#units .menu-item", "f999")
	b.see(".unit-picker > button", "f999")
}

func TestLongFunctionIsDrawnInPartAndStaysStill(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openFile("long.ll", []byte(longFunction(50_000)))
	b.see(".unit-picker > button", "long")
	b.setPipeline("dce,mem2reg")
	b.goToStep("dce")

	b.press("p")
	b.see(".diff-footer", "of 50")
	evaluate[int](b, `find(".diff-scroller").scrollTop = 1e9`)
	b.see(".cell", "ret i32 %v50000")
	evaluate[float64](b, `find(".diff-scroller").scrollTop = find(".sheet").offsetHeight * 0.51`)
	b.see(".cell", "%v25500 =")
	if drawn := evaluate[int](b, `all(".strip").length`); drawn > 150 {
		t.Errorf("%d lines are drawn", drawn)
	}

	const topOfLine = `Math.round(find(".cell.after", %s).getBoundingClientRect().top)`
	before := evaluate[int](b, topOfLine, "%v25500 =")
	for _, move := range []struct{ key, pass string }{{kb.ArrowRight, "mem2reg"}, {kb.ArrowLeft, "dce"}, {kb.ArrowLeft, "input"}} {
		b.press(move.key)
		b.see(currentStep, move.pass)
		b.settle()
		b.until(topOfLine+" === %s", "%v25500 =", before)
	}

	b.goToStep("dce")
	b.press("n")
	b.see(".cell.removed", "%dead26000")
	b.see(".diff-footer", "place 26 of 50")
}
