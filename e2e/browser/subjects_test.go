package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

const currentSubject = ".subjects [aria-current]"

func TestAProgramsCoroutinesAreListed(t *testing.T) {
	path := filepath.Join(product.Root(), "explorer", "testdata", "source", "tasks.cpp")
	b := visitWithClang(t)
	b.openFiles(path)
	b.see(currentSubject, "leaf(int)")
	b.see(".against-clang.agrees", "48 bytes")
	b.see(".provenance", "no x86 cost model")
	b.see(".elision", "called in sum(int), line 29")
	b.seeNo(".frame, .why", "input line")
	command := b.text(".provenance .command code")

	// A line leads to its own coroutine, and a field to its line.
	b.click(".cm-line", "Task first = leaf(n)")
	b.see(currentSubject, "sum(int)")
	b.see(".why .subject", "first")
	b.see(".fields .lit", "first")
	b.click(".subjects button", "leaf(int)")
	b.click(".fields button", "kept")
	b.see(".cm-line.lit", "volatile int kept[4]")

	b.click(".elision .link", "Show the call")
	b.see(currentStep, "coro-elide")
	b.see(".cm-line.lit", "leaf(n)")
	b.click(".subjects button", "main")
	b.showTab("frame")
	b.see(".elision", "Clang's own remark agrees")
	b.click(".elision .link", "Show the frame")
	b.see(".frame-size", "40 bytes")

	b.setPipeline("cgscc(coro-split<no-remat>)")
	b.see(".against-clang.other-pipeline", "This pipeline is not clang's")
	b.see(currentSubject, "sum(int)")

	// A link may name only a variable.
	link, err := exec.CommandContext(t.Context(), product.Binary(t), "link", path, "--select", "first", "--base", evaluate[string](b, "location.origin")).Output()
	b.check(err)
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(strings.TrimSpace(string(link))))
	b.see(currentSubject, "sum(int)")
	b.see(".cm-line.lit", "Task first")

	// The command beside the figure makes a log that has the frames.
	native := exec.CommandContext(t.Context(), "sh", "-c", strings.Replace(command, "clang++-22", `"$0"`, 1), tooltest.Need(t, "clang"))
	native.Dir = t.TempDir()
	b.check(os.CopyFS(native.Dir, os.DirFS(filepath.Dir(path))))
	b.check(native.Run())
	b.openFiles(filepath.Join(native.Dir, "native.log"))
	b.see(".frame-size", "48 bytes")
	b.see(".fields", "kept")
}

func TestAChangeOfAttributesAloneShows(t *testing.T) {
	// Splitting a coroutine that never begins only takes its mark off.
	const ir = "define void @f() presplitcoroutine nounwind {\n  ret void\n}\n"
	b := visit(t, product.Serve(t))
	b.paste(ir)
	b.setPipeline("coro-split")
	b.goToStep("coro-split")
	b.seeNo(".step.idle", "coro-split")
	b.see(".diff .cell .word", "presplitcoroutine")

	for _, flag := range []string{"-print-changed", "-print-before-all -print-after-all", "-print-after-all -print-module-scope"} {
		b.paste("; " + flag + "\n" + logOf(t, "opt", "define void @f() {\n  ret void\n}\n", append(strings.Fields(flag), "-passes=no-op-module,function-attrs")...))
		b.see(currentStep, "PostOrderFunctionAttrsPass")
		b.see(".diff .cell", "norecurse")
	}
}
