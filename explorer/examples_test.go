package explorer_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

var update = flag.Bool("update", false, "pin the revisions of examples that are new")

// Links name an example's revision in place of holding its text, so that text must never change.
func TestEveryRevisionIsPinned(t *testing.T) {
	const pinFile = "testdata/examples.sha256"
	pins := map[string]string{}
	for line := range strings.Lines(string(readFile(t, pinFile))) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		pins[name] = sum
	}
	paths, _ := filepath.Glob("examples/*.ll")
	for _, path := range paths {
		name, sum := filepath.Base(path), fmt.Sprintf("%x", sha256.Sum256(readFile(t, path)))
		switch pin := pins[name]; {
		case pin == "" && *update:
			if err := os.WriteFile(pinFile, fmt.Appendf(readFile(t, pinFile), "%s  %s\n", sum, name), 0o644); err != nil {
				t.Fatal(err)
			}
		case pin == "":
			t.Errorf("%s is new: run `go test ./explorer -run Pinned -update`", name)
		case pin != sum:
			t.Errorf("%s has changed: put it back, and give the new text the next revision", name)
		}
		delete(pins, name)
	}
	for name := range pins {
		t.Errorf("%s is gone, and links may name it", name)
	}
}

func TestTheMenuIsCompleteAndCurrent(t *testing.T) {
	var names []string
	for _, example := range explorer.Examples() {
		_, err := explorer.ExampleSource(explorer.ExampleRef{Name: example.Name, Revision: example.Revision + 1})
		if err == nil || example.Group == "" || example.Title == "" || example.Summary == "" || slices.Contains(names, example.Name) {
			t.Errorf("%+v is out of date, incomplete or there twice", example)
		}
		names = append(names, example.Name)
	}
}

func TestEveryExampleShowsSomething(t *testing.T) {
	forEachExample(t, func(t *testing.T, _ []byte, run *explorer.Run) {
		tells := func(step explorer.Step) bool { return step.Changes != nil || step.Remarks > 0 }
		if !slices.ContainsFunc(run.Trace.Modules[0].Steps, tells) {
			t.Errorf("%s does nothing to it", run.Trace.Pipeline)
		}
	})
}
