package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

// exportSite writes the site under a sub-path of a plain file server, and returns its folder and its URL.
func exportSite(t *testing.T) (folder, address string) {
	t.Helper()
	root := t.TempDir()
	folder = filepath.Join(root, "course", "week 3")
	if output, err := exec.CommandContext(t.Context(), product.Binary(t), "site", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	t.Cleanup(server.Close)
	return folder, server.URL + "/course/week%203/"
}

func TestFirstScreenIsSmallAndLeavesTheLayoutForLater(t *testing.T) {
	const mostBytes = 200_000
	_, address := exportSite(t)
	b := visit(t, address)
	b.mu.Lock()
	requests := slices.Clone(b.requests)
	b.mu.Unlock()
	var size int64
	names := []string{"app.js", "worker.js", "app.css"}
	for _, request := range requests {
		if name := path.Base(request); strings.HasPrefix(name, "chunk-") {
			names = append(names, name)
		}
	}
	for _, name := range names {
		packed, err := os.Stat(filepath.Join(product.Root(), "static", "assets", "built", name+".br"))
		b.check(err)
		size += packed.Size()
	}
	t.Logf("scripts and styles: %d bytes with Brotli", size)
	if size > mostBytes {
		t.Errorf("scripts and styles come to %d bytes with Brotli, and may have %d", size, mostBytes)
	}
	if slices.ContainsFunc(requests, func(request string) bool { return strings.HasSuffix(request, "layout.js") }) {
		t.Error("the layout was fetched before any graph was shown")
	}
	b.showTab("graph")
	b.see(".block", "")
	b.until(`(await (await fetch("licenses.txt")).text()).includes("@dagrejs/dagre")`)
}

func TestSiteWorksFromASubPath(t *testing.T) {
	_, address := exportSite(t)
	b := visit(t, address)
	size := b.frameSize()
	link := b.share()
	if !strings.HasPrefix(link, address+"#") {
		t.Fatalf("the link %s is not under %s", link, address)
	}
	if got := visit(t, link).frameSize(); got != size {
		t.Errorf("the link shows a frame of %s bytes, not %s", got, size)
	}
}

// visitWithFaults opens a site whose engine traps or hangs when a comment in the input says so.
func visitWithFaults(t *testing.T) *tab {
	t.Helper()
	folder, address := exportSite(t)
	workers, _ := filepath.Glob(filepath.Join(folder, "*", "*", "worker.js"))
	if len(workers) != 1 {
		t.Fatalf("the site has these workers: %q", workers)
	}
	worker, err := os.ReadFile(workers[0])
	if err == nil {
		err = os.WriteFile(workers[0], append([]byte(testdata(t, "faults.js")), worker...), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	b := visit(t, address)
	b.paste(testdata(t, "loop.ll"))
	return b
}

func TestPageRecoversFromATrap(t *testing.T) {
	b := visitWithFaults(t)
	b.typeAtEnd("; fault: trap")
	b.see(".toast.crashed", "unreachable")
	b.settle()
	b.seeAtEnd("; fault: trap")

	b.pickFunction("second(int)")
	b.see(".stale .cell", "phi")

	b.typeAtEnd(kb.Backspace)
	b.seeNo(".stale, .toast.crashed", "")
	b.see(".cell", "phi")
}

func TestLongRunCanBeSharedAndCancelled(t *testing.T) {
	b := visitWithFaults(t)
	b.typeAtEnd("; fault: hang")
	b.see(".toast.working", "steps")
	b.share()
	b.press(kb.Escape)
	b.click(".toast.working button", "Cancel")
	b.see(".toast.cancelled", "last good result")
	b.settle()

	// An edit ends a run too.
	b.click(".toast.cancelled button", "Run again")
	b.see(".toast.working", "steps")
	b.typeAtEnd(kb.Backspace)
	b.settle()
	b.seeNo(".stale, .toast", "")
}
