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
	definers, sccFrom, needed := f.Definers(), map[*mir.Instr]*mir.Instr{}, map[*mir.Instr]bool{}
	var pending []*mir.Instr
	need := func(in *mir.Instr) {
		if in != nil && !needed[in] {
			needed[in], pending = true, append(pending, in)
		}
	}
	var setter *mir.Instr
	for in := range f.Instrs() {
		reads, writes := code.UsesSCC(in)
		if reads {
			sccFrom[in] = setter
		}
		if writes {
			setter = in
		}
		if !isPure(in) {
			need(in)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		need(sccFrom[pending[0]])
		for _, o := range pending[0].Operands {
			if o.IsUse() {
				need(definers[o.Reg])
			}
		}
	}
	for in := range f.Instrs() {
		if !needed[in] {
			in.Erase()
		}
	}
	listLiveIns(f)
}

func isPure(in *mir.Instr) bool {
	if info := isa.Lookup(in.Op.Name); info != nil {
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
