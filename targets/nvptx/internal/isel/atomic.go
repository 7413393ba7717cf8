package isel

import (
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
)

// scope is PTX's modifier for a syncscope.
func (s *selector) scope(atomic ir.Atomic) string {
	switch atomic.Scope {
	case "":
		return ".sys"
	case "device":
		return ".gpu"
	case "block", "singlethread":
		return ".cta"
	case "cluster":
		s.need(clusters, "syncscope of a cluster")
		return ".cluster"
	}
	s.unsupported("syncscope(%.40q) for NVPTX", atomic.Scope)
	return ""
}

func (s *selector) fence(atomic ir.Atomic) {
	mnemonic := "fence.acq_rel" + s.scope(atomic)
	switch {
	case !s.target.Has(memoryModel) && atomic.Scope == "device":
		mnemonic = "membar.gl"
	case !s.target.Has(memoryModel):
		mnemonic = "membar" + s.scope(atomic)
	case atomic.Ordering == ir.SeqCst:
		mnemonic = "fence.sc" + s.scope(atomic)
	}
	s.emit(mnemonic, mir.SideEffects, "")
}

// fenced runs an access with the modifiers, and between the fences, that an ordering takes.
// Before sm_70 there are no modifiers, and fences do it all.
func (s *selector) fenced(atomic ir.Atomic, reads, writes bool, access func(manner string)) {
	has := func(o ir.Ordering) bool { return atomic.Ordering == o || atomic.Ordering >= ir.AcqRel }
	acquires, releases := reads && has(ir.Acquire), writes && has(ir.Release)
	modern := s.target.Has(memoryModel)
	if atomic.Ordering == ir.SeqCst || releases && !modern {
		s.fence(atomic)
	}
	switch {
	case !modern && reads != writes:
		access(".volatile")
	case !modern && s.target.Has(scopedAtomics):
		access(s.scope(atomic))
	case !modern:
		access("")
	case acquires && releases:
		access(".acq_rel" + s.scope(atomic))
	case acquires:
		access(".acquire" + s.scope(atomic))
	case releases:
		access(".release" + s.scope(atomic))
	default:
		access(".relaxed" + s.scope(atomic))
	}
	if acquires && !modern {
		s.fence(atomic)
	}
}

// isPrivate reports whether no other thread can write to a place.
func (p place) isPrivate() bool { return !isShared(p.space) || p.base.Kind == mir.FrameOperand }

// atomicType is the integer as which a value is accessed atomically.
func (s *selector) atomicType(t *ir.Type, align uint64) *ir.Type {
	size := s.layout.StoreSize(t)
	if size > 8 || size > align || size&(size-1) != 0 {
		s.unsupported("atomic access to %s with alignment %d: it must be aligned to its size, of at most 8 bytes", t, align)
	}
	return s.module.IntType(8 * int(size))
}

// ordered does a load or a store with its ordering.
func (s *selector) ordered(in *ir.Instr, a access, t *ir.Type, plain func(access)) {
	if in.Atomic().Ordering == ir.NotAtomic || a.isPrivate() {
		plain(a)
		return
	}
	if s.atomicType(t, a.align); t.IsVector() {
		s.unsupported("atomic %s of a vector", in.Op)
	}
	s.fenced(in.Atomic(), in.Op == ir.Load, in.Op == ir.Store, func(manner string) {
		a.manner = manner
		plain(a)
	})
}

// atom is one instruction, with an operation and a type such as "add.u32".
func (s *selector) atom(atomic ir.Atomic, p place, operation string, args ...word) word {
	old := s.newWord(args[0].width)
	s.fenced(atomic, true, true, func(manner string) {
		operands := append(append(defs(old), p.operands()...), s.uses(args...)...)
		s.emit("atom"+manner+s.stateSpace(p.space)+"."+operation, mir.MayLoad|mir.MayStore, "!?, @, "+list(len(args)), operands...)
	})
	return old
}

// nativeAtomic is PTX's name and type for an operation, or empty if it has none.
func (s *selector) nativeAtomic(operation string, t *ir.Type) string {
	width := strconv.Itoa(t.Bits)
	switch {
	case operation == "fadd":
		if t.Kind == ir.FloatKind || t.Kind == ir.DoubleKind && s.target.Has(scopedAtomics) {
			return "add.f" + width
		}
		if t.Kind == ir.HalfKind && s.target.Has(halfAtomics) || t.Kind == ir.BFloatKind && s.target.Has(bfloatArithmetic) {
			return "add.noftz" + s.floatSuffix(t)
		}
	case t.Bits < 32:
	case operation == "xchg":
		return "exch.b" + width
	case operation == "add", operation == "sub":
		return "add.u" + width
	case t.Bits == 64 && !s.target.Has(wideAtomics):
	case operation == "and", operation == "or", operation == "xor":
		return operation + ".b" + width
	case operation == "min", operation == "max":
		return operation + ".s" + width
	case operation == "umin", operation == "umax":
		return operation[1:] + ".u" + width
	case t.Bits == 32 && (operation == "uinc_wrap" || operation == "udec_wrap"):
		return operation[1:4] + ".u32"
	}
	return ""
}

