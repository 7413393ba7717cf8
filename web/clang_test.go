package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestClangIsAtOneAddressInEveryRelease(t *testing.T) {
	const name = "clang/22-1/program.gzip"
	for _, engine := range []string{"first", "second"} {
		site := siteWith(t, engine)
		if err := site.AddClang(fstest.MapFS{"NOTICE": {}, "22-1/program.gzip": {Data: []byte("packed")}}); err != nil {
			t.Fatal(err)
		}
		response := get(site, "/"+name, "Accept-Encoding", "gzip, br")
		header := response.Header()
		if response.Body.String() != "packed" || header.Get("Content-Encoding") != "" || !strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("clang is sent as %q with %v", response.Body, header)
		}
		for _, path := range []string{"/clang/", "/clang/22-1/", "/clang/NOTICE", "/22-1/program.gzip"} {
			if code := get(site, path).Code; code != http.StatusNotFound {
				t.Errorf("%s gives %d", path, code)
			}
		}
		folder := t.TempDir()
		if err := site.Export(folder); err != nil {
			t.Fatal(err)
		}
		if content, err := os.ReadFile(filepath.Join(folder, name)); string(content) != "packed" {
			t.Errorf("the export has %q: %v", content, err)
		}
	}
}
