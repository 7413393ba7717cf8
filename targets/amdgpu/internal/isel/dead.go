package isel

import (
	"slices"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

// eraseDead drops what selection made in vain, such as an address that went into an offset,
// and then lists the registers that the entry block reads.
func eraseDead(f *mir.Func) {
	// Both lists are by id.
	definers, sccFrom, needed := f.Definers(), make([]*mir.Instr, f.IR.IDLimit()), make([]bool, f.IR.IDLimit())
	var pending []*mir.Instr
	need := func(in *mir.Instr) {
		if in != nil && !needed[in.ID()] {
			needed[in.ID()], pending = true, append(pending, in)
		}
	}
	var setter *mir.Instr
	for in := range f.Instrs() {
		reads, writes := code.UsesSCC(in)
		if reads {
			sccFrom[in.ID()] = setter
		}
		if writes {
			setter = in
		}
		if !isPure(in) {
			need(in)
		}
	}
	for len(pending) > 0 {
		in := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		need(sccFrom[in.ID()])
		for i := range in.Operands {
			if o := &in.Operands[i]; o.IsUse() {
				need(definers.Of(o.Reg))
			}
		}
	}
	for in := range f.Instrs() {
		if !needed[in.ID()] {
			in.Erase()
		}
	}
	listLiveIns(f)
}

func isPure(in *mir.Instr) bool {
	if info := gcn.Describe(in.Op); info != nil {
		return info.Unit == isa.Scalar || info.Unit == isa.Vector || info.Unit == isa.ScalarMemory && in.Memory == "" ||
			info.Name == "SI_PC_ADD_REL_OFFSET"
	}
	return in.Op != mir.InlineAsm && in.Result().IsVirtual()
}

func listLiveIns(f *mir.Func) {
	entry := f.Blocks[0]
	var written gcn.RegSet
	for in := range entry.Instrs() {
		for _, o := range slices.Backward(in.Operands) {
			r := gcn.Phys(o.Reg)
			if o.IsDef() {
				written.Add(r)
			} else if in.Op == mir.Copy && r != gcn.NoReg && r.Bank() != gcn.Special && !written.Has(r) {
				entry.LiveIns = append(entry.LiveIns, o.Reg)
			}
		}
	}
}
