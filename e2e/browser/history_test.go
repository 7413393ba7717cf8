package browser

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

func (b *tab) seeAtEnd(text string) {
	b.Helper()
	b.until(`(find(".cm-scroller").scrollTop = 1e9, find(".cm-line:last-child", %s))`, text)
}

func TestDraftSurvivesAnImmediateReload(t *testing.T) {
	for name, padding := range map[string]int{"small": 0, "too large for the address bar": 30_000} {
		t.Run(name, func(t *testing.T) {
			b := visit(t, product.Serve(t))
			b.openFile("draft.ll", []byte(testdata(t, "loop.ll")+strings.Repeat("; a line that makes the draft longer, and nothing else\n", padding)))
			b.see(".input-title", "draft.ll")
			b.setPipeline("dce")
			b.typeAtEnd("; typed last")
			b.reload()
			b.seeAtEnd("; typed last")
			b.until(`find("#pipeline").value === "dce"`)
		})
	}
}

func TestOpeningSomethingElseKeepsTheDraft(t *testing.T) {
	home := product.Serve(t)
	b := visit(t, home)
	example := b.text(".input-title")
	exampleLink := b.share()
	if len(exampleLink) > 300 {
		t.Errorf("the link to an unchanged example has %d characters", len(exampleLink))
	}
	b.press(kb.Escape)
	b.paste(testdata(t, "loop.ll") + "; mine")

	b.openExample(example)
	b.typeAtEnd("; an edit of the example")
	b.openFile("other.ll", []byte("; a file"))
	b.see(".input-title", "other.ll")
	b.see(".empty", "Paste LLVM IR")
	evaluate[string](b, "location.href = %s", exampleLink)
	b.see(".input-title", example)

	b.click(".open > button", "")
	b.until(`all(".draft").length === 3`)
	b.click(".draft .menu-item", "@first")
	b.seeAtEnd("; mine")

	// A visit with no link goes on with the draft that was edited last.
	b.typeAtEnd(" again")
	b.do(chromedp.Navigate(home))
	b.seeAtEnd("; mine again")

	b.click(".open > button", "")
	b.click(`.draft button[title="Delete other.ll"]`, "")
	b.click(".draft .danger", "Delete")
	b.until(`all(".draft").length === 2`)
}

func TestBackAndForward(t *testing.T) {
	b := visit(t, product.Serve(t))
	example := b.text(".input-title")
	b.afterAddressChange(func() { b.goToStep("coro-early") })
	b.afterAddressChange(func() { b.openFile("loop.ll", []byte(testdata(t, "loop.ll"))) })
	entries := evaluate[int](b, "history.length")
	b.afterAddressChange(func() { b.typeAtEnd("; typed") })
	if now := evaluate[int](b, "history.length"); now != entries {
		t.Errorf("typing made %d entries in the history", now-entries)
	}

	travel := func(by int, title, step string) {
		t.Helper()
		evaluate[bool](b, "history.go(%s), true", by)
		b.see(".input-title", title)
		b.see(currentStep, step)
		b.settle()
	}
	travel(-1, example, "coro-early")
	travel(-1, example, "coro-split")
	b.see(".frame-size", "bytes")
	travel(2, "loop.ll", "mem2reg")
	b.seeAtEnd("; typed")
}

func TestBrokenLinkShowsNothingElse(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	link := b.share()
	middle := len(link) - 100
	for want, broken := range map[string]string{
		"cut short": link[:middle],
		"damaged":   link[:middle] + "AAAA" + link[middle+4:],
	} {
		evaluate[string](b, "location.href = %s", broken)
		b.see(".dead-end", want)
		b.reload()
		b.see(".dead-end", want)
		b.seeNo(".editor, .result, .steps", "")
		b.until("location.href === %s", broken)
	}
	evaluate[string](b, "location.href = %s", link)
	b.see(".cm-line", "@first")
	b.see(".cell", "@first")
}

func TestLinkForAnotherLLVMSaysSo(t *testing.T) {
	b := visit(t, product.Serve(t)+"#"+strings.TrimSpace(testdata(t, "llvm-21.link")))
	b.see(".alert", "made for LLVM 21.1")
	b.see(".cell", "@old")
}

func TestLinkFromTheCommandLineKeepsItsOptions(t *testing.T) {
	link := exec.CommandContext(t.Context(), product.Binary(t), "link", "-", "--base", product.Serve(t), "--pipeline", "dce", "--ignore-optnone")
	link.Stdin, link.Stderr = strings.NewReader("define void @f() noinline optnone {\n  %dead = add i32 1, 2\n  ret void\n}"), t.Output()
	address, err := link.Output()
	if err != nil {
		t.Fatal(err)
	}
	b := visit(t, strings.TrimSpace(string(address)))
	b.see(".cell.removed", "%dead")
	b.click(".pipeline button", "ignoring optnone")
	b.see(".step.idle", "dce")
}
