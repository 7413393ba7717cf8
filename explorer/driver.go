package explorer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// The texts that a Failure's position can count in.
const (
	inInput    = "input"
	inPipeline = "pipeline"
)

const bugHint = "This is a bug in passlens, and no fault of the input. Please report it with the input and the pipeline."

func failureOf(err error, in string) *Failure {
	var positioned *Error
	if !errors.As(err, &positioned) {
		positioned = &Error{Message: err.Error()}
	}
	return &Failure{Error: *positioned, In: in}
}

func (e *Engine) parsePipeline(text string, ignoreOptnone bool) ([]pipeline.Stage, *Failure) {
	stages, err := pipeline.Parse(text, e.passes)
	if err != nil {
		return nil, failureOf(err, inPipeline)
	}
	for i := range stages {
		stages[i].Index, stages[i].IgnoreOptnone = i, ignoreOptnone
	}
	return stages, nil
}

// switchOff gives the stages that are to run, and the whole list for a trace.
func (request RunRequest) switchOff(stages []pipeline.Stage) (on []pipeline.Stage, listed []Stage) {
	for i, stage := range stages {
		off := slices.Contains(request.Off, i)
		if listed = append(listed, Stage{Pass: stage.Pass.Name, Title: stage.String(), Group: stage.Group, Off: off}); !off {
			on = append(on, stage)
		}
	}
	return on, listed
}

func hasPass(stages []pipeline.Stage, name string) bool {
	return slices.ContainsFunc(stages, func(stage pipeline.Stage) bool { return stage.Pass.Name == name })
}

func unroll(stages []pipeline.Stage, m *ir.Module) ([]pipeline.Stage, *Failure) {
	stages, err := pipeline.Unroll(stages, m)
	if err != nil {
		return nil, failureOf(err, inPipeline)
	}
	return stages, nil
}

// apply runs one stage over a program and verifies the result. The report may be nil.
// After a failure the program may be half changed.
func apply(stage pipeline.Stage, p *program, report *passes.Report) (failure *Failure) {
	pass, m := stage.Pass, p.Module
	if failure := p.misplaced(pass); failure != nil {
		return failure
	}
	run := &passes.Run{
		Module: m, Machine: p.Machine, Target: p.Target, Past: &p.past,
		Options: optionsOf(stage), Report: report, IgnoreOptnone: stage.IgnoreOptnone, Only: p.only,
	}
	defer func() {
		if cause := recover(); cause != nil {
			failure = internalFailure(pass, run.Current(), fmt.Sprint(cause))
		}
	}()
	versions := make(map[*ir.Func]int, len(m.Funcs()))
	for _, f := range m.Funcs() {
		versions[f] = f.Version()
	}
	if err := run.Apply(pass); err != nil {
		failure = failureOf(err, inInput)
		failure.Pass = pass.Name
		return failure
	}
	invalid := func(f *ir.Func, err error) *Failure {
		problem := failureOf(err, inInput)
		failure := internalFailure(pass, f, "its output is not valid: "+problem.Message)
		if problem.Line > 0 {
			failure.Pos = problem.Pos
		}
		return failure
	}
	if report != nil {
		p.past.Remarks = append(p.past.Remarks, report.Remarks...)
	}
	if p.Machine = run.Machine; p.Machine != nil {
		if f, err := mir.Verify(p.Machine); err != nil {
			return invalid(f.IR, err)
		}
		return nil
	}
	// A function pass can break only the functions that it edits, but any other can break all.
	if pass.OnModule != nil {
		if err := verify.Module(m); err != nil {
			return invalid(firstInvalid(m), err)
		}
		return nil
	}
	for _, f := range m.Funcs() {
		if version, known := versions[f]; !known || version != f.Version() {
			if err := verify.Func(f); err != nil {
				return invalid(f, err)
			}
		}
	}
	return nil
}

func applyAll(stages []pipeline.Stage, p *program) *Failure {
	for _, stage := range stages {
		if failure := apply(stage, p, nil); failure != nil {
			return failure
		}
	}
	return nil
}

// misplaced refuses a pass that does not take the kind of code that the program is by now.
func (p *program) misplaced(pass *passes.Pass) *Failure {
	var why string
	switch level := p.level(); {
	case level == Assembly:
		why = "comes after the assembly is printed"
	case level == MachineIR && pass.Phase != passes.OnMachine:
		why = "works on IR, and the code is machine IR by then"
	case level == IR && pass.Phase == passes.OnMachine:
		why = "works on machine IR, so it needs a back end's instruction selection before it"
	case pass.Phase == passes.Selection && p.Target.Level == "":
		why = "belongs to a back end, which `passlens llc` runs"
	default:
		return nil
	}
	return &Failure{In: inPipeline, Pass: pass.Name, Error: Error{Pos: diag.Pos{Line: 1, Column: 1}, Message: pass.Name + " " + why}}
}

func firstInvalid(m *ir.Module) *ir.Func {
	for _, f := range m.Funcs() {
		if verify.Func(f) != nil {
			return f
		}
	}
	return nil
}

func internalFailure(pass *passes.Pass, f *ir.Func, cause string) *Failure {
	failure := &Failure{In: inInput, Pass: pass.Name, Error: Error{Message: "internal error in " + pass.Name, Hint: bugHint}}
	if f != nil {
		failure.Message += " on " + f.String()
		failure.Pos = diag.Pos{Line: f.Module().OriginLine(f.Global().Origin), Column: 1}
	}
	failure.Message += ": " + cause
	return failure
}

func optionsOf(stage pipeline.Stage) passes.Options {
	options := passes.Options{}
	for _, word := range stage.Options {
		name, number, _ := strings.Cut(word, "=")
		options[name], _ = strconv.Atoi(number) // The parser has checked it; none gives 0.
	}
	return options
}

// skips reports whether a pass leaves a function alone for being optnone.
func skips(pass *passes.Pass, f *ir.Func) bool {
	return pass.OnModule == nil && !pass.Required && f.HasBody() && f.HasAttr("optnone")
}
