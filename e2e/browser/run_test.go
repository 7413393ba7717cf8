package browser

import (
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
)

const finished = `.outcome[aria-busy="false"] `

func visitPrograms(t *testing.T) *tab {
	t.Helper()
	b := visit(t, product.Serve(t))
	b.paste(testdata(t, "programs.ll"))
	b.setPipeline("dce")
	b.goToStep("dce")
	b.showTab("run")
	return b
}

func TestRunShowsThatAPassKeepsTheMeaning(t *testing.T) {
	b := visitLoop(t, "mem2reg,simplifycfg")
	b.goToStep("mem2reg")
	b.showTab("run")
	b.see(finished+".run-verdict", "Same behaviour")
	b.see(finished+".output", "111 steps 111 steps")
	b.see(".instructions .change", "−")
	b.see(".budget", "100,000,000 steps")

	b.choose(".callee select", "steps")
	b.see(finished+".ending", "returned 3 returned 3")
	b.fill(".argument input", "97")
	b.see(finished+".ending", "returned 118 returned 118")
	b.goToStep("simplifycfg")
	b.choose(".comparison select", "input")
	b.see(finished+"thead", "Before: input After: simplifycfg")
	visit(t, b.share()).see(finished+".ending", "returned 118 returned 118")
}

func TestRunReportsUndefinedBehaviourAndBadArguments(t *testing.T) {
	b := visitPrograms(t)
	b.choose(".callee select", "divide")
	b.fill(".argument + .argument input", "0")
	b.see(finished+".run-verdict", "Undefined behaviour")
	b.click(".ending .line", "line 4")
	b.see(".cm-line.pointed", "sdiv")

	b.fill(".argument + .argument input", "many")
	b.see(finished+".ending", "Not started")
	b.see(".run-verdict", "No verdict")
}

func TestRunLowersACoroutineFirstAndSaysSo(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.goToStep("coro-split")
	b.showTab("run")
	b.see(finished+".run-verdict", "Same behaviour")
	b.see(".lowered", "both sides first went through cgscc(coro-split")
	b.goToStep("coro-cleanup")
	b.see(".lowered", "the earlier side first went through cgscc(coro-split")
}

func TestRunLaunchesAKernel(t *testing.T) {
	b := visitPrograms(t)
	b.fill(".argument input", "i32[9; 4]")
	b.fill("[name=groupSize] input", "3")
	b.see(finished+".buffer", "[0, 1, 2, 9]")
}

func TestEndlessRunLeavesThePageUsableAndCanBeCancelled(t *testing.T) {
	b := visitPrograms(t)
	b.choose(".callee select", "spin")
	b.see(".under-way", "Cancel")
	b.click(".cm-line", "sdiv")
	b.see(".why .subject", "%quotient")
	b.click(".under-way button", "Cancel")
	b.see(".trial .message", "cancelled")
	b.choose(".callee select", "divide")
	b.see(finished+".ending", "returned 1")
}

func TestMarkupStaysTextInRunAndGraph(t *testing.T) {
	b := visitPrograms(t)
	expect := func(selector string) {
		t.Helper()
		b.see(selector, "<script>")
		if evaluate[bool](b, `"ran" in window || all("#app script, img[src=x]").length > 0`) {
			t.Fatalf("markup was not kept as text in %s", selector)
		}
	}
	b.choose(".callee select", "<script>function")
	b.fill(".argument input", `"<script>"`)
	for _, selector := range []string{".argument", finished + ".output", finished + ".buffer pre"} {
		expect(selector)
	}
	b.showTab("graph")
	expect(".block-name")
	expect(".block .cell")
	b.showOverlay("Live values")
	expect(".block-live")
	b.showOverlay("Dominators")
	expect(".block-note")
	b.click(".block-head", "<script>entry")
	expect(".why .subject")
}
