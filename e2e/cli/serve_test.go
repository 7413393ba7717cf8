package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/passlens/passlens/e2e/internal/product"
)

func fetch(t *testing.T, address, encoding string) []byte {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Accept-Encoding", encoding)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var body io.Reader = response.Body
	switch encoding {
	case "br":
		body = brotli.NewReader(body)
	case "gzip":
		if body, err = gzip.NewReader(body); err != nil {
			t.Fatalf("%s: %v", address, err)
		}
	}
	content, err := io.ReadAll(body)
	if err != nil || response.StatusCode != http.StatusOK || len(content) == 0 {
		t.Fatalf("%s as %s: %s, %v", address, encoding, response.Status, err)
	}
	return content
}

// assets lists all that the page at an address loads, relative to it.
func assets(t *testing.T, page string) []string {
	t.Helper()
	folder := string(regexp.MustCompile(`assets/\w+/`).Find(fetch(t, page, "identity")))
	return []string{folder + "app.js", folder + "worker.js", folder + "layout.js", folder + "app.css", folder + "icon.svg", folder + "engine.wasm"}
}

func TestServedFilesAreTheSameInEveryEncoding(t *testing.T) {
	page := product.Serve(t)
	for _, name := range assets(t, page) {
		plain := fetch(t, page+name, "identity")
		if !bytes.Equal(plain, fetch(t, page+name, "br")) || !bytes.Equal(plain, fetch(t, page+name, "gzip")) {
			t.Errorf("a compressed copy of %s is stale", name)
		}
	}
}

func TestServeSaysWhatToDoWhenItsPortIsTaken(t *testing.T) {
	taken, err := url.Parse(product.Serve(t))
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(product.Binary(t), "serve", "--addr", taken.Host).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "choose another address with --addr") {
		t.Errorf("got %v: %s", err, output)
	}
}

func TestTheSiteIsWhatIsServedAndWorksFromASubPath(t *testing.T) {
	root := t.TempDir()
	if output, err := exec.Command(product.Binary(t), "site", root+"/course/tools").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	files := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer files.Close()
	exported, served := files.URL+"/course/tools/", product.Serve(t)
	for _, name := range append(assets(t, exported), "", "licenses.txt") {
		if !bytes.Equal(fetch(t, exported+name, "identity"), fetch(t, served+name, "identity")) {
			t.Errorf("/%s differs", name)
		}
	}
	licenses := string(fetch(t, exported+"licenses.txt", "identity"))
	for _, name := range []string{"Apache License", "LLVM Project", "ianlancetaylor/demangle", "The Go Authors", "preact", "@codemirror/view"} {
		if !strings.Contains(licenses, name) {
			t.Errorf("licenses.txt does not name %s", name)
		}
	}
}
