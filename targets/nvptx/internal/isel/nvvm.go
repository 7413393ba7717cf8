package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// nvvm selects an intrinsic of NVPTX's own, named without its "llvm.nvvm.".
func (s *selector) nvvm(in *ir.Instr, name string) []scalar {
	family := s.currentIntrinsic
	if in.Intrinsic() == "" {
		family = s.formerIntrinsic
	}
	result, ok := family(in, name)
	if !ok {
		result, ok = s.fromTable(in, name)
	}
	if !ok {
		s.unsupported("intrinsic %s for %s", in.Callee(), s.target.CPU)
	}
	return result
}

// currentIntrinsic selects those of LLVM 22 that are not simply one instruction.
func (s *selector) currentIntrinsic(in *ir.Instr, name string) (result []scalar, ok bool) {
	t, words := in.Type(), strings.Split(name, ".")
	switch {
	case strings.HasPrefix(name, "read.ptx.sreg."):
		return s.readRegister(name[len("read.ptx.sreg."):], t), true
	case name == "is_explicit_cluster":
		s.need(clusters, "llvm.nvvm."+name)
		return s.specialRegister(name, t), true
	case words[0] == "move" && s.leafType(t) == s.leafType(in.Operand(0).Type()):
		return s.value(in.Operand(0)), true
	case name == "d2i.lo", name == "d2i.hi":
		halves := s.regroup(s.value(in.Operand(0)), t, t)
		if name == "d2i.lo" {
			return halves[:1], true
		}
		return halves[1:], true
	case name == "lohi.i2d":
		return s.regroup(slices.Concat(s.value(in.Operand(0)), s.value(in.Operand(1))), t), true
	case words[0] == "ldu":
		return s.uniformLoad(in), true
	case words[0] == "idp2a":
		return s.dotProduct(in, words[1], words[2]), true
	case words[0] == "atomic":
		return s.scopedAtomic(in, words[1], words[3] == "f", words[4] == "cta"), true
	}
	return nil, false
}

// uniformLoad selects llvm.nvvm.ldu, which reads global memory whatever the type of its pointer.
func (s *selector) uniformLoad(in *ir.Instr) []scalar {
	pointer, align := in.Operand(0), s.wordOf(in.Operand(1)).bits
	address := s.inRegister(s.changeSpace(s.wordOf(pointer), pointer.Type().AddrSpace, ptx.Global))
	return s.readWith("ldu", access{place: place{base: mir.Use(address.reg), space: ptx.Global}, align: max(align&-align, 1)}, in.Type())
}

// dotProduct selects llvm.nvvm.idp2a, whose third argument says which half of the second to take.
func (s *selector) dotProduct(in *ir.Instr, firstKind, secondKind string) []scalar {
	s.need(dotProducts, "llvm.nvvm.idp2a")
	mnemonic := [...]string{"dp2a.lo.", "dp2a.hi."}[s.wordOf(in.Operand(2)).bits] + firstKind + "32." + secondKind + "32"
	return []scalar{s.whole(s.op(mnemonic, 32, s.wordOf(in.Operand(0)), s.wordOf(in.Operand(1)), s.wordOf(in.Operand(3))))}
}

// scopedAtomic selects one of llvm.nvvm.atomic.OP.gen.
func (s *selector) scopedAtomic(in *ir.Instr, operation string, float, inBlock bool) []scalar {
	s.need(scopedAtomics, "atomic with a scope")
	atomic, align := ir.Atomic{Ordering: ir.Monotonic, Operation: operation}, s.layout.StoreSize(in.Type())
	if inBlock {
		atomic.Scope = "block"
	}
	switch {
	case float:
		atomic.Operation = "fadd"
	case operation == "exch":
		atomic.Operation = "xchg"
	case operation == "inc", operation == "dec":
		atomic.Operation = "u" + operation + "_wrap"
	case operation == "cas" && in.Type().IsInt():
		old, _ := s.swapIfEqual(atomic, in.Args(), align)
		return []scalar{old}
	case operation == "cas":
		s.unsupported("compare-and-swap of %s", in.Type())
	}
	return s.modify(atomic, in.Operand(0), in.Operand(1), align)
}

// formerIntrinsic selects those that LLVM 22 turns into plain IR as it reads them. Nothing has checked their types.
func (s *selector) formerIntrinsic(in *ir.Instr, name string) (result []scalar, ok bool) {
	t, args := in.Type(), in.Args()
	has := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch signature := in.ElemType().String(); {
	case has("atomic.load.") && len(args) == 2 && args[0].Type().IsPtr() && args[1].Type() == t:
		atomic := ir.Atomic{Ordering: ir.SeqCst, Operation: "fadd"}
		if t.IsInt() && (has("atomic.load.inc.") || has("atomic.load.dec.")) {
			atomic.Operation = "u" + name[len("atomic.load."):][:3] + "_wrap"
		} else if !t.IsFloat() || !has("atomic.load.add.") {
			return nil, false
		}
		return s.modify(atomic, args[0], args[1], s.layout.StoreSize(t)), true
	case has("ptr.") && len(args) == 1 && args[0].Type().IsPtr() && t.IsPtr():
		return []scalar{s.cast(ir.AddrSpaceCast, s.value(args[0])[0], args[0].Type(), t)}, true
	case has("bitcast.") && len(args) == 1 && ir.ValidCast(ir.BitCast, args[0].Type(), t):
		return s.regroup(s.value(args[0]), s.leafTypes(t)...), true
	case name == "h2f" && signature == "float (i16)":
		return s.numeric("convert.from.fp16", t, args), true
	case name == "swap.lo.hi.b64" && signature == "i64 (i64)":
		x := s.value(args[0])[0]
		return []scalar{s.funnel(true, x, x, number(t, 32))}, true
	case has("rotate.") && (signature == "i32 (i32, i32)" || signature == "i64 (i64, i32)"):
		x := s.value(args[0])[0]
		return []scalar{s.funnel(!has("rotate.right"), x, x, s.as(s.value(args[1])[0], t))}, true
	case slices.Contains([]string{"barrier0.popc", "barrier0.and", "barrier0.or"}, name) && signature == "i32 (i32)":
		mnemonic, total := "bar.red.popc.u32", s.newWord(32)
		if name != "barrier0.popc" {
			mnemonic, total = "bar.red"+name[len("barrier0"):]+".pred", s.newWord(1)
		}
		s.emit(mnemonic, mir.SideEffects, "", append(defs(total), s.uses(count(0), s.isNonzero(s.value(args[0])[0]))...)...)
		return []scalar{s.as(s.whole(total), t)}, true
	}
	return nil, false
}

func (s *selector) specialRegister(name string, t *ir.Type) []scalar {
	result := s.fresh(t)
	w := result[0].words[0]
	s.emit(w.typed("mov", "u"), mir.SideEffects, "", mir.Def(w.reg), mir.Literal("%"+name))
	return result
}

// readRegister selects one of llvm.nvvm.read.ptx.sreg.
func (s *selector) readRegister(name string, t *ir.Type) []scalar {
	switch {
	case name == "warpsize":
		return []scalar{number(t, 32)}
	case strings.Contains(name, "cluster"):
		s.need(clusters, "register of a cluster")
	case name == "aggr_smem_size":
		s.need(ptx.Level{SM: 90, PTX: 81}, "register %"+name)
	case strings.HasSuffix(name, "smem_size"):
		s.need(ptx.Level{PTX: 41}, "register %"+name)
	}
	if first, rest, ok := strings.Cut(name, "."); ok && len(rest) > 1 {
		name = first + "_" + rest
	}
	return s.specialRegister(name, t)
}
