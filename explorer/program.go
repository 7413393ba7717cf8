package explorer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	mirreader "github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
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

// backendOf is the back end that an input names. MIR with no triple goes to the first that reads MIR.
func (e *Engine) backendOf(p *program) *targets.Backend {
	if i := slices.IndexFunc(e.backends, func(b *targets.Backend) bool { return b.Reader != nil }); i >= 0 && p.file != nil && p.Module.Triple == "" {
		return e.backends[i]
	}
	return e.backendFor(p.Module.Triple)
}

func (e *Engine) backendFor(triple string) *targets.Backend {
	if i := slices.IndexFunc(e.backends, func(b *targets.Backend) bool { return b.Owns(triple) }); i >= 0 {
		return e.backends[i]
	}
	return nil
}

// selector is the back end whose instruction selection is among the stages, or nil.
func (e *Engine) selector(stages []pipeline.Stage) *targets.Backend {
	for _, stage := range stages {
		for _, b := range e.backends {
			if stage.Pass.Phase == passes.Selection && slices.Contains(b.Passes, stage.Pass) {
				return b
			}
		}
	}
	return nil
}

func (e *Engine) unknownTarget(triple string) *Failure {
	var known []string
	for _, b := range e.backends {
		known = append(known, b.Triples...)
	}
	err := diag.Unsupportedf(diag.Pos{}, "target '%.80s'", triple)
	if triple == "" {
		err.Message = "the input names no target"
	}
	err.Hint = "Choose one of these, as with -mtriple: " + strings.Join(known, ", ") + "."
	return failureOf(err, inInput)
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

// plan is what a RunRequest comes to. It has a program unless the input could not be read.
type plan struct {
	*program
	// backend is set if the program is aimed at one.
	backend *targets.Backend
	// text is the pipeline, spelled out if it could be read.
	text   string
	stages []pipeline.Stage
}

// plan reads an input, and settles the target and the passes. The back end is that of the request's
// triple, else that of the pipeline's instruction selection, else, if no pipeline is given, that of the input.
func (e *Engine) plan(request RunRequest, source []byte) (plan, *Failure) {
	var asked passes.Target
	if request.Target != nil {
		asked = *request.Target
	}
	stages, unparsed := e.parsePipeline(request.Pipeline, request.IgnoreOptnone)
	p := plan{backend: e.selector(stages), text: pipeline.Spell(stages), stages: stages}
	if unparsed != nil {
		p.text = request.Pipeline
	}
	if asked.Triple != "" {
		named := e.backendFor(asked.Triple)
		if named == nil {
			return p, e.unknownTarget(asked.Triple)
		}
		if p.backend != nil && p.backend != named {
			unparsed = failureOf(fmt.Errorf("the pipeline selects instructions for %s, and the target is %s", p.backend.Title, named.Title), inPipeline)
		}
		p.backend = named
	}
	var failure *Failure
	if p.program, failure = load(source, asked); failure != nil || unparsed != nil {
		return p, cmp.Or(failure, unparsed)
	}
	chooses := strings.TrimSpace(request.Pipeline) == ""
	found := coro.Survey(p.Module)
	if p.backend == nil && (p.file != nil || request.Target != nil || chooses && found.Coroutines == 0) {
		p.backend = e.backendOf(p.program)
	}
	if p.backend == nil && p.file != nil {
		return p, e.unknownTarget(p.Module.Triple)
	}
	if p.backend != nil {
		if p.program, failure = p.aim(p.backend, source); failure != nil {
			return p, failure
		}
	}
	if chooses {
		p.stages, failure = e.parsePipeline(p.choosePipeline(found), request.IgnoreOptnone)
		p.text = pipeline.Spell(p.stages)
	}
	return p, failure
}

// choosePipeline is what runs when the user names no passes.
func (p plan) choosePipeline(found coro.Findings) string {
	var parts []string
	if found.Coroutines > 0 && p.Machine == nil {
		parts = append(parts, chooseLowering(found))
	}
	if p.backend != nil {
		parts = append(parts, p.backend.Pipeline(p.Input))
	}
	if parts == nil {
		return scalarCleanUp
	}
	return strings.Join(parts, ",")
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
