package web

import (
	"strings"
	"testing"
)

func TestTheServiceWorkerListsItsRelease(t *testing.T) {
	site := siteWith(t, "engine")
	response := get(site, "/"+workerFile)
	want := `const manifest = {"assets":["app.css","app.js","engine.wasm","icon.svg","licenses.txt"],` +
		`"pages":["licenses.txt","embed.html",""],"release":"` + site.version + `"};`
	if got := response.Body.String(); !strings.HasPrefix(got, want) || response.Header().Get("Cache-Control") != "no-cache" {
		t.Errorf("got %s with %v", got, response.Header())
	}
}
