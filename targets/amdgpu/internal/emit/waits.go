package emit

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

func unitOf(in *mir.Instr) isa.Unit {
	if info := gcn.Describe(in.Op); info != nil {
		return info.Unit
	}
	if strings.HasPrefix(in.Op.Name, "V_") {
		return isa.Vector
	}
	if strings.HasPrefix(in.Op.Name, "S_") {
		return isa.Scalar
	}
	return isa.Pseudo
}

func isVectorMemory(in *mir.Instr) bool {
	unit := unitOf(in)
	return unit == isa.Flat || unit == isa.Buffer || unit == isa.Scratch
}

// underWay is the loads of a block that may not have finished. The hardware only counts them.
type underWay struct {
	// vector has what each counted access to global or scratch memory writes. These finish in order.
	vector []gcn.Reg
	// local has what scalar loads and those of local memory write. They may finish in any order.
	local gcn.RegSet
	// flat says that one of them has a generic address, and so may finish out of turn.
	flat bool
}

// needs is the wait that lets an instruction run. A block's end, for which in is nil, needs all loads.
func (u *underWay) needs(in *mir.Instr) code.Wait {
	wait := code.Wait{Vector: code.NoWait, Local: code.NoWait}
	all := in == nil || in.Op.Is(mir.Terminator|mir.IsCall)
	touches := func(r gcn.Reg) bool {
		return r != gcn.NoReg && (all || slices.ContainsFunc(in.Operands, func(o mir.Operand) bool { return r.Overlaps(gcn.Phys(o.Reg)) }))
	}
	for i, r := range u.vector {
		if touches(r) {
			if wait.Vector = min(len(u.vector)-1-i, code.NoWait-1); u.flat {
				wait.Vector = 0
			}
		}
	}
	if all && u.local != (gcn.RegSet{}) || !all && slices.ContainsFunc(in.Operands, func(o mir.Operand) bool { return u.local.Has(gcn.Phys(o.Reg)) }) {
		wait.Local = 0
	}
	return wait
}

func (u *underWay) waited(wait code.Wait) {
	if wait.Vector == 0 || !u.flat {
		u.vector = u.vector[max(len(u.vector)-wait.Vector, 0):]
	}
	if wait.Local == 0 {
		u.local = gcn.RegSet{}
	}
	u.flat = u.flat && len(u.vector) > 0
}

func (u *underWay) issued(in *mir.Instr, generation int) {
	written, flat := gcn.Phys(in.Result()), strings.HasPrefix(in.Op.Name, "FLAT_")
	// From generation 10 on, stores have a counter of their own.
	if isVectorMemory(in) && (written != gcn.NoReg || generation == 9) {
		// No more are under way than the counter can count.
		u.vector, u.flat = append(u.vector[max(len(u.vector)-code.NoWait, 0):], written), u.flat || flat
	}
	if unit := unitOf(in); flat || unit == isa.ScalarMemory || unit == isa.Local {
		u.local.Add(written)
	}
}

func insertWaits(r *passes.Run, f *mir.Func) {
	requirePhysical(r, f)
	generation, count := gcn.Info(f).Generation, 0
	for _, b := range f.Blocks {
		var u underWay
		for in := b.First(); ; in = in.Next() {
			if wait := u.needs(in); wait.Vector < code.NoWait || wait.Local < code.NoWait {
				build := mir.At(b, in).For(b, "to let its loads finish")
				if in != nil {
					build.For(in, "to wait for the loads that it needs")
				}
				code.Emit(build, "S_WAITCNT", mir.Imm(wait.Encode(generation)))
				u.waited(wait)
				count++
			}
			if in == nil {
				break
			}
			if u.issued(in, generation); in.Op.Name == "S_WAITCNT" {
				u.waited(code.DecodeWait(generation, in.Operands[0].Imm))
			}
		}
	}
	if count > 0 {
		r.Remark(passes.Applied, "si-insert-waitcnts.added", passes.Count("waits", count, "wait"))
	}
}
