// Package code has what the passes from instruction selection to assembly share: register classes,
// the making of instructions, and what is noted about a function on the way.
package code

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

// RegSequence makes a tuple: after the result it has each part and then that part's place.
var RegSequence = &mir.Opcode{Name: "REG_SEQUENCE", Traits: mir.Pseudo}

// ThroughGOT is the target flag of a global whose address has to be loaded.
const ThroughGOT = "amdgpu-gotprel32"

// The kinds of an inline assembly's operand. One of these, with a count from bit 3 on, stands in front of each.
const (
	AsmUse          = 1
	AsmDef          = 2
	AsmEarlyClobber = 3
	AsmClobber      = 4
	AsmImmediate    = 5
)

// Notes are what instruction selection knows of a function, for the passes after it.
type Notes struct {
	// Values has the IR value that a virtual register holds.
	Values map[*mir.Reg]ir.Value
	// Masks has the branch for which a virtual register keeps EXEC.
	Masks map[*mir.Reg]*ir.Instr
	// LocalBytes is the local memory that the function and those it calls use.
	LocalBytes uint64
	// Callees are the defined functions that it may call.
	Callees []*ir.Func
	// CallsOut says that it may call a function of another module.
	CallsOut bool
	// Stored counts the SGPRs and the VGPRs that spills store, by bank.
	Stored [2]int
}

// NotesOf stops the pass if f was not selected from IR.
func NotesOf(r *passes.Run, f *mir.Func) *Notes {
	notes, ok := gcn.Info(f).Backend.(*Notes)
	if !ok {
		r.Unsupported(f.Blocks[0], "input for this pass: it takes only the machine code that passlens selects from IR")
	}
	return notes
}

// MachinePass describes a pass over each machine function that was selected from IR.
func MachinePass(name, class, purpose string, run func(*passes.Run, *mir.Func)) *passes.Pass {
	return &passes.Pass{
		Name: name, Class: class, Purpose: purpose,
		Phase: passes.OnMachine, Scope: passes.FunctionScope, Fidelity: passes.OwnChoices, Required: true,
		OnMachineFunc: func(r *passes.Run, f *mir.Func) {
			NotesOf(r, f)
			run(r, f)
		},
	}
}

// Shape is the bank and the width in words of any register.
func Shape(r *mir.Reg) (gcn.Bank, int) {
	if !r.IsVirtual() {
		return gcn.Phys(r).Bank(), gcn.Phys(r).Width()
	}
	return gcn.ParseClass(r.Class)
}

// SubReg names some words of a tuple. It is empty for them all.
func SubReg(r *mir.Reg, first, count int) string {
	if _, width := Shape(r); count == width {
		return ""
	}
	return gcn.SubReg(first, count)
}

// Words are those of its register that an operand names.
func Words(o mir.Operand) (first, count int) {
	if o.SubReg == "" {
		_, count = Shape(o.Reg)
		return 0, count
	}
	return gcn.ParseSubReg(o.SubReg)
}

// Emit makes an instruction of the table, and adds the registers that it touches without naming them.
func Emit(b *mir.Builder, name string, operands ...mir.Operand) *mir.Instr {
	f, op := b.Block().Parent(), gcn.Op(name)
	info := gcn.Describe(op)
	implicit := func(wanted bool, r gcn.Reg, flags mir.RegFlags) {
		if wanted {
			operands = append(operands, mir.Use(r.In(f)).With(mir.Implicit|flags))
		}
	}
	perLane := info.Unit != isa.Scalar && info.Unit != isa.Control && info.Unit != isa.ScalarMemory && info.Unit != isa.Pseudo
	implicit(info.Is("sets-exec"), gcn.Exec, mir.Defines)
	implicit(info.Is("sets-scc"), gcn.SCC, mir.Defines)
	implicit(info.Is("reads-scc"), gcn.SCC, 0)
	implicit(info.Is("reads-vcc"), gcn.Info(f).VCC(), 0)
	implicit(perLane || info.Is("sets-exec") || strings.Contains(name, "_EXEC"), gcn.Exec, 0)
	implicit(strings.HasPrefix(name, "FLAT_"), gcn.FlatScratch, 0)
	return b.Instr(op, operands...)
}

// UsesSCC reports whether an instruction reads the scalar condition code, and whether it writes it.
func UsesSCC(in *mir.Instr) (reads, writes bool) {
	for i := range in.Operands {
		if o := &in.Operands[i]; gcn.Phys(o.Reg) == gcn.SCC {
			reads, writes = reads || o.IsUse(), writes || o.IsDef()
		}
	}
	return reads, writes
}

// Explicit is the operands that an instruction's assembly or MIR spells out.
func Explicit(in *mir.Instr) []mir.Operand {
	operands := in.Operands
	for len(operands) > 0 && operands[len(operands)-1].Has(mir.Implicit) {
		operands = operands[:len(operands)-1]
	}
	return operands
}
