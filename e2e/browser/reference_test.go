package browser

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
)

func TestEveryPassHasAPageOnAStaticSiteOffline(t *testing.T) {
	folder, _ := exportSite(t)
	host := &port{t: t, address: "127.0.0.1:0"}
	host.serve(http.FileServer(http.Dir(filepath.Dir(folder))))
	b := visit(t, host.server.URL+"/week%203/")
	b.typeAtEnd("; mine")
	b.awaitOfflineCopy()
	host.stop()
	b.forgetDownloads()
	b.goToStep("coro-split")
	b.do(chromedp.Navigate(evaluate[string](b, `find(".reference-link[target=_blank]").href`)))
	b.see("h1", "coro-split")
	b.see(".option-table", "reuse-storage")
	b.see(".remark-table dt", "coro-split.")

	b.click(".reference-bar a", "All passes")
	for _, pass := range explorer.NewEngine().Describe().Passes {
		b.until(`all("a").some((link) => link.hash === %s && (link.click(), true))`, "#reference/"+pass.Name)
		b.until(`textOf(find("h1 code")) === %s && find(".sample .cell")`, pass.Name)
		b.see(".lead", pass.Purpose)
	}
	b.do(chromedp.Navigate(evaluate[string](b, `new URL("#reference/no-such", location).href`)))
	b.see("[role=alert]", "passlens has no pass no-such")
	b.click(".pass-table a", "gvn")
	b.see(".sample .cell.added", "%value.pre = load")
	b.see(".points li", "Moves a load only to the merge")

	b.click(".sample a", "Open in the explorer")
	b.see(currentStep, "gvn")
	b.see(".cell.added", "%value.pre = load")
	// The user's draft is still the one that a visit opens.
	b.do(chromedp.Navigate(evaluate[string](b, "location.origin + location.pathname")))
	b.settle()
	b.seeAtEnd("; mine")
}

func (b *tab) seeOnHover(selector, opcode, sentence string) {
	b.Helper()
	b.see(selector, opcode)
	at := evaluate[[2]float64](b, `((piece) => {
		piece.scrollIntoView({block: "center"});
		const {x, y, width, height} = piece.getBoundingClientRect();
		return [x + width / 2, y + height / 2];
	})(find(%s, %s))`, selector, opcode)
	b.mouse(input.DispatchMouseEventParams{Type: "mouseMoved", X: at[0], Y: at[1]})
	b.see(".opcode-tip", sentence)
	b.mouse(input.DispatchMouseEventParams{Type: "mouseMoved", X: 1, Y: 1})
	b.seeNo(".opcode-tip", "")
}

func TestAnOpcodeHasASentence(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.paste("target triple = \"nvptx64-nvidia-cuda\"\ndefine i32 @f(i32 %x) {\n  %y = xor i32 %x, 5\n  ret i32 %y\n}")
	b.seeOnHover(".cm-line .t-opcode", "xor", "xor Sets the bits in which two integers differ")
	b.click(".cm-line", "ret i32")
	b.press(kb.F1)
	b.see(".opcode-tip", "ret Returns to the caller")
	b.press(kb.Escape)
	b.seeNo(".opcode-tip", "")

	b.goToStep("input")
	b.showTab("graph")
	b.seeOnHover(".graph-body .t-opcode", "xor", "Sets the bits")
	b.goToStep("nvptx-isel")
	b.showTab("diff")
	b.seeOnHover(".cell.after .t-opcode", "ld.param", "ld.param.b32 Reads a parameter")
	b.showTab("output")
	b.seeOnHover(".cell .t-opcode", "st", "st.param.b32 Writes an argument")
	b.click(".cell", "xor.b32")
	b.see(".cell.lit", "xor.b32")
	b.press("a")
	b.see(".opcode-tip", "xor.b32 Sets the bits in which the operands differ")

	for triple, told := range map[string][2]string{
		"amdgcn-amd-amdhsa":       {"v_xor_b32", "Sets the bits in which two 32-bit values differ, in each active lane"},
		"spirv64-unknown-unknown": {"OpBitwiseXor", "Sets the bits in which two integers differ"},
	} {
		b.paste("target triple = \"" + triple + "\"\ndefine i32 @f(i32 %x) {\n  %y = xor i32 %x, 5\n  ret i32 %y\n}")
		b.showTab("output")
		b.seeOnHover(".cell .t-opcode", told[0], told[1])
	}
}
