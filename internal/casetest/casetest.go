// Package casetest reads test cases that are input files, and compares results with what they expect.
//
// A case's first line is a comment that says what to run. Its result must equal the file beside it
// that ends in .golden, which `go test -update` rewrites. Comments say the point of a case:
//
//	; CHECK: text         a later line of the function has the text
//	; CHECK-NEXT: text    the very next line has it
//	; CHECK-NOT: text     no line has it, from here to the next match
//	; CHECK-IN: @name     the checks that follow are about that function, or about "globals"
//	; CHECK-REMARK: text  a remark's sentence has the text
//	; ERROR: text         the passes fail on this line, with the text in the message; there is no golden
//
// A check is about the function whose define, or in MIR whose name, comes last before it, unless
// CHECK-IN says otherwise. Where MIR needs a # for a comment, "# ;" will do.
package casetest

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/diag"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Case is one .ll or .mir file.
type Case struct {
	Name, Path, Source string
	// Pipeline is the rest of the first line.
	Pipeline string
	// Fails says that the case expects an error.
	Fails bool
}

// Read finds the files under dir whose first line is a comment that begins with lead. A golden file
// with no case fails, and so does any other input file unless the folder isShared with other tests.
func Read(t *testing.T, dir, lead string, isShared bool) []Case {
	t.Helper()
	var cases []Case
	err := filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		extension := filepath.Ext(path)
		stem := strings.TrimSuffix(path, extension)
		if _, noMIR := os.Stat(stem + ".mir"); extension == ".golden" && noMIR != nil {
			_, err = os.Stat(stem + ".ll")
		}
		if err != nil || extension != ".ll" && extension != ".mir" {
			return err
		}
		source, err := os.ReadFile(path)
		header, _, _ := strings.Cut(string(source), "\n")
		if rest, ok := strings.CutPrefix(strings.TrimLeft(header, ";# "), lead); ok {
			cases = append(cases, Case{stem[len(dir)+1:], path, string(source), strings.TrimSpace(rest), strings.Contains(string(source), "; ERROR: ")})
		} else if err == nil && !isShared {
			err = errors.New(path + " does not begin with '; " + lead + "'")
		}
		return err
	})
	if err != nil || len(cases) == 0 && !isShared {
		t.Fatalf("reading the cases in %s: found %d, %v", dir, len(cases), err)
	}
	return cases
}

// ExpectError compares err with the case's ERROR comment.
func (c Case) ExpectError(t *testing.T, err error) {
	t.Helper()
	before, after, _ := strings.Cut(c.Source, "; ERROR: ")
	line := strings.Count(before, "\n") + 1
	message, _, _ := strings.Cut(after, "\n")
	var got *diag.Error
	if !errors.As(err, &got) || got.Line != line || !strings.Contains(got.Message, message) {
		t.Errorf("got %v, want an error on line %d with %q", err, line, message)
	}
}

// CompareGolden compares got with the case's golden file.
func (c Case) CompareGolden(t *testing.T, got string) {
	t.Helper()
	path := strings.TrimSuffix(c.Path, filepath.Ext(c.Path)) + ".golden"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v (go test -update writes it)", err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got, "\n")); diff != "" {
		t.Errorf("the output differs from %s (-want +got):\n%s", path, diff)
	}
}
