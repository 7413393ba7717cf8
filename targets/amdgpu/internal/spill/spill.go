// Package spill turns spills into machine code and lays out the stack frame, with the same result as
// LLVM's si-lower-sgpr-spills and prologepilog.
//
// No instruction stores an SGPR to scratch memory. So a spilled SGPR goes to one lane of a VGPR, and
// stays there if it can. Otherwise that VGPR is only a temporary, which is then stored with EXEC changed.
package spill

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/picture"
)

// Passes are the package's, in the order in which they run.
func Passes() []*passes.Pass { return []*passes.Pass{lowerSGPRSpills(), prologEpilog()} }

// Pipeline chooses the passes for MIR input, by how far LLVM had got with it. The second pass needs every
// register allocated, so it is left out if the first will make virtual VGPRs. A finished frame gets no pass.
func Pipeline(m *mir.Module, t passes.Target) string {
	var lowered, finished, virtual bool
	for _, f := range m.Funcs {
		lowered = lowered || f.Frame.Properties.Get("isCalleeSavedInfoValid") == "true"
		// LLVM works the size of calls out when it lays the frame out.
		calls := f.Frame.Properties.Get("maxCallFrameSize")
		finished = finished || lowered && calls != "" && calls != "4294967295"
		toLanes := t.Flag(gcn.FlagLanes, 1) != 0 && gcn.Info(f).HasSpilledSGPRs
		for in := range f.Instrs() {
			spill, _ := gcn.SpillOf(in)
			virtual = virtual || spill.Scalar && toLanes && spill.Slot.StackID == gcn.SGPRStack ||
				slices.ContainsFunc(in.Operands, func(o mir.Operand) bool { return o.Reg.IsVirtual() })
		}
	}
	switch {
	case finished && !virtual:
		return ""
	case virtual:
		return "si-lower-sgpr-spills"
	case lowered:
		return "prologepilog"
	}
	return "si-lower-sgpr-spills,prologepilog"
}

// function is a machine function during one pass.
type function struct {
	*gcn.FuncInfo
	run *passes.Run
	f   *mir.Func
	// picture is told every decision. It is nil unless the run is recorded.
	picture *picture.Recorder
	// usesFP is what hasFP said when the frame last changed size.
	usesFP bool
	// reserved only grows during a pass: a register that is moved down leaves its old place unused.
	reserved gcn.RegSet
	// untouched are the callee-saved registers that the prologue does not save, and so always hold the caller's values.
	untouched gcn.RegSet
	// emergency are the slots that the scavenger may use.
	emergency []*mir.FrameObject
	// parked gives each word of a VGPR's slot the AGPR that takes its place, or the other way round, or NoReg.
	parked map[*mir.FrameObject][]gcn.Reg
}

func newFunction(r *passes.Run, f *mir.Func) *function {
	info, isOurs := f.Info.(*gcn.FuncInfo)
	if !isOurs {
		r.Fail(f.Blocks[0], "this pass works on AMDGPU's machine IR")
	}
	fn := &function{FuncInfo: info, run: r, f: f, reserved: info.Reserved(), untouched: info.MustKeep()}
	if fn.usesFP = fn.hasFP(); fn.realigns() {
		fn.reserved.Add(gcn.BasePointer)
	}
	return fn
}

// record starts the function's picture for this pass.
func (fn *function) record() { fn.picture = picture.Begin(fn.run, fn.f) }

// gap is the place between two instructions, where others are about to be built. Nil is an end of the block.
type gap struct {
	block      *mir.Block
	prev, next *mir.Instr
}

func around(in *mir.Instr) gap { return gap{in.Block(), in.Prev(), in.Next()} }

func inFrontOf(b *mir.Block, next *mir.Instr) gap {
	if next == nil {
		return gap{b, b.Last(), nil}
	}
	return gap{b, next.Prev(), next}
}

// instrs are those that stand in the gap now.
func (g gap) instrs() (list []*mir.Instr) {
	in := g.block.First()
	if g.prev != nil {
		in = g.prev.Next()
	}
	for ; in != g.next; in = in.Next() {
		list = append(list, in)
	}
	return list
}

func (fn *function) entry() *mir.Block { return fn.f.Blocks[0] }

func (fn *function) returnBlocks() []*mir.Block {
	return slices.DeleteFunc(slices.Clone(fn.f.Blocks), func(b *mir.Block) bool { return !returns(b) })
}

func returns(b *mir.Block) bool { return b.Last() != nil && gcn.IsReturn(b.Last().Op) }

// spillsToLanes is false with -amdgpu-spill-sgpr-to-vgpr=0.
func (fn *function) spillsToLanes() bool { return fn.run.Target.Flag(gcn.FlagLanes, 1) != 0 }

