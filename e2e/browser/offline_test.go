package browser

import (
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/web"
)

// port is an address on which one program after another listens.
type port struct {
	t       *testing.T
	address string
	server  *httptest.Server
}

func (p *port) serve(handler http.Handler) {
	p.t.Helper()
	p.stop()
	listener, err := net.Listen("tcp", p.address)
	if err != nil {
		p.t.Fatal(err)
	}
	p.address = listener.Addr().String()
	p.server = &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	p.server.Start()
	p.t.Cleanup(p.server.Close)
}

func (p *port) stop() {
	if p.server != nil {
		p.server.Close()
	}
}

// release is a site whose scripts each note its name when they run.
func release(t *testing.T, name string) *web.Site {
	t.Helper()
	built, files := os.DirFS(filepath.Join(product.Root(), "static", "assets", "built")), fstest.MapFS{}
	err := fs.WalkDir(built, ".", func(path string, entry fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if err != nil || entry.IsDir() || extension == ".br" || extension == ".gz" {
			return err
		}
		content, err := fs.ReadFile(built, path)
		if extension == ".js" {
			content = fmt.Appendf(content, ";(self.releases ??= new Set()).add(%q);", name)
		}
		files[path] = &fstest.MapFile{Data: content}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	site, err := web.NewSite(files)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func (b *tab) awaitOfflineCopy() {
	b.Helper()
	b.share()
	b.see(".share-offline", "works offline")
	b.press(kb.Escape)
}

// forgetDownloads leaves the browser only what the service worker has kept.
func (b *tab) forgetDownloads() {
	b.Helper()
	_, err := chromedp.Call(b.ctx, network.ClearBrowserCache, cdp.Empty{})
	b.check(err)
}

func TestReloadWithTheServerStopped(t *testing.T) {
	folder, _ := exportSite(t)
	host := &port{t: t, address: "127.0.0.1:0"}
	host.serve(http.FileServer(http.Dir(filepath.Dir(folder))))
	b := visit(t, host.server.URL+"/week%203/")
	b.openFile("depot.ll", []byte(testdata(t, "depot.ll")))
	b.see(".frame-size", "464 bytes")
	b.typeAtEnd("; mine")
	b.awaitOfflineCopy()

	host.stop()
	b.forgetDownloads()
	b.reload()
	b.seeAtEnd("; mine")
	b.see(".frame-size", "464 bytes")
	b.showTab("graph")
	b.see(".block", "")
	b.share()
	if report := b.download(".download-report", "", "depot.html"); len(report) < 1<<20 {
		t.Errorf("the report has only %d bytes", len(report))
	}
	b.press(kb.Escape)
	b.until(`(await (await fetch("licenses.txt")).text()).includes("Apache")`)
	b.click(".lessons > button", "")
	b.click(".lesson-entry", "")
	b.see(".lesson-body", "")
	b.do(chromedp.Navigate(host.server.URL + "/week%203/index.html#reference/sroa"))
	b.see(".sample .cell", "alloca")
}

func TestAReleaseReplacesAnother(t *testing.T) {
	const runs, kept = `[...self.releases].join() === %s`, `(await caches.keys()).length === %s`
	host := &port{t: t, address: "127.0.0.1:0"}
	host.serve(release(t, "old"))
	b := visit(t, host.server.URL+"/")
	b.typeAtEnd("; mine")
	b.awaitOfflineCopy()
	b.seeNo(".new-release", "ready")
	evaluate[bool](b, `await caches.open("passlens-clang-22"), true`)

	// The new server has none of the old files, and the old tab has not fetched the graph's yet.
	host.serve(release(t, "new"))
	b.forgetDownloads()
	evaluate[bool](b, `await (await navigator.serviceWorker.ready).update(), true`)
	b.see(".new-release", "A new release is ready")
	b.showTab("graph")
	b.see(".block", "")
	b.until(runs+" && "+kept, "old", 3)

	host.stop()
	b.click(".new-release button", "Reload")
	b.until(runs, "new")
	b.seeAtEnd("; mine")
	b.see(".block", "")
	b.until(runs, "new")

	host.serve(release(t, "new"))
	b.reload()
	b.until(kept, 2)
	b.seeNo(".new-release", "ready")

	host.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Another program</p>") }))
	b.do(chromedp.Reload())
	b.see("p", "Another program")
	b.until(`!(await navigator.serviceWorker.getRegistration()) && await caches.has("passlens-clang-22")`)
}
