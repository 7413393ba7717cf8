package explorer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// changedRows writes each row that is not the same, with «» around marks.
func changedRows(diff *explorer.Diff) (rows []string) {
	marked := func(line *explorer.Line) string {
		text := line.Text
		for i := len(line.Marks) - 2; i >= 0; i -= 2 {
			text = text[:line.Marks[i]] + "«" + text[line.Marks[i]:line.Marks[i+1]] + "»" + text[line.Marks[i+1]:]
		}
		return strings.Join(strings.Fields(text), " ")
	}
	for _, row := range diff.Rows {
		moved := map[bool]string{true: " (moved)"}[row.Moved]
		switch row.Status {
		case explorer.Added:
			rows = append(rows, strings.TrimSpace("+ "+marked(row.After)+moved))
		case explorer.Removed:
			rows = append(rows, strings.TrimSpace("- "+marked(row.Before)+moved))
		case explorer.Changed:
			rows = append(rows, marked(row.Before)+" => "+marked(row.After))
		}
	}
	return rows
}

func diffOf(run *explorer.Run, unit string) *explorer.Diff {
	return must(run.Diff(explorer.DiffQuery{Unit: unit, To: len(run.Trace.Modules[0].Steps) - 1}))
}

const numbered = `define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
  %3 = add i32 %0, 2
  %4 = mul i32 %3, %3
  %5 = sub i32 %0, 7
  br label %10
10:
  %11 = xor i32 %4, %5
  ret i32 %11
}`

func TestDiffs(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		edit   edit
		want   string
	}{
		"renumbering is no change": {numbered,
			func(_ *passes.Run, f *ir.Func) { at(f, 2).Erase() },
			"- %2 = add i32 %0, 1"},
		"another value with the same number is a change": {numbered,
			func(_ *passes.Run, f *ir.Func) {
				at(f, 3).ReplaceWith(ir.Before(at(f, 3)).Binary(ir.Shl, f.Params()[0], f.Params()[0], ""))
			},
			`- %3 = add i32 %0, 2
			+ %3 = shl i32 %0, %0
			%4 = mul i32 «%3», «%3» => %4 = mul i32 «%3», «%3»`},
		"only the changed words are marked": {numbered,
			func(r *passes.Run, f *ir.Func) {
				at(f, 2).Erase()
				at(f, 5).SetFlags(ir.NSW)
				at(f, 5).SetOperand(1, r.Module.Int(at(f, 5).Type(), -7))
			},
			`- %2 = add i32 %0, 1
			%5 = sub i32 %0, «7» => %4 = sub «nsw» i32 %0, «-7»`},
		"one line moves past three": {numbered,
			func(_ *passes.Run, f *ir.Func) { at(f, 2).InsertBefore(at(f, 6)) },
			`- %2 = add i32 %0, 1 (moved)
			+ %5 = add i32 %0, 1 (moved)`},
		"an instruction that is built again is no change": {numbered,
			func(_ *passes.Run, f *ir.Func) {
				old := at(f, 6)
				block, target := old.Block(), old.Successors()[0]
				old.Erase()
				ir.AtEnd(block, block).Br(target)
			},
			""},
		"the cases of a switch are matched by value": {`define void @f(i8 %x) {
			  switch i8 %x, label %a [ i8 1, label %b  i8 2, label %b  i8 3, label %a ]
			a: ret void
			b: ret void
			}`,
			func(_ *passes.Run, f *ir.Func) {
				in := at(f, 2)
				in.SetSuccessor(2, in.Successors()[0])
				in.SetSuccessor(3, in.Successors()[1])
			},
			`i8 2, label «%b» => i8 2, label «%a»
			i8 3, label «%a» => i8 3, label «%b»`},
	} {
		t.Run(name, func(t *testing.T) {
			run := mustRunEdits(t, c.source, c.edit)
			expectLines(t, changedRows(diffOf(run, "@f")), c.want)
			if changes := run.Trace.Modules[0].Steps[1].Changes; (changes == nil) != (c.want == "") {
				t.Errorf("the step has the changes %v", changes)
			}
		})
	}
}

func TestGlobalsAndAttributesShow(t *testing.T) {
	run := mustRunEdits(t, "@g = global i8 0\ndeclare void @unused()\ndefine void @f() #3 { ret void }\nattributes #3 = { cold }",
		func(r *passes.Run, f *ir.Func) {
			r.Module.Lookup("g").Constant = true
			r.Module.EraseGlobals(r.Module.Lookup("unused"))
			f.SetAttrs(ir.Attrs{Fn: r.Module.AddAttrs(f.Attrs().Fn, ir.Attr{Name: "nounwind"})})
		})
	expectLines(t, changedRows(diffOf(run, explorer.GlobalsUnit)), `
		@g = «global» i8 0 => @g = «constant» i8 0
		-
		- declare void @unused()
		- attributes #3 = { cold }
		+ attributes #4 = { cold nounwind }`)
	expectLines(t, changedRows(diffOf(run, "@f")), `
		; Function Attrs: cold => ; Function Attrs: cold «nounwind»
		define void @f() «#3» { => define void @f() «#4» {`)
}

