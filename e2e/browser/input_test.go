package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/limits"
)

func TestErrorIsUnderlinedAndTheLastResultStays(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "loop.ll"))
	b.typeAtEnd("nonsense")
	b.see(".cm-lintRange-error", "nonsense")
	b.see(".problems .position", "28:1")
	b.see(".stale .toast", "last good result")

	// The engine holds the failed run by now, and the last good one can still be explored.
	b.pickFunction("second(int)")
	b.see(".stale .cell", "phi")

	b.click(".problems .position", "")
	b.press("; ")
	b.seeNo(".stale, .cm-lintRange-error, .problems .message", "")
}

func TestStepsBeforeAFailedPassStay(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(strings.Replace(testdata(t, "markup.ll"), "call ptr @llvm.coro.begin(token %id, ptr %memory)", "freeze ptr %memory", 1))
	b.see(".step.failed", "coro-split")
	b.see(".problems", "llvm.coro.begin")
	b.see(".cm-lintRange-error", "")
	b.see(currentStep, "coro-early")
	b.see(".cell.changed", "@llvm.coro.id")
}

func TestPipelineField(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.setPipeline("function(mem2rag)")
	b.see(".pipeline-underline u", "mem2rag")
	b.see(".toast", "did you mean 'mem2reg'")
	b.click("#pipeline", "")
	b.see(".pipeline-problem", "did you mean")
	b.seeNo(".toast, .pipeline-problem", "simplifycfg")
	b.see(".stale .frame-size", "bytes")

	b.click("#pipeline", "")
	b.command("selectAll")
	for _, typed := range []struct{ keys, choice string }{{"coro-ea", "coro-early"}, {",coro-sp", "coro-split"}, {"<reu", "reuse-storage"}} {
		b.press(typed.keys)
		b.until(`all("#pipeline-choices code").map(textOf).join() === %s`, typed.choice)
		b.enter()
	}
	b.until(`find("#pipeline").value === "coro-early,coro-split<reuse-storage>"`)
	b.seeNo(".step", "coro-cleanup")
	b.seeNo(".stale", "")

	b.click(".ready > button", "")
	b.click(".ready .menu-item", "Chosen by the input")
	b.see(".step", "coro-cleanup")
	b.see(".pipeline", "chosen by the input")
}

func TestNestingAtTheLimit(t *testing.T) {
	nested := func(depth int) string {
		array := strings.Repeat("[1 x ", depth) + "i8" + strings.Repeat("]", depth)
		expression := strings.Repeat("getelementptr (i8, ptr ", depth) + "@g" + strings.Repeat(", i64 1)", depth)
		return "@g = external global i8\ndefine ptr @deep() {\n  %a = alloca " + array + "\n  ret ptr " + expression + "\n}"
	}
	b := visit(t, product.Serve(t))
	b.paste(nested(limits.Nesting - 1))
	b.see(".unit-picker > button", "deep")
	b.see(".cell", "[1 x [1 x")
	b.seeNo(".stale", "")

	b.paste("\n" + nested(100*limits.Nesting))
	b.see(".problems", "256")
	b.seeNo(".toast.crashed", "")
}

func TestFilesThatCannotBeOpened(t *testing.T) {
	b := visit(t, product.Serve(t))
	title := b.text(".input-title")
	for _, file := range []struct{ name, content, want string }{
		{"a.bc", "BC\xc0\xde\x35\x14\x00\x00", "bitcode"},
		{"wide.ll", "\xff\xfe;\x00 \x00", "UTF-16"},
		{"huge.ll", strings.Repeat(";", limits.InputBytes+1), "16 MiB"},
	} {
		b.openFile(file.name, []byte(file.content))
		b.see(".alert", file.name+" was not opened")
		b.see(".alert", file.want)
		b.see(".input-title", title)
		b.see(".frame-size", "bytes")
	}
}

func TestDropAndDownload(t *testing.T) {
	b := visit(t, product.Serve(t))
	path, err := filepath.Abs("testdata/loop.ll")
	b.check(err)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, stage := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: stage, X: 200, Y: 300, Data: data})
		b.check(err)
	}
	b.see(".input-title", "loop.ll")
	b.see(".cell", "@first")

	folder := t.TempDir()
	_, err = chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, EventsEnabled: new(true),
	})
	b.check(err)
	downloads := chromedp.BrowserEvents(b.ctx, browser.DownloadProgress)
	b.click(".open > button", "")
	b.click(".open .menu-item", "Download")
	for progress, err := range downloads {
		b.check(err)
		if progress.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	saved, err := os.ReadFile(filepath.Join(folder, "loop.ll"))
	b.check(err)
	if string(saved) != testdata(t, "loop.ll") {
		t.Errorf("the download is not the file that was dropped:\n%s", saved)
	}
}
