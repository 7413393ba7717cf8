package browser

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

// coefficients is clang's IR for a kernel that keeps 64 pairs of SGPRs through a loop.
func coefficients(t *testing.T) string {
	t.Helper()
	flags := "--target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -x cl -cl-std=CL2.0 -O2 -g -fno-discard-value-names -S -emit-llvm"
	return compile(t, "coefficients.cl", strings.Fields(flags)...)
}

func machineIRBeforeLanes(t *testing.T, ir string) string {
	t.Helper()
	return tooltest.Run(t, "llc", ir, "-mcpu=gfx90a", "-stop-before=si-lower-sgpr-spills", "-o", "-")
}

// laneNames has the name that the map shows for each lane in use.
func (b *tab) laneNames() []string {
	b.Helper()
	return evaluate[[]string](b, `all(".lane-map button").flatMap((run) => Array(Number(run.dataset.lanes)).fill(textOf(run.firstChild)))`)
}

// stepToTheEnd returns all that the stepper says on the way.
func (b *tab) stepToTheEnd() (said string) {
	b.Helper()
	b.see(".stepper-count", "0 of")
	b.see(".stepper-code [aria-current]", "before")
	for step := 1; !strings.Contains(said, "That is all"); step++ {
		b.click(".wave-stepper .forward", "")
		b.see(".stepper-count", fmt.Sprint(step, " of"))
		said += b.text(".stepper-says") + "\n"
	}
	return said
}

func TestLanesOfLLVMsMachineIRAreNamed(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openFile("c.mir", []byte(machineIRBeforeLanes(t, coefficients(t))))
	b.see(".frame-size", "36 lanes")
	b.see(currentStep, "si-lower-sgpr-spills")
	b.see(".fidelity", "Same result as LLVM 22")
	var want []string
	for n := 1; n <= 18; n++ {
		want = append(want, fmt.Sprint("coef", n), fmt.Sprint("coef", n))
	}
	if diff := cmp.Diff(want, b.laneNames()); diff != "" {
		t.Errorf("the lanes (-want +got):\n%s", diff)
	}
	b.until(`find(".spill-budget input").disabled`)

	b.click(".lane-map button", "coef7")
	b.see(".why .subject", "coef7")
	b.see(".why .reason", "SGPRs are needed")
	b.see(".why .reason", "loop depth 1")
	b.see(".cm-line.lit", "%arrayidx7.i")
	b.see(".pressure-line.lit", "SI_SPILL_S32_TO_VGPR")
	if said := b.stepToTheEnd(); !strings.Contains(said, "lane 13 of") {
		t.Errorf("coef7 ends in lane 13, and the stepper says:\n%s", said)
	}
	b.click(".why .reason .line", "input line")
	b.see(".cm-line.pointed .t-opcode", "SI_SPILL_S64_SAVE")
}

func TestOurOwnLanesAreNamed(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openFile("c.ll", []byte(coefficients(t)))
	b.see(".frame-size", "lanes")
	names, isCoefficient := b.laneNames(), regexp.MustCompile(`^coef\d+$`).MatchString
	b.see(".notes", "own allocator")
	var coefficients int
	for _, name := range names {
		if isCoefficient(name) {
			coefficients++
		} else if !slices.Contains([]string{"out", "iters"}, name) {
			t.Errorf("a lane is called %q", name)
		}
	}
	// 128 SGPRs of coefficients cannot fit 102.
	if coefficients < 26 {
		t.Errorf("only %d lanes hold coefficients: %q", coefficients, names)
	}
}

func TestStepperTakesEachPath(t *testing.T) {
	b := visit(t, product.Serve(t))
	evaluate[bool](b, `new MutationObserver(() => {
		if (document.querySelector(".stepper-count")?.textContent === "0 of 0") console.error("the stepper counts before it has steps");
	}).observe(document.body, {subtree: true, childList: true, characterData: true}), true`)
	for _, example := range []struct{ title, value, says string }{
		{"SGPRs in lanes", "", "is written to lane 0"},
		{"A tuple across two VGPRs", ".lane-map .piece.continues button", "is written to lane 31"},
		{"To memory, with EXEC saved", "", "EXEC is put back from"},
		{"To memory, with EXEC inverted", "", "EXEC is inverted back"},
		{"Callee-saved SGPRs", ".lane-map .role-callee-saved button", "is written to lane"},
		{"A long branch", "", "The wave jumps"},
	} {
		b.openExample(example.title)
		b.see(".spills .wave", "EXEC")
		if example.value != "" {
			evaluate[bool](b, `all(%s).at(-1).click(), true`, example.value)
			b.see(".why .reason", "")
		}
		if said := b.stepToTheEnd(); !strings.Contains(said, example.says) || strings.Contains(said, "not as it was") {
			t.Errorf("%s: the stepper says:\n%s", example.title, said)
		}
	}
}

func TestStepperShowsTheLanesThatAreProtected(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("To memory, with EXEC saved")
	b.until(`all(".wave-lanes .protected").length === 32 && all(".exec .active").length === 32`)
	b.click(".stepper-code button", "BUFFER_STORE")
	b.until(`all(".exec .active").length === 2`)
	b.press(kb.ArrowDown + kb.ArrowDown)
	// Of the two lanes that are written, only lane 0 was inactive.
	b.until(`all(".wave-lanes .holds-value").length === 2 && all(".wave-lanes .away").length === 1`)
	b.press(kb.End)
	b.see(".stepper-says", "every protected lane")
	b.seeNo(".wave-lanes .away", "")

	b.choose(".stepper-bar label select", "All lanes")
	b.seeNo(".wave-lanes .protected", "")
	b.click(".exec span", "")
	b.until(`all(".wave-lanes .protected").length === 1`)
}

func TestControlsRedrawTheSpills(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("SGPRs in lanes")
	b.see(".frame-size", "lanes")
	before := len(b.laneNames())
	b.do(chromedp.Focus(".spill-budget input"))
	b.press(strings.Repeat(kb.ArrowRight, 4))
	b.see(".pressure-chart", "usable of 28")
	if after := len(b.laneNames()); after >= before {
		t.Errorf("%d lanes with a budget of 24, and %d with 28", before, after)
	}

	b.press(strings.Repeat(kb.ArrowLeft, 5))
	b.see(".pressure-chart", "usable of 23")

	b.click(".spill-controls button", "Memory")
	b.see(".frame-size", "of scratch")
	b.see(".byte-map .role-emergency", "")
	b.choose(".spill-controls select", "gfx1100")
	b.see(".stepper-code", "SCRATCH_STORE")
	b.until(`all(".exec span").length === 32`)
	b.click(".spill-controls button", "wave64")
	b.until(`all(".exec span").length === 64`)

	other := visit(t, b.share())
	other.see(".stepper-code", "SCRATCH_STORE")
	other.see(".pressure-chart", "usable of 23")

	b.do(chromedp.Focus(".spill-budget input"))
	b.press(kb.End)
	b.see(".frame-size", "No spills")

	for _, width := range []int64{1024, 360} {
		other.do(chromedp.EmulateViewport(width, 760))
		other.until(`innerWidth === %s && all(".spill-controls > *, .wave-lanes > *, .stepper-bar > *, .pressure-chart").every(
			(element) => element.getBoundingClientRect().right <= innerWidth)`, width)
	}
}

func TestControlsOutlastABudgetThatIsTooSmall(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("A tuple across two VGPRs")
	b.do(chromedp.Focus(".spill-budget input"))
	b.press(kb.Home)
	b.see(".spills .no-frame", "budget")
	b.click(".spill-budget button", "")
	b.see(".frame-size", "40 lanes")
}
