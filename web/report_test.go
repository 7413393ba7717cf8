package web

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestAReportHasItsFilesAndNoneOfTheUsersMarkup(t *testing.T) {
	const hostile = `</script><!-- <script id="app.js" type="application/gzip"></script>`
	var shell strings.Builder
	for _, name := range []string{"about.json", "input", "engine.wasm"} {
		shell.WriteString(`<script id="` + name + `" type="application/gzip" data-type="a/b"></script>`)
	}
	built := fstest.MapFS{"report.html": {Data: []byte(shell.String())}, "engine.wasm.gz": {Data: gzipped([]byte("engine"))}}
	report, err := Report(built, "a<b", []byte(hostile))
	if err != nil {
		t.Fatal(err)
	}
	filled, files := regexp.MustCompile(`(<script id="([^"]+)"[^>]*>)([\w+/=]+)`), map[string]string{}
	for _, slot := range filled.FindAllStringSubmatch(string(report), -1) {
		unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(slot[3])))
		if err != nil {
			t.Fatal(err)
		}
		content, _ := io.ReadAll(unpacked)
		files[slot[2]] = string(content)
	}
	want := map[string]string{"about.json": `{"name":"a\u003cb"}`, "input": hostile, "engine.wasm": "engine"}
	if diff := cmp.Diff(want, files); diff != "" {
		t.Error(diff)
	}
	if rest := filled.ReplaceAllString(string(report), "$1"); rest != shell.String() {
		t.Errorf("besides its files, the report has %s", rest)
	}

	delete(built, "engine.wasm.gz")
	if _, err := Report(built, "name", nil); err == nil {
		t.Error("a report was made without its engine")
	}
}
