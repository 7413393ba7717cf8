package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
)

func (b *tab) showOverlay(title string) {
	b.Helper()
	b.click(".overlays button", title)
	b.see(".overlays [aria-pressed=true]", title)
	b.settle()
}

// seeInBlock waits for a part of the block of that name to have the text.
func (b *tab) seeInBlock(name, part, text string) {
	b.Helper()
	b.until(`all(".block").some((block) => textOf(block.querySelector(".block-name")) === %s &&
		[...block.querySelectorAll(%s)].some((part) => textOf(part).includes(%s)))`, name, part, text)
}

// blockCorners gives the top left corner on screen of each block, by its name.
func (b *tab) blockCorners() map[string][2]float64 {
	b.Helper()
	return evaluate[map[string][2]float64](b, `Object.fromEntries(all(".block").map((block) => {
		const {left, top} = block.getBoundingClientRect();
		return [textOf(block.querySelector(".block-name")), [left, top]];
	}))`)
}

const isInSight = `((element) => {
	const [box, view] = [element, find(".graph-surface")].map((each) => each.getBoundingClientRect());
	return box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom;
})`

// visitLoop opens a C loop as clang -O0 gives it, with optnone ignored.
func visitLoop(t *testing.T, pipeline string) *tab {
	t.Helper()
	b := visit(t, product.Serve(t))
	b.paste(compile(t, "collatz.c", strings.Fields("-x c -O0 -fno-discard-value-names -S -emit-llvm")...))
	b.setPipeline(pipeline)
	b.click(".notices button", "Ignore optnone")
	b.seeNo(".notices .message", "")
	b.settle()
	return b
}

func TestPhisOfACLoopAreExplainedOnTheGraph(t *testing.T) {
	b := visitLoop(t, "dce")
	b.click(".ready > button", "")
	b.click(".ready .menu-item", "SSA construction")
	b.goToStep("mem2reg")
	b.showTab("graph")
	b.seeInBlock("if.then", ".cell.removed", "− store i32 %div")
	b.seeInBlock("if.end", ".cell.added", "+ %n.addr.1 = phi")
	b.see(".edge-label", "false")

	b.click(".block .cell", "%n.addr.1 = phi")
	b.click(".graph-legend button", "Show why")
	b.see(".explanation", "%n.addr is set in %if.then and %if.else, whose frontier has %if.end.")
	b.see(".why", "in the dominance frontier of %if.then and %if.else")
	for _, arm := range []string{"if.then", "if.else"} {
		b.seeInBlock(arm, ".block-note", "DF {%if.end}")
		b.seeInBlock(arm, ".block-tag", "stores %n.addr")
		b.seeInBlock(arm, ".cause", "ptr %n.addr")
	}
	b.seeInBlock("if.end", ".block-tag", "phi for %n.addr")
	b.until(`all(".edge.stressed").length === 2 && all(".block-tag").length === 3`)

	// The variable, picked in the input, has both its phis explained, and a link keeps all that.
	b.click(".cm-line", "%n.addr = alloca")
	b.seeInBlock("while.cond", ".block-tag", "phi for %n.addr")
	b.settle()
	shared := visit(t, b.share())
	shared.seeInBlock("if.end", ".cause", "%n.addr.1 = phi")
	shared.see(".explanation", "counts as a store, so it is also set in %if.end, whose frontier has %while.cond")
}

func TestBlocksStayWhereTheyAreWhileStepping(t *testing.T) {
	b := visitLoop(t, "mem2reg,simplifycfg,instcombine")
	b.goToStep("input")
	b.showTab("graph")
	first := b.blockCorners()
	if len(first) != 7 {
		t.Fatalf("the blocks are %v", first)
	}
	for _, pass := range []string{"mem2reg", "simplifycfg", "instcombine"} {
		b.goToStep(pass)
		for name, corner := range b.blockCorners() {
			if corner != first[name] {
				t.Errorf("at %s, %s went from %v to %v", pass, name, first[name], corner)
			}
		}
	}
	b.click(".pack", "")
	b.settle()
	if packed := b.blockCorners(); packed["while.end"] == first["while.end"] {
		t.Errorf("packing left the blocks at %v", packed)
	}
}

