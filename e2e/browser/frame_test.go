package browser

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
)

func TestFirstScreenShowsAFrame(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.see(".frame-size", "bytes")
	b.see(currentStep, "coro-split")
	b.see(".fidelity", "Same result as LLVM 22")
	b.see(".pipeline", "chosen by the input")
	b.see(".cm-line", "define")
}

func TestNewUserReadsAFrameAndSharesIt(t *testing.T) {
	b := visit(t, product.Serve(t))

	// What clang prints by default is too late, and the page says which command to use.
	b.paste(compile(t, "generator.cpp", "-std=c++20", "-O2", "-S", "-emit-llvm"))
	b.see(".notices", "split already")
	b.click(".notices .command button", "Copy")
	b.see(".notices .command button", "Copied")
	command := strings.Fields(evaluate[string](b, "await navigator.clipboard.readText()"))
	ir := compile(t, "generator.cpp", command[1:len(command)-1]...)
	b.paste(ir)
	b.seeNo(".notices .message", "")

	b.goToStep("input")
	b.see(".diff .cell", "define")
	b.press(kb.ArrowRight + kb.ArrowRight)
	b.see(currentStep, "coro-split")
	pipeline := evaluate[string](b, `find("#pipeline").value`)
	if got, want := b.frameSize(), llvmFrameSize(t, ir, pipeline); got != want {
		t.Errorf("the frame is %s bytes, and opt makes it %s", got, want)
	}

	b.click(".byte-map button", "window")
	b.see(".why .subject", "window")
	b.until(`((line) => {
		const [inner, outer] = [line, find(".editor")].map((element) => element.getBoundingClientRect());
		return inner.top >= outer.top && inner.bottom <= outer.bottom;
	})(find(".cm-line.lit", %s))`, "%window = alloca")

	link := b.share()
	b.see(".share .message", "2,000 characters")
	b.see(".share-way", "Workspace file")
	b.press(kb.Escape)

	other := visit(t, link)
	other.see(".cm-line.lit", "%window = alloca")
	screen := func(b *tab) []string {
		return []string{
			evaluate[string](b, `find("#pipeline").value`),
			b.text(currentStep), b.text(".steps"), b.text(".result"), b.text(".why"), b.text(".lit"), b.text(".input .aside"),
		}
	}
	if diff := cmp.Diff(screen(b), screen(other)); diff != "" {
		t.Errorf("the link shows another screen (-sender +receiver):\n%s", diff)
	}
}

func TestAdviceSavesWhatItSays(t *testing.T) {
	big, scoped := compile(t, "big_frame.cpp", beforeAnyPass...), compile(t, "big_frame_scoped.cpp", beforeAnyPass...)
	b := visit(t, product.Serve(t))
	b.paste(big)
	b.see(".frame-size", "5,440 bytes")
	b.see(".facts", "align 64")
	for _, phrase := range []string{"scratch", "line 11", "S1", "escapes to fill", "saves 4,096 bytes"} {
		b.see(".advice:first-child", phrase)
	}
	b.see(".fields tr", "1,024 a shared")
	b.see(".fields tr", "512 b shared")
	saving := evaluate[int](b, `+textOf(find(".advice .saving")).replace(/\D/g, "")`)

	// The link counts lines of the C++, and shows the IR that was made from that line.
	b.click(".advice .line", "line 11")
	b.see(".cm-line.pointed", "@_Z3sumPKci")

	b.paste(scoped)
	want := llvmFrameSize(t, scoped, evaluate[string](b, `find("#pipeline").value`))
	if got := b.frameSize(); got != want || strconv.Itoa(5440-saving) != want {
		t.Errorf("with the braces the frame is %s bytes and opt's is %s, after a promised saving of %d", got, want, saving)
	}
	b.see(".delta", "4,096 fewer than before")
	b.see(".item-changes", "removed scratch")
	b.see(".outside tr", "scratch")
}

