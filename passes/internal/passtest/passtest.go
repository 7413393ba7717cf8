// Package passtest runs passes on the .ll files of a folder, and compares with golden files.
//
// A case begins with a line "; passes: a,b<option;n=1>". Package casetest describes the rest.
package passtest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/internal/casetest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes"
)

// Cases reads the cases of a folder and of the folders in it.
func Cases(t *testing.T, dir string) []casetest.Case {
	t.Helper()
	return casetest.Read(t, dir, "passes: ", false)
}

// Golden makes each case of a folder a subtest.
func Golden(t *testing.T, dir string, known []*passes.Pass) {
	for _, c := range Cases(t, dir) {
		t.Run(c.Name, func(t *testing.T) {
			m, report := Read(t, c.Source), &passes.Report{}
			err := Apply(t, m, c.Pipeline, known, report)
			if c.Fails {
				c.ExpectError(t, err)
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
			c.RunChecks(t, unitTexts(m), describe(report))
			c.CompareGolden(t, output+describe(report))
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

func unitTexts(m *ir.Module) map[string]string {
	lister := ir.NewLister(m)
	globals, metadata := lister.Rest()
	units := map[string]string{"globals": globals.Text + metadata.Text}
	for _, f := range m.Funcs() {
		units[f.String()] = lister.Func(f).Text
	}
	return units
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
