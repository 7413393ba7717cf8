// Package layers checks which folders of the repository import which.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
)

const module = "github.com/passlens/passlens/"

// rows are the top folders. Each may import only those on later rows.
var rows = [][]string{{"cmd", "e2e"}, {"web"}, {"wasm"}, {"explorer"}, {"targets"}, {"passes"}, {"mir"}, {"ir"}, {"static", "internal"}}

// pageAndNetwork is what no part of the compiler or of the engine may import.
var pageAndNetwork = []string{"html", "net", "syscall/js", "github.com/a-h/templ", module + "static", module + "web"}

func rowOf(name string) int {
	top, _, _ := strings.Cut(name, "/")
	return slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, top) })
}

func isUnder(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") })
}

// importsByFile reads the files themselves, whatever their build tags. Tests may import anything.
func importsByFile(t *testing.T) map[string][]string {
	t.Helper()
	root, imports := os.DirFS(product.Root()), map[string][]string{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "bin", "node_modules", "testdata"}, entry.Name()):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(product.Root(), name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports[name] = nil
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports[name] = append(imports[name], imported)
		}
		return nil
	})
	if err != nil || imports["explorer/engine.go"] == nil {
		t.Fatalf("the sources were not read: %v", err)
	}
	return imports
}

func TestFoldersImportOnlyDownwards(t *testing.T) {
	for file, imports := range importsByFile(t) {
		if rowOf(file) < 0 {
			t.Errorf("%s is in a folder that has no row", file)
		}
		parts := strings.Split(file, "/")
		own := []string{parts[0]}
		if parts[0] == "targets" && len(parts) > 2 { // Targets do not import each other.
			own = []string{"targets/" + parts[1], "targets/internal"}
		}
		for _, imported := range imports {
			if name, ours := strings.CutPrefix(imported, module); ours && name != parts[0] && !isUnder(name, own...) && rowOf(name) <= rowOf(file) {
				t.Errorf("%s imports %s, which is not on a row below it", file, name)
			}
		}
	}
}

func TestTheCompilerKnowsNoPageAndNoNetwork(t *testing.T) {
	for file, imports := range importsByFile(t) {
		for _, imported := range imports {
			if isUnder(file, "explorer", "targets", "passes", "mir", "ir") && isUnder(imported, pageAndNetwork...) {
				t.Errorf("%s imports %s", file, imported)
			}
		}
	}
}

func TestTheEngineLinksNoPageAndNoNetwork(t *testing.T) {
	list := exec.Command("go", "list", "-deps", module+"wasm/engine")
	list.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	output, err := list.Output()
	linked := strings.Fields(string(output))
	if err != nil || !slices.Contains(linked, module+"explorer") {
		t.Fatalf("go list: %q, %v", output, err)
	}
	for _, name := range linked {
		if isUnder(name, pageAndNetwork...) || name == "testing" {
			t.Errorf("the engine links %s", name)
		}
	}
}
