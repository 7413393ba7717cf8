package passes

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// Options are those given to one run of a pass, by name. One that takes no number is there with 0.
type Options map[string]int

// Report is what a pass said while it ran.
type Report struct {
	Remarks  []Remark
	Layouts  []Layout
	Elisions []Elision
}

// Past is what the earlier passes of a pipeline left for the later ones.
type Past struct {
	// Remarks are all so far, if they are being recorded.
	Remarks []Remark
	notes   map[any]any
}

// Note leaves a value under a key, whose type should be private to the passes that share it.
func (p *Past) Note(key, value any) {
	if p.notes == nil {
		p.notes = map[any]any{}
	}
	p.notes[key] = value
}

// Noted is the value that was left under a key, or nil.
func (p *Past) Noted(key any) any { return p.notes[key] }

// Run is one run of one pass over one module.
type Run struct {
	Module *ir.Module
	// Machine is nil until instructions are selected.
	Machine *mir.Module
	// Target is complete in a back end's pipeline. Elsewhere it may be empty.
	Target  Target
	Options Options
	// Past is shared by the runs of one pipeline. Apply makes one if it is nil.
	Past *Past
	// Report is filled in if it is not nil. Whether it is does not change what the pass does.
	Report *Report
	// IgnoreOptnone lets every pass work on functions that are marked optnone.
	IgnoreOptnone bool
	// Only, if it is set, is the one function that is split, or in which frames are elided.
	Only *ir.Func

	current *ir.Func
	namer   *ir.Namer
}

// Apply runs a pass. An error, which is an *ir.Error, means that the pass cannot take this input,
// and may have left the module half changed. A panic means a fault in the pass.
func (r *Run) Apply(pass *Pass) (err error) {
	defer diag.Catch(&err)
	if r.Past == nil {
		r.Past = &Past{}
	}
	if pass.OnModule != nil {
		pass.OnModule(r)
		return nil
	}
	if pass.OnMachineFunc != nil {
		for _, f := range r.Machine.Funcs {
			if r.Enter(f.IR); pass.Required || !r.StoppedByOptnone(pass.Name) {
				pass.OnMachineFunc(r, f)
			}
		}
		return nil
	}
	for _, f := range r.Module.Funcs() {
		if !f.HasBody() {
			continue
		}
		r.Enter(f)
		if pass.Required || !r.StoppedByOptnone(pass.Name) {
			pass.OnFunc(r, f)
		}
	}
	return nil
}

// OptnoneRemark is the code of the remark on a function that a pass left alone for its optnone.
const OptnoneRemark = "optnone"

// StoppedByOptnone reports whether a pass must leave the current function alone, and if so remarks on it.
func (r *Run) StoppedByOptnone(pass string) bool {
	stopped := r.current.HasAttr("optnone") && !r.IgnoreOptnone
	if stopped {
		r.Remark(Missed, OptnoneRemark, Code("pass", pass))
	}
	return stopped
}

// Enter says which function the pass works on from now. Remarks belong to it, and spell its
// unnamed values with the numbers that they have at this moment. Apply calls it for OnFunc.
func (r *Run) Enter(f *ir.Func) {
	r.current, r.namer = f, nil
	if r.Recording() {
		r.namer = ir.NewNamer(f)
	}
}

// Leave makes the remarks from now on belong to no function.
func (r *Run) Leave() { r.current, r.namer = nil, nil }

// Current is the function last entered, or nil.
func (r *Run) Current() *ir.Func { return r.current }

// Has reports whether an option was given.
func (r *Run) Has(option string) bool {
	_, ok := r.Options[option]
	return ok
}

// Recording reports whether anyone reads remarks and layouts. If not, a pass may skip working them out.
func (r *Run) Recording() bool { return r.Report != nil }

// Remark reports a decision about the current function. The code must be in the catalogue.
func (r *Run) Remark(kind RemarkKind, code string, args ...Arg) {
	if r.Recording() {
		r.Report.Remarks = append(r.Report.Remarks, r.Compose(kind, code, args...))
	}
}

// Fail stops the pass because the input is wrong at e.
func (r *Run) Fail(e ir.Entity, format string, args ...any) {
	panic(diag.Errorf(ir.PosOf(e), format, args...))
}

// Unsupported stops the pass because passlens cannot do what e needs. The message follows the word "unsupported".
func (r *Run) Unsupported(e ir.Entity, format string, args ...any) {
	panic(diag.Unsupportedf(ir.PosOf(e), format, args...))
}

// RefOf names an entity in a trace.
func RefOf(e ir.Entity) Ref { return Ref{Function: e.Func().String(), ID: e.ID()} }

// LinesOf is a new list of the input lines that an entity comes from.
func LinesOf(e ir.Entity) []int { return slices.Clone(e.Func().Module().OriginLines(e.Origin())) }

// SourceOf is the line that a DILocation, variable or scope has in the source program, or nil.
func SourceOf(node *ir.MDNode) *SourceLine {
	line, file := node.Int("line"), node.Node("file")
	if file == nil {
		file = node.Node("scope").Node("file")
	}
	if line == 0 {
		return nil
	}
	return &SourceLine{File: file.Text("filename"), Line: line}
}
