package browser

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
)

const targetButton = ".target-picker > button"

func (b *tab) inTargetPicker(pick func()) {
	b.Helper()
	b.click(targetButton, "")
	pick()
	b.click(".brand", "")
	b.settle()
}

func (b *tab) pickLevel(level string) {
	b.Helper()
	b.inTargetPicker(func() { b.click(".target-form button", level) })
	b.see(targetButton, level)
}

func TestPickedTargetIsKeptInLinksAndDrafts(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste("define i32 @twice(i32 %n) {\n  %r = add i32 %n, %n\n  ret i32 %r\n}")
	b.see(targetButton, "none")
	b.seeNo("#tab-output, #tab-stack, .step-level", "")

	b.inTargetPicker(func() {
		b.choose("#target-triple", "nvptx64-nvidia-cuda")
		b.choose("#target-cpu", "sm_80")
		b.choose("#target-features", "+ptx80")
	})
	b.pickLevel("-O0")
	b.seeNo("#tab-frame", "")
	b.afterAddressChange(func() { b.showTab("output") })
	isAsPicked := func(b *tab) {
		b.see(targetButton, "sm_80 -O0 +1")
		b.see(".output-file .cell", ".target sm_80")
		b.see(".output-file .cell", ".version 8.0")
	}
	isAsPicked(b)
	isAsPicked(visit(t, b.share()))
	b.press(kb.Escape)

	b.openExample("Where phis go")
	b.see(targetButton, "none")
	b.click(".open > button", "")
	b.click(".draft .menu-item", "@twice")
	isAsPicked(b)

	b.inTargetPicker(func() { b.click(".target-form .reset", "") })
	b.see(targetButton, "none")
	b.seeNo("#tab-output", "")
}

func TestPastedTripleOverrulesAnotherTarget(t *testing.T) {
	b := visitDepot(t)
	b.inTargetPicker(func() { b.choose("#target-cpu", "sm_80") })
	b.paste(testdata(t, "depot.ll") + "\n")
	b.see(targetButton, "sm_80")
	b.paste("target triple = \"x86_64-unknown-linux-gnu\"\ndefine void @f() {\n  ret void\n}")
	b.see(targetButton, "none")
	b.seeNo(".problems .message", "")
}

func TestOutputIsWhatTheCommandLinePrints(t *testing.T) {
	b := visitDepot(t)
	want, err := exec.CommandContext(t.Context(), product.Binary(t), "llc", "testdata/depot.ll", "-o", "-").Output()
	b.check(err)
	b.showTab("output")
	b.see(currentStep, "nvptx-asm-printer")
	b.see(".output-file .t-global", "__local_depot0")
	if drawn, all := evaluate[int](b, `all(".output-file .cell").length`), strings.Count(string(want), "\n"); drawn >= all {
		t.Errorf("%d lines of %d are drawn, though most are out of sight", drawn, all)
	}

	got := b.download(".toolbar button", "Download", "output.ptx")
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("the download differs (-llc +page):\n%s", diff)
	}
	b.click(".toolbar .copy", "")
	b.see(".toolbar .copy", "Copied")
	b.until("await navigator.clipboard.readText() === %s", string(want))

	b.click(".output-file .cell", "%vec at 176")
	b.see(".cm-line.lit", "%vec = alloca")
	b.press("2")
	b.see(".byte-map .lit", "vec")
}

func TestMachineStepsHaveADiffAndAGraph(t *testing.T) {
	b := visitDepot(t)
	if got := b.text(".step-level"); got != "IR\nMACHINE IR\nASSEMBLY" {
		t.Errorf("the levels are %q", got)
	}
	b.goToStep("nvptx-isel")
	b.see(".cell.before .t-opcode", "alloca")
	b.click(".cell.after", "name: vec")
	b.see(".cell.before.lit", "%vec = alloca")
	b.seeNo(".cell .word", "")

	b.goToStep("nvptx-prolog-epilog")
	b.showTab("diff")
	b.see(".cell.after.lit .word", "176")

	b.showTab("graph")
	b.seeInBlock("bb.2", ".cell.lit .t-opcode", "add.u64")
	b.goToStep("nvptx-asm-printer")
	b.seeInBlock("bb.2", ".cell.lit", "%SP, 176;")

	b.showTab("run")
	b.see(".not-run", "Machine code is not run. This is the IR as alloca-hoisting left it")
	b.see(finished+".executions thead", "alloca-hoisting")
	b.seeNo(".run-verdict", "")
}

func TestUnsupportedInstructionKeepsTheEarlierSteps(t *testing.T) {
	b := visitDepot(t)
	b.paste(strings.Replace(testdata(t, "depot.ll"), "  ret void", "  indirectbr ptr %src, [label %end]\nend:\n  ret void", 1))
	b.see(".problems", "nsupported")
	b.see(".problems", "26")
	b.see(".step.failed", "")
	b.seeNo("#tab-output, #tab-frame, .stale", "")
	b.goToStep("nvptx-lower-args")
	b.see(".cell.added", "alloca %S")
}
