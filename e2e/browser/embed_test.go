package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

// inFrame waits for an expression to be true in the tab's only iframe.
func (b *tab) inFrame(expression string, arguments ...any) {
	b.Helper()
	holds := func() bool {
		tree, err := chromedp.Call(b.ctx, page.GetFrameTree, cdp.Empty{})
		if b.check(err); len(tree.FrameTree.ChildFrames) != 1 {
			return false
		}
		world, err := chromedp.Call(b.ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: tree.FrameTree.ChildFrames[0].Frame.ID})
		if err != nil {
			return false
		}
		reply, err := chromedp.Call(b.ctx, runtime.Evaluate, runtime.EvaluateParams{
			Expression: script("!!("+expression+")", arguments...), ContextID: world.ExecutionContextID, AwaitPromise: new(true),
		})
		return err == nil && string(reply.Result.Value) == "true"
	}
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never true in the frame: %s with %q", expression, arguments)
		}
	}
}

// serveArticle serves a page of another origin, with whatever HTML its query has below the first screen.
func serveArticle(t *testing.T) (with func(html string) string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><input autofocus><p style="height: 1000px"></p>%s<p style="height: 1000px">`,
			r.URL.Query().Get("html"))
	}))
	t.Cleanup(server.Close)
	return func(html string) string { return server.URL + "/?html=" + url.QueryEscape(html) }
}

func TestEmbedInAnotherOrigin(t *testing.T) {
	home, article := product.Serve(t), serveArticle(t)
	b := launch(t, "http://127.0.0.1:")
	b.do(chromedp.Navigate(home))
	b.settle()
	size := b.frameSize()
	b.click(".byte-map .role-variable button, .byte-map .role-spill button", "")
	b.see(".why .reason", "")
	b.share()
	snippet := func() string {
		b.click(".share .copy", "Copy HTML")
		b.see(".share .copy", "Copied")
		return evaluate[string](b, "await navigator.clipboard.readText()")
	}
	readOnly := snippet()
	b.click(".embed-editable", "")
	editable := snippet()
	typeInFrame := func(text string) {
		t.Helper()
		evaluate[bool](b, `find("iframe").scrollIntoView(), true`)
		b.do(chromedp.MouseClickXY(200, 300))
		b.press(kb.End, kb.ModifierCtrl)
		b.press(text)
	}

	b.do(chromedp.Navigate(article(editable)))
	entries := evaluate[int](b, "history.length")
	b.inFrame(`find(".frame-size", %s) && find(".cm-line.lit") && find(".why .reason") && find("#pipeline")`, size)
	b.inFrame(`(find(".step", "coro-early").click(), find(%s, "coro-early") && find('main[aria-busy="false"]'))`, currentStep)
	b.until(`scrollY === 0 && document.activeElement.matches("input")`)
	b.inFrame(`document.body.dataset.link = find(".way-out").href`)
	typeInFrame("; typed")
	b.inFrame(`find(".cm-line", "; typed") && find(".way-out").href.length > document.body.dataset.link.length + 300`)
	b.inFrame(`find(".way-out").href.startsWith(%s)`, home+"#v")
	b.inFrame(`(find(".reset").click(), true)`)
	b.inFrame(`find(".way-out").href.length < document.body.dataset.link.length + 300 && !find(".cm-line", "; typed")`)
	b.until("history.length === %s", entries)

	b.do(chromedp.Navigate(home))
	b.click(".open > button", "")
	b.see(".drafts", "None yet")

	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
			Object.defineProperty(window, name, {get() { throw new DOMException("blocked", "SecurityError") }})`})
	b.check(err)
	b.do(chromedp.Navigate(article(readOnly)))
	b.inFrame(`find(".frame-size", %s) && find(".job", "coro-split") && !find("#pipeline")`, size)
	typeInFrame("; typed")
	b.inFrame(`find(".cm-focused") && !find(".cm-line", "; typed")`)

	b.do(chromedp.Navigate(article(strings.Replace(readOnly, `" title`, `cut" title`, 1))))
	b.inFrame(`find(".dead-end", "damaged")`)
}