// check refuses what neither pass handles, and spills that make no sense.
func (fn *function) check() {
	conv := fn.Func.CallConv
	if !gcn.IsEntry(fn.Func) && !slices.Contains([]ir.CallConv{"", ir.FastCC, "coldcc", "amdgpu_gfx"}, conv) {
		fn.run.Unsupported(fn.entry(), "calling convention %s", conv)
	}
	for _, key := range []string{"savePoint", "restorePoint"} {
		if value := fn.f.Frame.Properties.Get(key); strings.Trim(value, "'[] ") != "" {
			fn.run.Unsupported(fn.entry(), "shrink-wrapped frame: it has a %s", key)
		}
	}
	for in := range fn.f.Instrs() {
		spill, ok := gcn.SpillOf(in)
		if !ok {
			if name := in.Op.Name; strings.HasPrefix(name, "SI_SPILL_") && (strings.HasSuffix(name, "_SAVE") || strings.HasSuffix(name, "_RESTORE")) {
				fn.run.Fail(in, "%s needs a register and then a stack object", name)
			}
			continue
		}
		reg := gcn.Phys(spill.Value.Reg)
		switch {
		case in.Bundled:
			fn.run.Unsupported(in, "spill in a bundle")
		case spill.Value.Reg.IsVirtual() && !spill.Scalar:
		case reg == gcn.NoReg || reg.IsVector() == spill.Scalar:
			fn.run.Fail(in, "%s cannot take %v", in.Op.Name, spill.Value.Reg)
		case reg.Overlaps(gcn.Exec) || reg == gcn.M0 || reg == gcn.SCC:
			fn.run.Fail(in, "%v cannot be spilled", spill.Value.Reg)
		}
	}
}

// usage is the registers that instructions name, and those that they write. A call counts for all that it clobbers.
func (fn *function) usage() (used, written gcn.RegSet) {
	var named gcn.RegSet
	for in := range fn.f.Instrs() {
		if in.Op.Is(mir.IsDebug) {
			continue
		}
		for i := range in.Operands {
			o := &in.Operands[i]
			if named.Add(gcn.Phys(o.Reg)); o.IsDef() {
				written.Add(gcn.Phys(o.Reg))
			} else if lost := gcn.Clobbered(o); lost != nil {
				written.AddAll(lost)
			}
		}
	}
	named.AddAll(&written)
	return named, written
}

// class is a kind of register to look for.
type class struct {
	bank  gcn.Bank
	width int
	// orVCC takes VCC once the SGPRs are used up.
	orVCC bool
}

var (
	anyVGPR   = class{gcn.Vector, 1, false}
	anySGPR   = class{gcn.Scalar, 1, false}
	anyScalar = class{gcn.Scalar, 1, true}
)

func (fn *function) maskClass() class { return class{gcn.Scalar, fn.MaskWidth(), true} }

// lowest is the first register of a class that is neither reserved nor taken, or NoReg.
func (fn *function) lowest(c class, taken gcn.RegSet) gcn.Reg {
	taken.AddAll(&fn.reserved)
	size := gcn.VGPRs
	if c.bank == gcn.Scalar {
		size = gcn.SGPRs
	}
	for n := 0; n+c.width <= size; n += c.width {
		if r := gcn.Tuple(c.bank, n, c.width); !taken.Has(r) {
			return r
		}
	}
	for n := 0; c.orVCC && n+c.width <= gcn.VCC.Width(); n += c.width {
		if r := gcn.VCC.Slice(n, c.width); !taken.Has(r) {
			return r
		}
	}
	return gcn.NoReg
}

// unused is the first register of a class that the function never touches, or NoReg.
func (fn *function) unused(c class) gcn.Reg {
	used, _ := fn.usage()
	return fn.lowest(c, used)
}

// rename replaces a register in every operand that names exactly it.
func (fn *function) rename(old, with gcn.Reg) {
	from, to := old.In(fn.f), with.In(fn.f)
	for in := range fn.f.Instrs() {
		for i := range in.Operands {
			if in.Operands[i].Reg == from {
				in.Operands[i].Reg = to
			}
		}
	}
}

func liveIns(b *mir.Block) (live gcn.RegSet) {
	for _, r := range b.LiveIns {
		live.Add(gcn.Phys(r))
	}
	return live
}

func isLiveIn(b *mir.Block, r gcn.Reg) bool {
	live := liveIns(b)
	return live.Has(r)
}

func (fn *function) addLiveIn(r gcn.Reg, blocks ...*mir.Block) {
	named := r.In(fn.f)
	for _, b := range blocks {
		if named != nil && !slices.Contains(b.LiveIns, named) {
			b.LiveIns = append(b.LiveIns, named)
		}
	}
}
