package web

import (
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func siteWith(t *testing.T, engine string) *Site {
	t.Helper()
	built := fstest.MapFS{"engine.wasm": {Data: []byte(engine)}}
	for _, name := range []string{"app.js", "app.js.br", "app.js.gz", "app.css", "icon.svg", "licenses.txt"} {
		built[name] = &fstest.MapFile{Data: []byte("content of " + name)}
	}
	site, err := NewSite(built)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func get(site *Site, path string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	site.ServeHTTP(response, request)
	return response
}

func TestTypesAndCaching(t *testing.T) {
	site := siteWith(t, "engine")
	const forEver = "public, max-age=31536000, immutable"
	for path, want := range map[string][2]string{
		"":                                 {"text/html; charset=utf-8", "no-cache"},
		"licenses.txt":                     {"text/plain; charset=utf-8", "no-cache"},
		site.assetFolder() + "engine.wasm": {"application/wasm", forEver},
		site.assetFolder() + "app.js":      {"text/javascript; charset=utf-8", forEver},
		site.assetFolder() + "app.css":     {"text/css; charset=utf-8", forEver},
		site.assetFolder() + "icon.svg":    {"image/svg+xml", forEver},
	} {
		header := get(site, "/"+path).Header()
		if got := [2]string{header.Get("Content-Type"), header.Get("Cache-Control")}; got != want {
			t.Errorf("/%s has %q, want %q", path, got, want)
		}
		if policy := header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none';") || strings.Contains(policy, "'unsafe-") {
			t.Errorf("/%s has the policy %q", path, policy)
		}
	}
}

func TestCompressionFollowsAcceptEncoding(t *testing.T) {
	site := siteWith(t, "engine")
	for accepted, want := range map[string][2]string{
		"":                        {"", "app.js"},
		"gzip, deflate, br, zstd": {"br", "app.js.br"},
		"GZip":                    {"gzip", "app.js.gz"},
		"br; q=0.0, gzip;q=0.5":   {"gzip", "app.js.gz"},
		"brotli":                  {"", "app.js"},
	} {
		response := get(site, "/"+site.assetFolder()+"app.js", "Accept-Encoding", accepted)
		got := [2]string{response.Header().Get("Content-Encoding"), strings.TrimPrefix(response.Body.String(), "content of ")}
		if got != want || response.Header().Get("Vary") != "Accept-Encoding" {
			t.Errorf("for %q: got %q, want %q; headers %v", accepted, got, want, response.Header())
		}
	}
}

func TestANewBuildIsNeverMixedWithAnOldOne(t *testing.T) {
	old, rebuilt := siteWith(t, "engine"), siteWith(t, "better engine")
	tag := get(old, "/").Header().Get("ETag")
	if code := get(siteWith(t, "engine"), "/", "If-None-Match", tag).Code; code != http.StatusNotModified {
		t.Errorf("the same build's page: status %d", code)
	}
	if code := get(rebuilt, "/", "If-None-Match", tag).Code; code != http.StatusOK {
		t.Errorf("a new build's page: status %d", code)
	}
	if response := get(rebuilt, "/"+old.assetFolder()+"app.js"); response.Code != http.StatusNotFound || response.Header().Get("Cache-Control") != "" {
		t.Errorf("an old build's script: status %d, headers %v", response.Code, response.Header())
	}
}

func TestOnlyTheSitesFilesAreServed(t *testing.T) {
	site := siteWith(t, "engine")
	for _, path := range []string{"/assets/", "/../site.go", "/<script>"} {
		if response := get(site, path); response.Code != http.StatusNotFound || strings.Contains(response.Body.String(), "<script") {
			t.Errorf("%s: status %d, %q", path, response.Code, response.Body)
		}
	}
	response := httptest.NewRecorder()
	site.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader("input")))
	if response.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: status %d", response.Code)
	}
}

func TestExportStandsAlone(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "course", "passlens")
	if err := siteWith(t, "content of engine.wasm").Export(folder); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(folder, "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(html.UnescapeString(string(page)), `http-equiv="Content-Security-Policy" content="`+contentPolicy) {
		t.Error("the page does not carry its own policy")
	}
	links := regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(string(page), -1)
	if len(links) < 4 {
		t.Errorf("the page links only to %q", links)
	}
	for _, link := range links {
		content, err := os.ReadFile(filepath.Join(folder, link[1]))
		if !filepath.IsLocal(link[1]) || string(content) != "content of "+filepath.Base(link[1]) {
			t.Errorf("%s: %q, %v", link[1], content, err)
		}
	}
}