// modify is atomicrmw.
func (s *selector) modify(atomic ir.Atomic, pointer, operand ir.Value, align uint64) []scalar {
	a, t, value := s.writable(s.accessTo(pointer, align, false)), operand.Type(), s.value(operand)
	s.atomicType(t, align)
	if native := s.nativeAtomic(atomic.Operation, value[0].t); native != "" && len(value) == 1 && !a.isPrivate() {
		x := value[0]
		switch atomic.Operation {
		case "sub":
			x = s.negate(x)
		case "xchg":
			x = s.whole(x.words[0])
		}
		return []scalar{{value[0].t, []word{s.atom(atomic, a.place, native, s.source(x))}}}
	}
	return s.update(atomic, a, t, func(old []scalar) (updated []scalar) {
		for i, x := range old {
			updated = append(updated, s.modified(atomic.Operation, x, value[i]))
		}
		return updated
	})
}

// modified is what an atomicrmw stores.
func (s *selector) modified(operation string, old, x scalar) scalar {
	for _, op := range [...]ir.Opcode{ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor} {
		if operation == op.String() {
			return s.integer(op, old, x)
		}
	}
	switch operation {
	case "xchg":
		return x
	case "nand":
		return s.complement(s.integer(ir.And, old, x))
	case "min", "max":
		return s.extreme(extremeRelation("s"+operation), old, x)
	case "umin", "umax":
		return s.extreme(extremeRelation(operation), old, x)
	case "uinc_wrap":
		return s.choice(s.compare(ir.UGE, old, x), number(x.t, 0), s.integer(ir.Add, old, number(x.t, 1)))
	case "udec_wrap":
		return s.choice(s.or(s.isZero(old), s.compare(ir.UGT, old, x)), x, s.integer(ir.Sub, old, number(x.t, 1)))
	case "usub_cond":
		return s.choice(s.compare(ir.UGE, old, x), s.integer(ir.Sub, old, x), old)
	case "usub_sat":
		return s.saturating("usub", old, x)
	case "fadd":
		return s.floating(ir.FAdd, old, x)
	case "fsub":
		return s.floating(ir.FSub, old, x)
	case "fmin", "fmax":
		operation += "num"
	}
	result, _ := s.floatIntrinsic(operation[1:], x.t, []scalar{old, x})
	return result
}

// update changes memory atomically in any way, and gives what was there. It tries atom.cas until no other
// thread came between. That needs 32 bits, so a narrower value is changed within the word around it.
func (s *selector) update(atomic ir.Atomic, a access, t *ir.Type, change func(old []scalar) []scalar) []scalar {
	if a.isPrivate() {
		old := s.read(a, t)
		s.write(a, t, change(old))
		return old
	}
	own := s.atomicType(t, a.align)
	s.explain("nvptx-isel.atomic-loop", passes.Code("type", t.String()), passes.Code("cpu", s.target.CPU))
	unit, shift := s.module.IntType(max(own.Bits, 32)), count(0)
	if own.Bits < 32 && a.align < 4 {
		address := s.pointerTo(a.place, a.space)
		shift = s.shiftLeft(s.and(s.convert(address, 32, false), count(3)), count(3))
		a.place = place{base: mir.Use(s.and(address, constant(address.width, ^uint64(3))).reg), space: a.space}
	}
	a.align, a.manner = uint64(unit.Bits/8), ".volatile"
	others := s.not(s.shiftLeft(constant(unit.Bits, lowBits(own.Bits)), shift))
	var old []scalar
	s.loop(s.read(a, unit), func(state []scalar) ([]scalar, word) {
		expected := state[0].words[0]
		old = s.regroup([]scalar{s.whole(s.shiftRight(expected, shift, false))}, s.leafTypes(t)...)
		wanted := s.or(s.and(expected, others), s.shiftLeft(s.regroup(change(old), unit)[0].words[0], shift))
		found := s.atom(atomic, a.place, expected.typed("cas", "b"), expected, wanted)
		return []scalar{s.whole(found)}, s.test("ne", "b", found, expected)
	})
	return old
}

// compareAndSwap is cmpxchg. One ordering serves for success and failure, so it is the stronger.
func (s *selector) compareAndSwap(in *ir.Instr) []scalar {
	atomic := in.Atomic()
	if atomic.Ordering == ir.Release && atomic.Failure == ir.Acquire {
		atomic.Ordering = ir.AcqRel
	}
	atomic.Ordering = max(atomic.Ordering, atomic.Failure)
	old, expected := s.swapIfEqual(atomic, in.Operands(), in.Align())
	return []scalar{old, s.whole(s.compare(ir.EQ, old, expected))}
}

// swapIfEqual takes a pointer, the value that is expected there, and the one that is wanted.
func (s *selector) swapIfEqual(atomic ir.Atomic, operands []ir.Value, align uint64) (old, expected scalar) {
	a, t := s.writable(s.accessTo(operands[0], align, false)), operands[1].Type()
	expected, wanted := s.value(operands[1])[0], s.value(operands[2])[0]
	if s.atomicType(t, align).Bits >= 32 && !a.isPrivate() {
		return s.whole(s.atom(atomic, a.place, wanted.words[0].typed("cas", "b"), expected.words[0], wanted.words[0])), expected
	}
	return s.update(atomic, a, t, func(old []scalar) []scalar {
		return []scalar{s.choice(s.compare(ir.EQ, old[0], expected), wanted, old[0])}
	})[0], expected
}
