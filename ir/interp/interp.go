// Package interp runs LLVM IR, and stops at the first undefined behaviour that it meets.
//
// Memory is bytes in separate objects, and a pointer remembers the object that it came from.
// Poison is followed through values and memory. Undef, and memory that was never written, read as 0.
// The program's calls are frames on a stack of the interpreter's own, so their depth is bounded by
// the budget alone. A run is deterministic, and touches nothing outside itself.
package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

// Options say how to call a function.
type Options struct {
	// Args has one text for each parameter; see docs/interpreter.md. main may do without.
	Args []string
	// Launch is for a GPU kernel. Without it, one work-item runs.
	Launch *Launch
	Budget Budget
}

// Ending is the way in which a run ended.
type Ending string

// The endings.
const (
	Returned Ending = "returned"
	// Exited is a call of exit.
	Exited Ending = "exited"
	// Aborted is a trap, a failed assertion or a call of abort.
	Aborted     Ending = "aborted"
	Undefined   Ending = "undefined"
	Unsupported Ending = "unsupported"
	OverBudget  Ending = "budget"
)

// Outcome is all that a run did.
type Outcome struct {
	Ending Ending
	// Output is what went to standard output and standard error.
	Output string
	// Result is the returned value, as an argument would be written. It is empty for void.
	Result string
	// Status is the argument of exit, or else the low bits of an integer result.
	Status int
	// Buffers are the arguments that point to memory, as they are at the end.
	Buffers []Buffer
	// Problem says why a run neither returned nor exited.
	Problem *ir.Error
	// Stack has the instruction of the Problem and then the calls that led to it, or the innermost of them.
	Stack []*ir.Instr
	// Uninitialised is the first load of a number of which no byte was written, or nil.
	Uninitialised *ir.Instr
	// Instructions is how many were executed, and Executed the same by opcode, the most frequent first.
	Instructions uint64
	Executed     []OpcodeCount
	// Allocations counts the blocks that were taken from the heap.
	Allocations uint64
}

// Buffer is the memory behind one argument.
type Buffer struct {
	Param    int    `json:"param"`
	Contents string `json:"contents"`
}

// OpcodeCount says how often instructions of one kind were executed.
type OpcodeCount struct {
	Opcode string `json:"opcode"`
	Count  uint64 `json:"count"`
}

const (
	deepestStackShown = 16
	largestMemory     = 4 << 30
)

// machine is the state of one run.
type machine struct {
	module  *ir.Module
	layout  *ir.DataLayout
	budget  Budget
	outcome Outcome
	// fuel is what is left of the budget of steps.
	fuel   uint64
	output []byte
	thread *thread
	entry  *ir.Func

	memory
	constants
	kernel
	functions []*function
	atExit    []exitHandler
	// scratch holds the operands of one instruction.
	scratch []value
}

// Run calls a function of a valid module, after the module's constructors. The module is not changed.
// An error means that the options do not fit the function.
func Run(f *ir.Func, options Options) (Outcome, error) {
	if !f.HasBody() {
		return Outcome{}, fmt.Errorf("%s has no body", f)
	}
	if options.Budget.Memory > largestMemory {
		return Outcome{}, fmt.Errorf("the budget of memory may be at most %d bytes", uint64(largestMemory))
	}
	m := &machine{module: f.Module(), layout: f.Module().DataLayout, budget: options.Budget.WithDefaults(), entry: f}
	m.fuel, m.thread, m.memory, m.constants = m.budget.Steps, &thread{}, newMemory(), newConstants()
	if err := m.setLaunch(options.Launch); err != nil {
		return Outcome{}, err
	}
	var args arguments
	var err error
	m.attempt(func() {
		if args, err = m.parseArguments(f, options.Args); err != nil {
			return
		}
		m.runList("llvm.global_ctors", false)
		m.setResult(f.Type().Elem, m.launchAll(f, args.values))
	})
	if err != nil {
		return Outcome{}, err
	}
	if f.Name() == "main" && m.outcome.Problem == nil {
		m.attempt(m.runExitHandlers)
	}
	m.outcome.Output, m.outcome.Buffers = string(m.output), m.describeBuffers(args.buffers)
	m.tally()
	return m.outcome, nil
}

func (m *machine) setResult(t *ir.Type, result value) {
	m.outcome.Ending = Returned
	if !t.IsVoid() {
		m.outcome.Result = m.describe(t, result)
	}
	if t.IsInt() {
		m.outcome.Status = int(int32(result.bits))
	}
}

// halt unwinds the interpreter once the outcome is known.
type halt struct{}

func (m *machine) attempt(work func()) {
	defer func() {
		if cause := recover(); cause != nil && cause != (halt{}) {
			panic(cause)
		}
	}()
	work()
}

// stop ends the run at the current instruction.
func (m *machine) stop(ending Ending, message, hint string) {
	pos := ir.Pos{Line: m.module.OriginLine(m.entry.Global().Origin), Column: 1}
	for _, f := range slices.Backward(m.thread.frames) {
		if f.current != nil && len(m.outcome.Stack) < deepestStackShown {
			m.outcome.Stack = append(m.outcome.Stack, f.current.in)
		}
	}
	if len(m.outcome.Stack) > 0 {
		pos = ir.PosOf(m.outcome.Stack[0])
	}
	m.outcome.Ending, m.outcome.Problem = ending, &diag.Error{Pos: pos, Message: message + m.whichWorkItem(), Hint: hint}
	panic(halt{})
}

func (m *machine) undefined(format string, args ...any) {
	m.stop(Undefined, "undefined behaviour: "+fmt.Sprintf(format, args...), "")
}

func (m *machine) unsupported(format string, args ...any) {
	m.stop(Unsupported, "unsupported "+fmt.Sprintf(format, args...), "")
}

func (m *machine) tally() {
	counts := make([]uint64, len(ir.Opcodes())+1)
	for _, f := range m.functions {
		for i := range f.code {
			counts[f.code[i].opcode] += f.code[i].runs
			for _, e := range f.code[i].edges {
				counts[ir.Phi] += e.runs * uint64(len(e.moves))
			}
		}
	}
	for opcode, count := range counts {
		if count > 0 {
			m.outcome.Instructions += count
			m.outcome.Executed = append(m.outcome.Executed, OpcodeCount{ir.Opcode(opcode).String(), count})
		}
	}
	slices.SortStableFunc(m.outcome.Executed, func(a, b OpcodeCount) int { return cmp.Compare(b.Count, a.Count) })
}
