package browser

import (
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tour takes a tab through some of what the page can show, and calls at with each scene on screen.
type tour func(b *tab, at look)

type look func(b *tab, scene string)

var tours = map[string]tour{
	"coroutines": tourCoroutines,
	"menus":      tourMenus,
	"scalar":     tourScalarPasses,
	"back ends":  tourBackEnds,
	"trouble":    tourTrouble,
	"phone":      tourPhone,
	"source":     tourSource,
	"compare":    tourCompare,
	"lesson":     tourLesson,
	"guests":     tourGuests,
}

func tourCoroutines(b *tab, at look) {
	at(b, "first visit")
	b.openExample("Why is my frame so big?")
	b.click(".byte-map .role-variable button", "")
	b.see(".why .reason", "")
	at(b, "frame and why")
	b.click(".export > button", "")
	b.see(".export .panel", "SVG")
	at(b, "export")
	b.escape()
	b.showTab("diff")
	b.press("a")
	b.see(".opcode-tip", "")
	at(b, "diff and opcode")
	b.openExample("Why is it still on the heap?")
	b.showTab("frame")
	b.press("Pb")
	at(b, "elision, presented")
}

func tourMenus(b *tab, at look) {
	b.openExample("What is in my kernel's local memory?")
	b.showTab("diff")
	for _, menu := range []string{"examples", "lessons", "open", "language-picker", "pass-list", "ready", "target-picker", "share", "unit-picker", "filters", "keys"} {
		b.click("."+menu+" > button", "")
		b.until(`find(".panel, dialog")?.innerText.length > 40`)
		at(b, menu)
		b.escape()
	}
	b.click("#pipeline", "")
	b.press(kb.End + ",s")
	b.see(".choices", "sroa")
	at(b, "completions")
}

func tourScalarPasses(b *tab, at look) {
	b.openExample("Where phis go")
	b.showTab("graph")
	b.showOverlay("Frontiers")
	b.click(".block .cell", "%n.addr.0 = phi")
	b.see(".explanation", "counts as a store")
	at(b, "graph with frontiers")
	b.showOverlay("Live values")
	at(b, "graph with live values")
	b.showTab("run")
	b.see(finished+".run-verdict", "")
	at(b, "run")
	b.openExample("Undefined behaviour at work")
	b.goToStep("instsimplify")
	b.showTab("run")
	b.see(finished+".run-verdict", "")
	at(b, "run with undefined behaviour")
	b.openExample("Why does nothing happen?")
	at(b, "notice")
}

func tourBackEnds(b *tab, at look) {
	b.openExample("What is in my kernel's local memory?")
	b.click(".byte-map .role-variable button", "")
	at(b, "stack")
	b.click(".stepper button", "Replay")
	at(b, "replay")
	b.showTab("output")
	at(b, "output")
	b.openExample("To memory, with EXEC inverted")
	b.see(".wave", "")
	at(b, "spills to memory")
	b.openExample("SGPRs in lanes")
	b.click(".lane-map button", "")
	at(b, "spills to lanes")
	b.showTab("graph")
	b.press("0")
	at(b, "machine graph")
	b.openExample("Which line needs Float64?")
	b.pickInstruction("OpCapability Float64")
	at(b, "SPIR-V module")
}

func tourTrouble(b *tab, at look) {
	b.typeAtEnd("\nnonsense")
	b.see(".problems .message", "")
	at(b, "error in the input")
	b.searchInput()
	at(b, "search in the editor")
	b.click(".open > button", "")
	b.click(".open .menu-item", "New empty input")
	b.see(".view .empty", "")
	at(b, "empty input")
	b.paste(logOf(b.T, "llc", testdata(b.T, "depot.ll"), "-O0", "-print-changed"))
	at(b, "log")
	b.openExample("A loop into SSA form")
	b.fill("#pipeline", "mem2reg,gvn-sink")
	b.see(".pipeline-problem .message", "")
	at(b, "error in the pipeline")
	evaluate[string](b, `location.hash = "#v1.cut"`)
	b.see(".dead-end", "")
	at(b, "broken link")
}

func tourPhone(b *tab, at look) {
	b.do(chromedp.EmulateViewport(390, 780))
	b.click(".byte-map .role-variable button, .byte-map .role-spill button", "")
	b.see(".why .reason", "")
	at(b, "frame on a phone")
	b.showTab("diff")
	at(b, "diff on a phone")
	b.click(".halves button", "Input")
	at(b, "input on a phone")
}

func tourSource(b *tab, at look) {
	needClang(b.T)
	b.paste("int unused() {}\nint f() { return g(1); }")
	b.see(".language-offer", "")
	at(b, "offer to compile")
	b.click(".language-offer button", "Compile as")
	b.see(".clang-said", "")
	b.click(languageButton, "")
	b.see("#clang-flags", "")
	at(b, "clang's errors and flags")
	b.escape()
	b.click(".examples > button", "")
	b.click(".examples .menu-item", "frame.cpp")
	b.see(".advice", "")
	b.click(".byte-map .role-variable button", "")
	b.see(".why .reason", "")
	at(b, "frame from source")
}

func tourCompare(b *tab, at look) {
	b.click(".reproduce-link", "")
	b.see(".recipe", "")
	at(b, "reproduce")
	b.escape()
	b.click(".compare-button", "")
	b.click(".side-b .examples > button", "")
	b.click(".side-b .examples .menu-item", "Two buffers share a field")
	b.click(".items .row-name", "")
	at(b, "layouts compared")
	b.click("#compare-code", "")
	at(b, "code compared")
	evaluate[string](b, `location.hash = "#reference/gvn"`)
	b.see(".sample .cell", "")
	at(b, "a pass's reference")
	b.click(".reference-bar a", "All")
	b.see("h1", "Passes")
	at(b, "index of passes")
}

func tourLesson(b *tab, at look) {
	evaluate[string](b, `location.hash = "#lesson/frames/under-64-bytes"`)
	b.click(".lesson-check", "")
	b.see(".lesson-verdict", "")
	b.click(".exercise-bar button", "Solution")
	b.see(".solution-text", "")
	at(b, "task in a lesson")
	evaluate[string](b, `location.hash = "#lesson/ssa/a-phi-joins-definitions"`)
	b.see("#lesson-step", "A phi joins definitions")
	at(b, "lesson")
}

func tourGuests(b *tab, at look) {
	site, fragment, _ := strings.Cut(b.share(), "#")
	b.do(chromedp.EmulateViewport(800, 600))
	for _, page := range []string{"embed.html", "embed.html?editable"} {
		b.do(chromedp.Navigate(site + page + "#" + fragment))
		b.see(".way-out", "")
		at(b, page)
	}
	reader := launchOnDisk(b.T)
	reader.openReport(passlens(b.T, testdata(b.T, "depot.ll"), "report", "-o", "-"))
	reader.see(".frame-size", "")
	at(reader, "report")
}
