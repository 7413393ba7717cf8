// Package mir models the machine IR that the back ends share, and prints it as LLVM's MIR text.
//
// Blocks, instructions and frame objects are ir.Entity, and take their ids from the IR function
// that they were selected from. So a value can be followed through instruction selection.
// Passes edit exported fields directly; only the order of things and the graph have methods.
package mir

import "github.com/passlens/passlens/ir"

// Module is the machine code of an IR module, which no pass changes from then on.
type Module struct {
	IR    *ir.Module
	Funcs []*Func
	// Output is set by the pass that prints assembly, which is the last.
	Output *Output
	// Info belongs to the target.
	Info any

	topLevel *Func
	physical map[string]*Reg
	// spare is the buffer in which the last function was listed.
	spare []byte
}

// NewModule has no functions yet.
func NewModule(m *ir.Module) *Module { return &Module{IR: m, physical: map[string]*Reg{}} }

// NewFunc adds the machine function for f, with no blocks and in SSA form.
func (m *Module) NewFunc(f *ir.Func) *Func {
	made := &Func{IR: f, SSA: true, Frame: Frame{Align: 1}, module: m}
	m.Funcs = append(m.Funcs, made)
	return made
}

// TopLevel is the one block of instructions that belong to no function, such as SPIR-V's types.
// Every function may use the registers that it defines.
func (m *Module) TopLevel() *Block {
	if m.topLevel == nil {
		m.topLevel = &Func{IR: m.IR.TopLevel(), module: m}
		m.topLevel.NewBlock("", 0)
	}
	return m.topLevel.Blocks[0]
}

// Physical is the one register of a name, which has no $.
func (m *Module) Physical(name string) *Reg {
	if m.physical[name] == nil {
		m.physical[name] = &Reg{Name: name, Number: len(m.physical)}
	}
	return m.physical[name]
}

// Func is a machine function.
type Func struct {
	IR *ir.Func
	// Blocks are in the order of the text, the entry first. A pass may reorder them.
	Blocks []*Block
	Frame  Frame
	// SSA makes the verifier demand that each virtual register has one definition, which dominates its uses.
	SSA bool
	// Properties are the keys of the function's YAML that have no field here.
	Properties Properties
	// Info belongs to the target.
	Info any

	module                                   *Module
	regLimit, blockLimit, numRegs, numInstrs int
	adopted                                  []bool // by id
	// flow is nil once an edge or a block's number has changed.
	flow *Flow
}

// Module is the module that it is in.
func (f *Func) Module() *Module { return f.module }

// String is the name as the IR spells it, with its @.
func (f *Func) String() string { return f.IR.String() }

// NewReg makes a virtual register of a class, with the next number.
func (f *Func) NewReg(class string) *Reg { return f.NumberedReg(f.regLimit, class) }

// NumberedReg makes a virtual register with a number that is not yet in use.
func (f *Func) NumberedReg(number int, class string) *Reg {
	f.regLimit, f.numRegs = max(f.regLimit, number+1), f.numRegs+1
	return &Reg{Number: number, Class: class, index: int32(f.numRegs - 1), fn: f}
}

// RegLimit is above the number of every virtual register that the function has made.
func (f *Func) RegLimit() int { return f.regLimit }

// entity is what blocks, instructions and frame objects share.
type entity struct {
	fn     *Func
	id     int
	origin ir.Origin
}

// ID is above 0, and unique within the function for ever.
func (e *entity) ID() int { return e.id }

// Func is the IR function, which owns the ids.
func (e *entity) Func() *ir.Func { return e.fn.IR }

// Parent is the machine function that it was made for.
func (e *entity) Parent() *Func { return e.fn }

// Origin is the input lines that it comes from.
func (e *entity) Origin() ir.Origin { return e.origin }

func (f *Func) newEntity(origin ir.Origin) entity { return entity{f, f.IR.NewID(), origin} }

// adopt gives an IR entity's id to the first machine entity that asks for it.
func (f *Func) adopt(from ir.Entity) (e entity, first bool) {
	id := from.ID()
	if from.Func() != f.IR || id < len(f.adopted) && f.adopted[id] {
		return f.newEntity(from.Origin()), false
	}
	if id >= len(f.adopted) {
		f.adopted = append(f.adopted, make([]bool, id+1-len(f.adopted))...)
	}
	f.adopted[id] = true
	return entity{f, id, from.Origin()}, true
}

func (f *Func) journal() *ir.Journal { return f.module.IR.Journal }
