package explorer

import (
	"cmp"
	"fmt"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	mirreader "github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets"
)

// program is an input on its way through a pipeline.
type program struct {
	targets.Input
	past passes.Past
	// file is set if the input is MIR. Its machine functions are read once the back end is known.
	file *mirreader.File
	// only is for passes.Run.
	only *ir.Func
}

func (p *program) level() Level {
	switch {
	case p.Machine == nil:
		return IR
	case p.Machine.Output == nil:
		return MachineIR
	}
	return Assembly
}

// load reads and verifies an input. If the target has a triple, that and its data layout replace the input's.
func load(source []byte, target passes.Target) (p *program, failure *Failure) {
	defer catchReading(&failure)
	if failure := refuseSPIRV(source); failure != nil {
		return nil, failure
	}
	var m *ir.Module
	var file *mirreader.File
	var err error
	if !mirreader.IsMIR(source) {
		if m, err = reader.ReadFor(source, target.Triple); err == nil {
			err = verify.Module(m)
		}
	} else if file, err = mirreader.Open(source, target.Triple); err == nil {
		// No pass works on the IR of a MIR file, and LLVM's tests often have debug info there that is not valid.
		m = file.IR
	}
	if err != nil && IsLog(source) {
		err = &Error{
			Message: "this is a log of passes, which can be explained but not compiled or run",
			Hint:    "Open it in the page, or print what its passes did:", Command: "passlens explain input.log",
		}
	}
	if err != nil {
		return nil, failureOf(err, inInput)
	}
	return &program{Input: targets.Input{Module: m, Target: target}, file: file}, nil
}

func catchReading(failure **Failure) {
	if cause := recover(); cause != nil {
		*failure = &Failure{In: inInput, Error: Error{Message: fmt.Sprint("internal error while reading: ", cause), Hint: bugHint}}
	}
}

// loadIR is load for a command that cannot take MIR.
func loadIR(source []byte) (*program, *Failure) {
	if mirreader.IsMIR(source) {
		err := diag.Errorf(diag.Pos{Line: 1, Column: 1}, "this is MIR, which only a back end's passes can work on")
		err.Hint = "Give it to `passlens llc` or `passlens explain`."
		return nil, failureOf(err, inInput)
	}
	return load(source, passes.Target{})
}

// readMachine reads the machine functions, if the input is MIR. The target must be complete.
func (p *program) readMachine(b *targets.Backend) (failure *Failure) {
	defer catchReading(&failure)
	if p.file == nil || b == nil {
		return nil
	}
	if b.Reader == nil {
		return failureOf(diag.Unsupportedf(diag.Pos{Line: 1, Column: 1}, "input: the %s back end takes IR, and this is MIR", b.Title), inInput)
	}
	machine, err := p.file.Machine(b.Reader(p.Target))
	if p.Machine = machine; err != nil {
		return failureOf(err, inInput)
	}
	return nil
}

// aim makes a program that was loaded from source ready for a back end. The result may be another program.
func (p *program) aim(b *targets.Backend, source []byte) (*program, *Failure) {
	asked := p.Target
	if !b.Owns(p.Module.Triple) {
		asked.Triple = b.Triples[0]
	}
	asked.Triple = cmp.Or(asked.Triple, p.Module.Triple)
	// As in llc, the back end's data layout replaces the input's before any type is measured.
	if layout, _ := reader.LayoutOf(asked.Triple); asked.Triple != p.Module.Triple || layout != p.Module.DataLayout.String() {
		reread, failure := load(source, asked)
		if failure != nil {
			return p, failure
		}
		p = reread
	}
	target, err := b.Complete(asked, p.Module, p.file != nil)
	if err != nil {
		return p, failureOf(err, inInput)
	}
	p.Target = target
	return p, p.readMachine(b)
}

// definedFunc finds a function with a body by its name as the IR spells it, or returns nil.
func definedFunc(m *ir.Module, name string) *ir.Func {
	for _, f := range m.Funcs() {
		if f.HasBody() && f.String() == name {
			return f
		}
	}
	return nil
}
