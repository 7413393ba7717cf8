// Package passtest runs passes on the .ll files of a folder, and compares with golden files.
//
// A case begins with a line "; passes: a,b<option;n=1>". Its output and remarks must equal the
// file beside it that ends in .golden, which `go test -update` rewrites. Comments say the point of a case:
//
//	; CHECK: text         a later line of the function has the text
//	; CHECK-NEXT: text    the very next line has it
//	; CHECK-NOT: text     no line has it, from here to the next match
//	; CHECK-IN: @name     the checks that follow are about that function, or about "globals"
//	; CHECK-REMARK: text  a remark's sentence has the text
//	; ERROR: text         the passes fail on this line, with the text in the message; there is no golden
//
// A check is about the function whose define comes last before it, unless CHECK-IN says otherwise.
package passtest

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Case is one .ll file.
type Case struct {
	Name, Path, Source string
	// Pipeline is the text of the header.
	Pipeline string
	// Fails says that the case expects an error.
	Fails bool
}

// Cases reads the cases of a folder and of the folders in it.
func Cases(t *testing.T, dir string) []Case {
	t.Helper()
	var cases []Case
	err := filepath.WalkDir(dir, func(path string, _ os.DirEntry, err error) error {
		if stem, ok := strings.CutSuffix(path, ".golden"); ok {
			_, err = os.Stat(stem + ".ll")
		}
		if err != nil || filepath.Ext(path) != ".ll" {
			return err
		}
		source, err := os.ReadFile(path)
		header, _, _ := strings.Cut(string(source), "\n")
		if pipeline, ok := strings.CutPrefix(header, "; passes: "); ok {
			name := strings.TrimSuffix(path[len(dir)+1:], ".ll")
			cases = append(cases, Case{name, path, string(source), pipeline, strings.Contains(string(source), "; ERROR: ")})
		} else if err == nil {
			err = errors.New(path + " does not begin with '; passes: '")
		}
		return err
	})
	if err != nil || len(cases) == 0 {
		t.Fatalf("reading the cases in %s: found %d, %v", dir, len(cases), err)
	}
	return cases
}

// Golden makes each case of a folder a subtest.
func Golden(t *testing.T, dir string, known []*passes.Pass) {
	for _, c := range Cases(t, dir) {
		t.Run(c.Name, func(t *testing.T) {
			m, report := Read(t, c.Source), &passes.Report{}
			err := Apply(t, m, c.Pipeline, known, report)
			if c.Fails {
				expectError(t, c.Source, err)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			output := m.String()
			Read(t, output)
			silent := Read(t, c.Source)
			if err := Apply(t, silent, c.Pipeline, known, nil); err != nil || silent.String() != output {
				t.Errorf("with recording off the output differs (%v):\n%s", err, cmp.Diff(output, silent.String()))
			}
			runChecks(t, c.Source, m, report)
			compareGolden(t, strings.TrimSuffix(c.Path, ".ll")+".golden", output+describe(report))
		})
	}
}

// Read gives a module that must be valid.
func Read(t testing.TB, source string) *ir.Module {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		t.Fatalf("%v\nin:\n%.4000s", err, source)
	}
	return m
}

// Apply runs a list of passes, and returns the error of one that refuses. After each, the module
// must be valid and every edit must have raised its function's version. report may be nil.
func Apply(t testing.TB, m *ir.Module, pipeline string, known []*passes.Pass, report *passes.Report) error {
	t.Helper()
	lister := ir.NewLister(m)
	for text := range strings.SplitSeq(pipeline, ",") {
		name, options, _ := strings.Cut(strings.TrimSuffix(text, ">"), "<")
		i := slices.IndexFunc(known, func(pass *passes.Pass) bool { return pass.Name == name })
		if i < 0 {
			t.Fatalf("no pass is called %q", name)
		}
		run := &passes.Run{Module: m, Options: passes.Options{}, Report: report}
		for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ';' }) {
			key, number, _ := strings.Cut(option, "=")
			run.Options[key], _ = strconv.Atoi(number)
		}
		if m.Journal = nil; report != nil {
			m.Journal = &ir.Journal{}
		}
		for _, f := range m.Funcs() {
			lister.Func(f)
		}
		if err := run.Apply(known[i]); err != nil {
			return err
		}
		if err := verify.Module(m); err != nil {
			t.Fatalf("after %s: %v\n%.20000s", name, err, m)
		}
		for _, f := range m.Funcs() {
			if lister.Func(f).Text != lister.Reprint(f).Text {
				t.Fatalf("%s changed %s without raising its version", name, f)
			}
		}
	}
	return nil
}

func expectError(t *testing.T, source string, err error) {
	before, after, _ := strings.Cut(source, "; ERROR: ")
	line := strings.Count(before, "\n") + 1
	message, _, _ := strings.Cut(after, "\n")
	var got *ir.Error
	if !errors.As(err, &got) || got.Line != line || !strings.Contains(got.Message, message) {
		t.Errorf("got %v, want an error on line %d with %q", err, line, message)
	}
}

func describe(report *passes.Report) string {
	var b strings.Builder
	remarks := func(indent string, list ...passes.Remark) {
		for _, r := range list {
			fmt.Fprintf(&b, "; %s%s %s in %s: %s\n", indent, r.Kind, r.Code, r.Function, r.Sentence)
		}
	}
	items := func(list []passes.Item) {
		for _, item := range list {
			fmt.Fprintf(&b, ";     %s %s: %s, live across %v\n", item.Role, item.Name, item.Type, item.Live)
			remarks("      ", item.Why...)
		}
	}
	remarks("", report.Remarks...)
	for _, layout := range report.Layouts {
		fmt.Fprintf(&b, "; %s of %s: %d bytes, align %d\n", layout.Kind, layout.Function, layout.Size, layout.Align)
		for _, field := range layout.Fields {
			fmt.Fprintf(&b, ";   at %d, %d bytes of %s\n", field.Offset, field.Size, field.Role)
			remarks("    ", field.Why...)
			items(field.Items)
		}
		if len(layout.Outside) > 0 {
			b.WriteString(";   outside\n")
			items(layout.Outside)
		}
		remarks("  ", layout.Notes...)
		for _, advice := range layout.Advice {
			remarks("  ", advice.Remark)
		}
	}
	if b.Len() == 0 {
		return ""
	}
	return "\n" + b.String()
}

func compareGolden(t *testing.T, path, got string) {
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