const withDebugInfo = `define void @f(ptr %p) !dbg !3 {
    #dbg_value(ptr %p, !4, !DIExpression(), !5)
  store i8 1, ptr %p, align 1, !dbg !5, !nontemporal !6
  store i8 2, ptr %p, align 1, !dbg !5, !nontemporal !6
  ret void
}
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 7, scope: !3)
!6 = !{i32 1}
`

func TestFiltersHideAndCount(t *testing.T) {
	run := mustRunEdits(t, withDebugInfo, func(_ *passes.Run, f *ir.Func) {
		at(f, 3).Records()[0].Erase()
		at(f, 3).Attach("dbg", nil)
		at(f, 4).Attach("nontemporal", nil)
	})
	for _, c := range []struct {
		debug, metadata bool
		hidden          int
		want            string
	}{
		{true, false, 2, "store i8 2, ptr %p, align 1«, !nontemporal !6» => store i8 2, ptr %p, align 1"},
		{false, true, 1, `- #dbg_value(ptr %p, !4, !DIExpression(), !5)
			store i8 1, ptr %p, align 1«, !dbg !5» => store i8 1, ptr %p, align 1`},
		{true, true, 3, ""},
	} {
		diff := must(run.Diff(explorer.DiffQuery{Unit: "@f", To: 1, HideDebug: c.debug, HideMetadata: c.metadata}))
		expectLines(t, changedRows(diff), c.want)
		if last := diff.Rows[len(diff.Rows)-1]; diff.Hidden != c.hidden || last.Before.Number != 6 || last.After.Number != 5 {
			t.Errorf("%+v: %d hidden, and the last lines are %d and %d", c, diff.Hidden, last.Before.Number, last.After.Number)
		}
	}
	expectLines(t, changedRows(diffOf(run, explorer.MetadataUnit)), `
		- !4 = !DILocalVariable(name: "p", scope: !3)`)
}

func TestALongFunctionTurnedRoundIsAligned(t *testing.T) {
	const length = 50_000 // A table of every line against every other would not fit in memory.
	var source strings.Builder
	source.WriteString("define void @f(i32 %x) {\n")
	for i := range length {
		fmt.Fprintf(&source, "add i32 %%x, %d\n", i)
	}
	run := mustRunEdits(t, source.String()+"ret void\n}", func(_ *passes.Run, f *ir.Func) {
		for in := range f.Instrs() {
			if in.Op == ir.Add {
				in.InsertBefore(f.Entry().First())
			}
		}
	})
	if got, want := diffOf(run, "@f").Counts, (explorer.Counts{Added: length - 1, Removed: length - 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryDiffHoldsBothTextsAndAgreesWithItsStep(t *testing.T) {
	forEachExample(t, func(t *testing.T, _ []byte, run *explorer.Run) {
		sides := func(unit string, from, to int) (before, after []string, counts explorer.Counts) {
			diff := must(run.Diff(explorer.DiffQuery{Unit: unit, From: from, To: to}))
			for _, row := range diff.Rows {
				if row.Before != nil {
					before = append(before, fmt.Sprint(row.Before.Number, row.Before.Text))
				}
				if row.After != nil {
					after = append(after, fmt.Sprint(row.After.Number, row.After.Text))
				}
			}
			return before, after, diff.Counts
		}
		module := run.Trace.Modules[0]
		for step := 1; step < len(module.Steps); step++ {
			announced := map[string]explorer.Counts{}
			for _, change := range module.Steps[step].Changes {
				announced[change.Unit] = change.Counts
			}
			for _, unit := range module.Units {
				before, after, counts := sides(unit.Name, step-1, step)
				wantBefore, _, _ := sides(unit.Name, step-1, step-1)
				wantAfter, _, _ := sides(unit.Name, step, step)
				if !cmp.Equal(before, wantBefore) || !cmp.Equal(after, wantAfter) || counts != announced[unit.Name] {
					t.Errorf("%s at step %d: the diff has %+v, the step has %+v, or a text differs", unit.Name, step, counts, announced[unit.Name])
				}
				if exists := unit.First <= step && step <= unit.Last; exists != (after != nil) {
					t.Errorf("%+v has %d lines at step %d", unit, len(after), step)
				}
			}
		}
	})
}
