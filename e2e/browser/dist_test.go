package browser

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
)

func TestTheArchivesOfAReleaseDoTheMainJob(t *testing.T) {
	archives, unpacked, here := t.TempDir(), t.TempDir(), runtime.GOOS+"-"+runtime.GOARCH
	run := func(folder string, words ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", words, err, output)
		}
		return string(output)
	}
	run(product.Root(), "go", "run", "./internal/dist", "v9", archives, runtime.GOOS+"/"+runtime.GOARCH, "windows/amd64")
	if checked := run(archives, "shasum", "-c", "SHA256SUMS"); strings.Count(checked, ": OK") != 3 {
		t.Errorf("the checksums give:\n%s", checked)
	}
	for _, kind := range []string{here, "site"} {
		run(unpacked, "tar", "-xzf", filepath.Join(archives, "passlens-v9-"+kind+".tar.gz"))
	}
	program := filepath.Join(unpacked, "passlens-v9-"+here, "passlens")
	if version := run(unpacked, program, "--version"); !strings.Contains(version, "v9") {
		t.Errorf("the version is %q", version)
	}

	site := httptest.NewServer(http.FileServer(http.Dir(unpacked)))
	t.Cleanup(site.Close)
	ir := compile(t, "big_frame.cpp", beforeAnyPass...)
	for _, address := range []string{product.ServeWith(t, program), site.URL + "/passlens-v9-site/"} {
		b := visit(t, address)
		b.openFile("big_frame.ll", []byte(ir))
		b.see(".frame-size", "5,440 bytes")
	}

	windows, err := zip.OpenReader(filepath.Join(archives, "passlens-v9-windows-amd64.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer windows.Close()
	for _, name := range []string{"passlens.exe", "README.md", "LICENSE", "licenses.txt", "docs/explorer.md"} {
		if _, err := fs.Stat(windows, "passlens-v9-windows-amd64/"+name); err != nil {
			t.Error(err)
		}
	}
}
