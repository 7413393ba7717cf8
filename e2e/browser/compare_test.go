package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

const (
	divergence = ".verdict-line"
	currentRow = ".step-pair[aria-current]"
)

func (b *tab) beginComparing() {
	b.Helper()
	b.click(".compare-button", "")
	b.see(divergence, "")
	b.settle()
}

// openOnSide opens a file as "a" or "b".
func (b *tab) openOnSide(side, name, text string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	b.check(os.WriteFile(path, []byte(text), 0o600))
	b.do(chromedp.SetUploadFiles(".side-"+side+" input[type=file]", []string{path}))
	b.see(".side-"+side+" .input-title", name)
	b.settle()
}

func (b *tab) typeOnSide(side, text string) {
	b.Helper()
	b.click(".side-"+side+" .editor", "")
	b.press(kb.End, kb.ModifierCtrl)
	b.press(text)
	b.settle()
}

func (b *tab) seeOnSide(side, text string) {
	b.Helper()
	b.until(`find(%s).shadowRoot.textContent.includes(%s)`, ".side-"+side+" .editor", text)
}

func (b *tab) setPipelineOfB(pipeline string) {
	b.Helper()
	b.click("#pipeline-b", "")
	b.command("selectAll")
	b.press(pipeline)
	b.click(".brand", "")
	b.settle()
}

func TestTwoPipelinesDivergeAndMeetAgain(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste("define i32 @f(i32 %x) {\n  %p = alloca i32\n  store i32 %x, ptr %p\n  %1 = load i32, ptr %p\n  %2 = add i32 %1, 0\n  ret i32 %2\n}\n")
	b.setPipeline("dce,mem2reg,instsimplify,verify")
	b.beginComparing()
	b.see(divergence, "A and B have the same code after every step")

	b.setPipelineOfB("dce,instsimplify,mem2reg,verify")
	b.see(divergence, "diverge at ")
	b.see(divergence, "on they are the same")
	b.setPipelineOfB("dce,adce,instsimplify,verify")
	b.see(divergence, "A and B diverge at mem2reg in A and adce in B, in f.")
	b.see(currentRow, "≠ adce")
	b.see(".plain-diff .cell.added", "%p = alloca i32")
	b.press(kb.ArrowLeft)
	b.see(currentRow, "dce = dce")
	b.see(".plain-diff .hunks", "no difference")

	// With one input for both, an edit is B's too, and the runs still part only at the pass.
	b.click(".side-b .check", "Same input")
	b.typeOnSide("a", "@g = global i32 0")
	b.see(".side-b .aside", "8 lines")
	b.see(divergence, "diverge at mem2reg in A")
	b.click(".side-b .check", "Same input")
	b.typeOnSide("b", "7")
	b.see(divergence, "diverge at the input, in globals")

	// B's text is in the link, in the draft, and after a swap in A.
	link := b.share()
	if second, err := exec.Command(product.Binary(t), "link", "--decode", "--second", link).Output(); !strings.HasSuffix(string(second), "i32 07") {
		t.Errorf("the link's second text is %q: %v", second, err)
	}
	b.do(chromedp.Navigate(link[:strings.Index(link, "#")]))
	b.see(divergence, "diverge at the input, in globals")
	b.until(`find("#pipeline-b").value.includes("adce")`)
	b.click(".swap", "")
	b.seeOnSide("a", "i32 07")
	b.until(`find("#pipeline").value.includes("adce") && find("#pipeline-b").value.includes("mem2reg")`)
	b.click(".swap", "")
	b.seeOnSide("b", "i32 07")

	// It stays while A is explored, and becomes a draft of its own when B is closed.
	b.click(".leave", "")
	b.goToStep("instsimplify")
	b.press("6")
	b.seeOnSide("b", "i32 07")
	b.click(".compare-bar .end", "")
	b.seeNo(".compare-button .tag", "")
	b.until(`await new Promise((resolve) => {
		indexedDB.open("passlens").onsuccess = ({target}) => {
			target.result.transaction("texts").objectStore("texts").getAll().onsuccess = (all) =>
				resolve(all.target.result.some(({text}) => text.endsWith("i32 07")));
		};
	})`)

	other := visit(t, link)
	other.see(divergence, "diverge at the input, in globals")
	other.seeOnSide("b", "i32 07")
}

func TestTwoLayoutsDifferFieldByField(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(compile(t, "big_frame.cpp", beforeAnyPass...))
	b.beginComparing()
	b.see(".frame-size", "Both are 5,440 bytes")
	b.setPipelineOfB("coro-early,coro-split,coro-cleanup")
	b.see(divergence, "diverge at coro-split<reuse-storage> in A and coro-split in B")
	b.see(".frame-size", "B is 512 bytes larger")
	b.see(".items tfoot tr", "saved by sharing")

	b.openOnSide("b", "scoped.ll", compile(t, "big_frame_scoped.cpp", beforeAnyPass...))
	b.see(".frame-size", "B is 4,096 bytes smaller")
	b.see(".items tfoot tr", "total 5,440 1,344 −4,096")
	b.click(".items .row-name", "scratch")
	b.see(".items tr.lit", "−4,096 leaves; in B it is on the stack")
	b.see(".item-reasons p", "B scratch, from line 9, stays on the stack")

	// Another input for A leaves B as it is.
	b.openOnSide("a", "depot.ll", testdata(t, "depot.ll"))
	b.see(".side-b .input-title", "scoped.ll")
	b.click(".side-b .check", "Same input")
	b.see(".frame-size", "Both are 464 bytes")
	b.click(".side-b .target-picker > button", "")
	b.click(".side-b .segmented button", "-O0")
	b.see(".frame-size", "B is 128 bytes larger")
	b.see(divergence, "diverge at ")
	b.press(kb.Escape)

	x, y := b.centreOf(".of-side-a")
	b.drag(x, y, x+200, y)
	b.until(`Math.abs(find(".side-a").offsetWidth - 920) < 4 && Math.abs(find(".side-b").offsetWidth - 520) < 4`)
	b.drag(x+200, y, 1400, y)
	b.until(`Math.abs(find(".side-b").offsetWidth - 0.3 * innerWidth) < 4`)

	for _, width := range []int64{1024, 800, 360} {
		b.do(chromedp.EmulateViewport(width, 760))
		b.until(`innerWidth === %s && all(".side-head > *, .verdict-line, .bars > *, .top-bar button").every(
			(element) => element.getBoundingClientRect().right <= innerWidth)`, width)
	}
}

func TestASideCanBeALog(t *testing.T) {
	b := visit(t, product.Serve(t))
	const before, after = "define void @f() {\n  %unused = add i32 1, 2\n  ret void\n}\n", "define void @f() {\n  ret void\n}\n"
	b.paste(before)
	b.setPipeline("dce")
	b.beginComparing()
	b.openOnSide("b", "opt.log", "; *** IR Dump Before DCEPass on f ***\n"+before+"; *** IR Dump After DCEPass on f ***\n"+after)
	b.see(".step-pair", "dce −1 = DCEPass −1")
	b.see(divergence, "the same code after every step")

	path := filepath.Join(t.TempDir(), "large.log")
	b.check(os.WriteFile(path, []byte(strings.Repeat("; *** IR Dump After DCEPass on f ***\n"+after, 20_000)), 0o600))
	b.do(chromedp.SetUploadFiles(".side-b input[type=file]", []string{path}))
	b.see(".side-b .message", "large.log was not opened")
	b.see(".side-b .input-title", "opt.log")
	b.see(".step-pair", "DCEPass")
}
