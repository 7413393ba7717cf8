package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
)

// This is what `go install` gives, from a checkout in which make has never run.
func TestWithoutBuiltAssetsTheProgramSaysWhatToRun(t *testing.T) {
	folder, hidden := t.TempDir(), map[string]string{}
	built, _ := filepath.Glob(filepath.Join(product.Root(), "static", "assets", "built", "*"))
	for _, path := range built {
		hidden[path] = ""
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": hidden})
	overlayFile, program := filepath.Join(folder, "overlay.json"), filepath.Join(folder, "passlens")
	if err := os.WriteFile(overlayFile, overlay, 0o644); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-overlay", overlayFile, "-o", program, "../../cmd/passlens").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if output, err := exec.Command(program, "opt").CombinedOutput(); err != nil {
		t.Errorf("opt: %v: %s", err, output)
	}
	for _, args := range [][]string{{"serve", "--addr", "127.0.0.1:0"}, {"site", folder}, {"opt"}} {
		command := exec.Command(program, args...)
		command.Env = append(os.Environ(), "PASSLENS_ENGINE=wasm")
		if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "run `make build`") {
			t.Errorf("%s: %v: %s", args[0], err, output)
		}
	}
}
