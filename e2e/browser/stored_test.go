package browser

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
)

// These files are as releases have written them, and are never changed.
func TestOldDraftsAndWorkspaceFilesStillOpen(t *testing.T) {
	home := product.Serve(t)
	b := launch(t, "http://127.0.0.1:")
	b.do(chromedp.Navigate(home + "embed.html"))
	evaluate[bool](b, `new Promise((resolve) => {
		const request = indexedDB.open("passlens", 1);
		request.onupgradeneeded = () => {
			for (const [name, records] of Object.entries(JSON.parse(%s))) {
				const store = request.result.createObjectStore(name, {keyPath: "id"});
				for (const record of records) store.put(record);
			}
		};
		request.onsuccess = () => resolve((request.result.close(), true));
	})`, testdata(t, "drafts.v1.json"))
	b.do(chromedp.Navigate(home))
	b.see(".cm-line", "größe")
	b.see(".block .cell.removed", "add i32 1, 2")
	b.click(".open > button", "")
	b.see(".draft", "kept.ll")
	b.click(".open > button", "")

	b.openFile("v1.passlens", []byte(testdata(t, "v1.passlens")))
	b.see(".frame-size", "592 bytes")
}
