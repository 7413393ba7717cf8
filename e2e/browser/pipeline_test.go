package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

func (b *tab) seePipeline(text string) {
	b.Helper()
	b.until(`find("#pipeline").value === %s`, text)
	b.settle()
}

func (b *tab) seeSteps(passes ...string) {
	b.Helper()
	b.until(`all(".step-name").slice(1).map(textOf).join() === %s`, strings.Join(passes, ","))
}

func gripOf(pass string) string { return `.grip[title^="Move ` + pass + `:"]` }

func TestPipelineIsEditedAsAList(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	b.setPipeline("mem2reg,dce,simplifycfg")
	b.click(".pass-list > button", "")
	b.click(".pass-row label", "dce")
	b.seeSteps("mem2reg", "simplifycfg")
	b.see(".pass-list > button", "1 off")

	x, from := b.centreOf(gripOf("simplifycfg"))
	_, to := b.centreOf(gripOf("mem2reg"))
	b.drag(x, from, x, to)
	b.seePipeline("function(simplifycfg,mem2reg,dce)")
	b.press(kb.ArrowDown + kb.ArrowDown)
	b.seePipeline("function(mem2reg,dce,simplifycfg)")

	b.fill(".catalogue input", "globald")
	b.enter()
	b.seePipeline("function(mem2reg,dce,simplifycfg),globaldce")
	b.click(`[title="Remove mem2reg"]`, "")
	b.seePipeline("function(dce,simplifycfg),globaldce")
	b.seeSteps("simplifycfg", "globaldce")

	// The pass stays off through an edit of the text, and in a link.
	b.press(kb.Escape)
	b.click("#pipeline", "")
	b.press(kb.Home + "sroa,")
	b.click(".brand", "")
	b.seeSteps("sroa", "simplifycfg", "globaldce")
	shared := visit(t, b.share())
	shared.seeSteps("sroa", "simplifycfg", "globaldce")
	shared.click(".pass-list > button", "")
	shared.afterAddressChange(func() { shared.click(".pass-row.off label", "dce") })
	shared.seeSteps("sroa", "dce", "simplifycfg", "globaldce")
	evaluate[bool](shared, "history.back(), true")
	shared.seeSteps("sroa", "simplifycfg", "globaldce")
}

func TestListKeepsAGroupThatRunsInRounds(t *testing.T) {
	const grouped = "coro-early,cgscc(coro-split,coro-annotation-elide)"
	b := visit(t, product.Serve(t))
	b.openExample("A frame inside a frame")
	b.click(".pass-list > button", "")
	b.click(`[title="Remove coro-cleanup"]`, "")
	b.seePipeline(grouped)
	b.until(`all(".step-name").filter((name) => textOf(name) === "coro-split").length > 1`)

	b.click(gripOf("coro-annotation-elide"), "")
	b.press(kb.ArrowDown)
	b.see(".listed .message", "The group is dissolved")
	b.seeSteps("coro-early", "coro-split", "coro-annotation-elide")
	b.click(".listed .message button", "Undo")
	b.seePipeline(grouped)
	b.seeNo(".listed .message", "")
}

func TestOptnoneIsNamedOnTheStepAndCanBeIgnored(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("Why does nothing happen?")
	b.goToStep("mem2reg")
	b.see(".step[aria-current]", "stopped by optnone")
	b.see(".about", "2 functions alone for being marked optnone")
	b.click(".about button", "Ignore optnone")
	b.see(".cell.removed", "alloca")
	b.seeNo(".about, .notices", "optnone")
	b.click(".pipeline button", "ignoring optnone")
	b.see(".step[aria-current]", "stopped by optnone")
}

func TestPassThatOnlyLLVMHasSaysSo(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.setPipeline("loop-vectorize")
	b.see(".toast", "unsupported pass 'loop-vectorize': LLVM has it, and passlens does not.")
	b.click(".pass-list > button", "")
	b.see(".pass-list .panel", "the pipeline has an error")
}
