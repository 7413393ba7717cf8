package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
)

// logOf returns what one of LLVM's tools prints about its passes.
func logOf(t *testing.T, tool, ir string, flags ...string) string {
	t.Helper()
	return tooltest.Messages(t, tool, ir, append(flags, "-o", os.DevNull)...)
}

func loopLog(t *testing.T) string {
	t.Helper()
	return logOf(t, "opt", testdata(t, "loop.ll"), "-passes=mem2reg,instcombine", "-print-changed", "-print-module-scope")
}

func TestPastedLog(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(loopLog(t))
	b.see(".log-bar", "imported log")
	b.see(".about", "Imported from a real compiler")
	b.seeNo("#pipeline, .target-picker, #tab-run, #tab-frame", "")

	b.click(".step", "second(int)")
	b.see(".unit-picker > button", "second(int)")
	b.see(".cell", "phi")
	b.click(".step-filter label", "")
	b.until(`all(".step-subject").map(textOf).join() === "as first dumped,second(int)"`)

	b.do(chromedp.EmulateViewport(1024, 700))
	b.until(`find(".about-links").getBoundingClientRect().right <= find(".adopt").getBoundingClientRect().left`)
	b.click(".reproduce-link", "")
	b.see(".recipe .command", "passlens explain")
	b.escape()
	b.click(".adopt", "Use this step as the input")
	b.see(".input-title", "after-PromotePass.ll")
	b.see("#pipeline", "")
	b.see("#tab-run", "")
	b.seeNo(".problems .message, .log-bar", "")
}

func TestFrameOfALog(t *testing.T) {
	const pipeline = "coro-early,cgscc(coro-split),coro-cleanup"
	ir := compile(t, "generator.cpp", beforeAnyPass...)
	size := llvmFrameSize(t, ir, pipeline)
	b := visit(t, product.Serve(t))
	b.openFile("whole.log", []byte(logOf(t, "opt", ir, "-passes="+pipeline, "-print-changed")))
	b.see(currentStep, "CoroSplitPass")
	b.see(".fields", "__resume_fn")
	if got := b.frameSize(); got != size {
		t.Errorf("the frame has %s bytes, and opt's %s", got, size)
	}

	// With no dump of the module's types, only the size is known.
	b.openFile("bare.log", []byte(logOf(t, "opt", ir, "-passes="+pipeline, "-print-before=coro-split", "-print-after=coro-split")))
	b.see(".input-title", "bare.log")
	b.settle()
	b.seeNo(".fields", "")
	b.seeNo(".facts", "padding")
	if got := b.frameSize(); got != size {
		t.Errorf("the frame of unknown fields has %s bytes, and opt's %s", got, size)
	}
}

func TestStackOfALog(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(logOf(t, "llc", testdata(t, "depot.ll"), "-O0", "-print-changed"))
	b.see(currentStep, "prolog-epilog")
	b.see(".objects", "Offset")
	b.seeNo(".objects th", "Type")
}

func TestSpillsOfALog(t *testing.T) {
	const ir = `define void @f() {
  %kept = call i32 asm sideeffect "", "=s"()
  call void asm sideeffect "", "~{s40},~{s41}"()
  call void @f()
  ret void
}`
	b := visit(t, product.Serve(t))
	b.paste(logOf(t, "llc", ir, "-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-O0", "-print-before=si-lower-sgpr-spills", "-print-after=si-lower-sgpr-spills"))
	b.see(".lane-map", "of 64 lanes")
	b.seeNo(".frame-section h3", "Pressure")
	b.seeNo(".frame-section h3", "Step through")
	b.seeNo(".spills input, .spills select", "")
}

// holdPieces keeps a file's pieces past its first mebibyte from being read until releasePieces is called.
const holdPieces = `(() => {
	const {slice} = Blob.prototype;
	const {promise, resolve} = Promise.withResolvers();
	window.releasePieces = resolve;
	Blob.prototype.slice = function (from, to) {
		const piece = slice.call(this, from, to);
		return from < 2 ** 20 ? piece : {arrayBuffer: () => promise.then(() => piece.arrayBuffer())};
	};
	return true;
})()`

func TestLargeLog(t *testing.T) {
	const chatter = "warning: a line that is no part of any dump\n"
	log := loopLog(t)
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll") + "; mine")

	evaluate[bool](b, holdPieces)
	b.openFile("large.log", []byte(log+strings.Repeat(chatter, 3<<20/len(chatter))+log))
	b.see(".log-bar progress", "")
	b.see(".log-bar", "1 of 3")
	b.see(".cell", "@first")
	b.seeNo(".editor", "")
	b.click(".log-bar button", "Cancel")
	evaluate[bool](b, "releasePieces(), true")
	b.see(".log-bar", "Cancelled at 1 of 3")
	b.settle()
	b.seeNo(".steps select", "")

	b.click(".log-bar button", "Read the rest")
	b.see(".steps select", "2. ")
	b.settle()
	b.seeNo(".log-bar button", "")
	b.click(".step", "second(int)")
	b.see(".unit-picker > button", "second(int)")
	b.settle()
	link := b.share()
	b.see(".share", "too large for a link")
	b.press(kb.Escape)

	b.click(".open > button", "")
	b.see(".draft", "")
	b.seeNo(".draft", "large.log")
	b.press(kb.Escape)
	b.until(`history.state?.log === "large.log" && history.state.view.unit === "@_Z6secondi"`)
	b.click(".log-file button", "Back to the earlier input")
	b.see(".cm-line", "; mine")
	b.see("#pipeline", "")
	b.until("location.hash")

	evaluate[bool](b, "history.back(), true")
	b.see(".log-bar", "6 steps")
	b.see(".unit-picker > button", "second(int)")
	b.reload()
	b.see(".alert", "large.log is no longer open")
	b.see(".cm-line", "; mine")

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(link))
	b.see(currentStep, "PromotePass")
	b.see(".unit-picker > button", "second(int)")
	b.see(".cell", "phi")
}

func TestOnlyStepsInSightAreDrawn(t *testing.T) {
	var ir strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&ir, "define void @f%d() {\n  %%unused = alloca i32\n  ret void\n}\n", i)
	}
	b := visit(t, product.Serve(t))
	b.openFile("many.log", []byte(logOf(t, "opt", ir.String(), "-passes=mem2reg", "-print-changed")))
	b.see(".log-bar", "1,000 steps")
	b.click(".step[aria-current]", "f0")
	b.press(kb.End)
	b.see(".step[aria-current]", "f999")
	b.see(".unit-picker > button", "f999")
	b.until(`all(".step").length < 100`)

	b.click(".step-filter input", "")
	b.press("f50")
	b.until(`all(".step").length === 11`)
	b.click(".step", "f50")
	b.press(kb.ArrowRight)
	b.see(".unit-picker > button", "f500")
}

func TestLogPastTheLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.log")
	b := visit(t, product.Serve(t))
	b.check(os.WriteFile(path, []byte(loopLog(t)), 0o600))
	b.check(os.Truncate(path, limits.LogBytes+1))
	b.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
	b.see(".alert", "the limit for a log is 256 MiB")
	b.see(".frame-size", "bytes")
}