func TestGraphMarksChangesAndShowsOverlays(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("Out of the loop")
	b.goToStep("simplifycfg")
	b.showTab("graph")
	b.seeInBlock("do.cond", ".block-status", "− removed")
	b.see(".edge-label.added", "+ false")
	b.see(".edge-label.removed", "− false")

	b.showOverlay("Loops")
	b.seeInBlock("do.body", ".block-note", "header, depth 1")
	b.seeInBlock("entry", ".block-note", "preheader")
	b.showOverlay("Dominators")
	b.seeInBlock("do.end", ".block-note", "idom %do.body")
	b.click(".block-head", "do.body")
	b.seeInBlock("do.end", ".block-tag", "dominated")
	b.showOverlay("Live values")
	// The new picture opens on the selection if that has arrived by then, and the entry is then out of sight.
	b.click(".zoom-fit", "")
	b.click(".block-live [data-ref]", "%width")
	b.see(".why .subject", "%width")
	b.until(`all(".edge.stressed").length === 2`)

	b.click(".graph .cell", "%mul = mul")
	b.see(".cm-line.lit", "%mul = mul")
	b.press(kb.ArrowDown)
	b.see(".graph .cell.lit", "%add = add")
	b.showTab("diff")
	b.see(".diff .cell.lit", "%add = add")
}

func TestGraphPansAndZooms(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openExample("Where phis go")
	b.showTab("graph")
	home := b.blockCorners()
	x, y := home["entry"][0]+30, home["entry"][1]+30
	movedBy := func(right, down float64) {
		t.Helper()
		b.until(`(({left, top}) => Math.hypot(left - %s, top - %s) < 1.5)(find(".block").getBoundingClientRect())`,
			home["entry"][0]+right, home["entry"][1]+down)
	}
	zoomChanges := func(comparison string, act func()) {
		t.Helper()
		before := b.text(".zoom-level")
		act()
		b.until(`parseInt(textOf(find(".zoom-level"))) `+comparison+` parseInt(%s)`, before)
	}
	wheel := func(modifiers int64) {
		b.mouse(input.DispatchMouseEventParams{Type: "mouseWheel", X: x, Y: y, DeltaX: 10, DeltaY: 50, Modifiers: modifiers})
	}

	b.drag(x, y, x+40, y+20)
	movedBy(40, 20)
	b.seeNo(".why .subject", "")
	wheel(0)
	movedBy(30, -30)
	b.press(kb.ArrowLeft, kb.ModifierShift)
	movedBy(110, -30)
	b.touch("touchStart", x, y)
	b.touch("touchMove", x-100, y+30)
	b.touch("touchEnd")
	movedBy(10, 0)

	zoomChanges("<", func() { wheel(int64(kb.ModifierCtrl)) })
	zoomChanges(">", func() { b.press("+") })
	zoomChanges(">", func() {
		b.touch("touchStart", x, y, x+50, y)
		b.touch("touchMove", x, y, x+150, y)
		b.touch("touchEnd")
	})
	b.click(".zoom-fit", "")
	movedBy(0, 0)
	if diff := cmp.Diff(home, b.blockCorners()); diff != "" {
		t.Errorf("fitting did not bring the first view back:\n%s", diff)
	}
}

func TestLargeFunctionShowsTheNeighbourhoodOfTheSelection(t *testing.T) {
	var chain strings.Builder
	chain.WriteString("define void @chain(i1 %c) {\n")
	for i := range 1000 {
		fmt.Fprintf(&chain, "b%d:\n  br i1 %%c, label %%b%d, label %%b%d\n", i, i+1, min(i+2, 1000))
	}
	chain.WriteString("b1000:\n" + strings.Repeat("  fence seq_cst\n", 100) + "  ret void\n}")
	b := visit(t, product.Serve(t))
	b.paste(chain.String())
	b.setPipeline("dce")
	b.showTab("graph")
	b.see(".graph-footer", "851 of 1,001 blocks left out")
	b.seeInBlock("b0", ".cell", "label %b1")

	b.click(".editor", "")
	b.press(kb.End, kb.ModifierCtrl)
	b.click(".cm-line", "ret void")
	b.seeInBlock("b1000", ".cell.lit", "ret void")
	b.seeInBlock("b1000", ".block-fold", "62 lines above")
	b.until(isInSight + `(find(".graph .cell.lit"))`)
	if _, isDrawn := b.blockCorners()["b0"]; isDrawn {
		t.Error("the far end of the function is still drawn")
	}

	// From afar a block has no code, and a click goes up to it.
	b.click(".zoom-fit", "")
	b.seeNo(".graph .cell", "")
	b.click(".far .block-head", "b1000")
	b.seeInBlock("b1000", ".cell", "fence")
}
