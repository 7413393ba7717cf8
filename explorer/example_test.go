package explorer_test

import (
	"fmt"
	"log"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

const doubling = `define i32 @twice(i32 %x) {
  %p = alloca i32
  store i32 %x, ptr %p
  %v = load i32, ptr %p
  %y = add i32 %v, %v
  ret i32 %y
}`

// A program runs a pass of its own behind one of passlens's, and reads what that pass did.
func ExampleNewEngine() {
	shiftForDoubling := &passes.Pass{
		Name: "shift-for-doubling", Class: "ShiftForDoublingPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Turns x + x into x << 1.",
		OnFunc: func(r *passes.Run, f *ir.Func) {
			for in := range f.Instrs() {
				if in.Op != ir.Add || in.Operand(0) != in.Operand(1) || in.Type().Scalar().IsBool() {
					continue
				}
				shift := ir.Before(in).Binary(ir.Shl, in.Operand(0), r.Module.Int(in.Type(), 1), "shifted")
				in.ReplaceWith(shift)
				// Run.Remark knows only passlens's own codes, so this remark brings its sentence.
				if r.Recording() {
					r.Report.Remarks = append(r.Report.Remarks, passes.Remark{
						Code: "shift-for-doubling.shifted", Kind: passes.Applied, Function: f.String(), Values: []passes.Ref{passes.RefOf(shift)},
						Sentence: passes.Sentence{{Text: "A value that is added to itself is shifted instead."}},
					})
				}
			}
		},
	}
	run := explorer.NewEngine(shiftForDoubling).Run(explorer.RunRequest{Pipeline: "mem2reg,shift-for-doubling"}, []byte(doubling))
	if failure := run.Trace.Error; failure != nil {
		log.Fatal(failure.Report("doubling.ll"))
	}

	diff, err := run.Diff(explorer.DiffQuery{Unit: "@twice", From: 1, To: 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range diff.Rows {
		if row.Status != explorer.Same && row.Before != nil {
			fmt.Println("-" + row.Before.Text)
		}
		if row.Status != explorer.Same && row.After != nil {
			fmt.Println("+" + row.After.Text)
		}
	}
	remarks, err := run.Remarks(explorer.RemarksQuery{Step: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(remarks[0].Sentence)
	// Output:
	// -  %y = add i32 %x, %x
	// +  %shifted = shl i32 %x, 1
	// -  ret i32 %y
	// +  ret i32 %shifted
	// A value that is added to itself is shifted instead.
}