func TestFrameLeadsToTheCodeAndStaysAvailable(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste(compile(t, "generator.cpp", beforeAnyPass...))
	size := b.frameSize()

	b.click(".fields th.live button", "S1")
	b.see(".cm-line.lit", "@llvm.coro.suspend")
	b.see(".states tr.lit", "S1")

	b.click(".states tr.lit .entry", "")
	b.see(".unit-picker > button", "resume")
	b.see(".diff .cell.lit", ":")

	b.goToStep("coro-cleanup")
	b.click("#tab-frame", "")
	b.see(".origin", "laid out by coro-split")
	if got := b.frameSize(); got != size {
		t.Errorf("the resume function's frame is %s bytes, and the coroutine's %s", got, size)
	}

	b.click(".fields tr.padding", "")
	b.see(".why .reason", "align")
}

func TestEveryExampleRuns(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.click(".examples > button", "")
	b.see(".examples .menu-item", "")
	titles := strings.Split(b.text(".examples .menu-item > :first-child"), "\n")
	b.press(kb.Escape)
	var shown string
	for _, title := range titles {
		b.openExample(title)
		b.see(".frame-size, .diff .cell, .elision, .module", "")
		for tab, view := range map[string]string{"frame": ".frame", "stack": ".frame", "spills": ".spills", "module": ".module"} {
			if b.text("#tab-"+tab) != "" {
				b.showTab(tab)
				b.see(view, "")
				shown += b.text(view)
			}
		}
		if trouble := b.text(".message.error, .toast.crashed"); trouble != "" {
			t.Errorf("%s: %s", title, trouble)
		}
	}
	for _, want := range []string{"Live across", "State machine", "caller's buffer", "async context", "Elided", "On the heap", "__local_depot0", "Lanes", "Float64"} {
		if !strings.Contains(shown, want) {
			t.Errorf("no example's picture shows %q", want)
		}
	}
}

func TestBlockedElisionLeadsToItsCause(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("Why is it still on the heap?")
	b.press("2")
	b.see(".elision", "On the heap")
	b.click(".elision .blocker", "")
	b.see(".diff .cell.lit", "@keep")
	b.see(".cm-line.lit", "@keep")

	// The example's pipeline is no choice of the user's, so other text chooses its own.
	b.paste(testdata(t, "loop.ll"))
	b.see(".pipeline", "chosen by the input")
	b.see(".step", "mem2reg")
}

func TestCaveatIsShownOnItsStep(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("Computed again, not kept")
	b.see(".outside tr", "recomputed")
	b.setPipeline("coro-early,coro-split<no-remat>")
	b.see(".caveat", "LLVM")
	b.see(".delta", "more than before")
	b.see(".fields .tag", "new")
}

func TestMarkupStaysText(t *testing.T) {
	b := visit(t, product.Serve(t))
	expect := func(selector string) {
		t.Helper()
		b.see(selector, "<script>")
		if evaluate[bool](b, `"ran" in window || all("#app script, .cm-editor script, img[src=x]").length > 0`) {
			t.Fatalf("markup was not kept as text in %s", selector)
		}
	}
	b.paste(testdata(t, "markup.ll"))
	for _, selector := range []string{".cm-line", ".input-title", ".unit-picker", ".byte-map", ".fields"} {
		expect(selector)
	}
	b.click(".byte-map button", "<script>field")
	expect(".why .reason")
	expect(".why .event")
	b.click(".unit-picker > button", "")
	expect("#units")
	b.press(kb.Escape)
	b.click(".open > button", "")
	expect(".draft")
	b.press(kb.Escape)
	b.click("#tab-diff", "")
	expect(".diff .cell")
	for _, unit := range []string{"lobals", "etadata"} {
		b.pickFunction(unit)
		expect(".diff .cell")
	}

	b.setPipeline("dce<script>")
	b.see(".toast", "script")
	b.setPipeline("dce")
	b.paste("define void @f() {\n  ret void\n  br label %\"<script>\"\n}")
	expect(".problems")
	b.openFile("<script>.ll", []byte{0xff, 0xfe, 0})
	expect(".alert")
}
