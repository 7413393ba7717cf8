package prepare

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// longestCopy bounds the copies that must have no loop: those of memcpy.inline and of byval arguments.
const longestCopy = 1 << 14

// transfer spells out a copy or a fill of a known length, and reports whether the call is one.
func (w *rewriter) transfer() bool {
	name := strings.TrimSuffix(w.in.Intrinsic(), ".inline")
	if name != "llvm.memcpy" && name != "llvm.memmove" && name != "llvm.memset" {
		return false
	}
	size := ir.IntOf(w.in.Operand(2))
	if size == nil || size.Uint64() > longestCopy {
		return false
	}
	to, from := w.pointerArgument(0), w.pointerArgument(1)
	volatile := !ir.IsZero(w.in.Operand(3))
	to.volatile, from.volatile = volatile, volatile
	if name != "llvm.memset" {
		w.copy(to, from, size.Uint64(), name == "llvm.memmove")
		return true
	}
	pattern := w.opInt(ir.Mul, w.resize(ir.ZExt, w.in.Operand(1), 32), 0x01010101)
	for at := uint64(0); at < size.Uint64(); {
		bytes := min(pieceOf(size.Uint64()-at), 4)
		w.store(to, at, w.resize(ir.Trunc, pattern, int(8*bytes)))
		at += bytes
	}
	return true
}

// place is one side of a copy.
type place struct {
	pointer  ir.Value
	align    uint64
	volatile bool
}

func (w *rewriter) pointerArgument(i int) place {
	align, _ := w.in.ArgAttr(i, "align")
	return place{pointer: w.in.Operand(i), align: max(align.Int, 1)}
}

// pieceOf is how many of the bytes that are left the next access takes.
func pieceOf(left uint64) uint64 {
	bytes := uint64(16)
	for bytes > left {
		bytes /= 2
	}
	return bytes
}

func (w *rewriter) copy(to, from place, size uint64, overlapping bool) {
	var held []ir.Value
	stored := uint64(0)
	for at := uint64(0); at < size; {
		bytes := pieceOf(size - at)
		t := w.m.IntType(int(8 * bytes))
		if bytes > 4 {
			t = w.m.VectorType(bytes/4, w.m.IntType(32), false)
		}
		held = append(held, from.describe(w.Load(t, w.offset(from, at), ""), at))
		if at += bytes; overlapping && at < size {
			continue
		}
		for _, v := range held {
			w.store(to, stored, v)
			stored += w.m.DataLayout.StoreSize(v.Type())
		}
		held = nil
	}
}

func (w *rewriter) store(to place, at uint64, v ir.Value) {
	to.describe(w.Store(v, w.offset(to, at)), at)
}

func (w *rewriter) offset(p place, at uint64) ir.Value {
	if at == 0 {
		return p.pointer
	}
	return w.GEP(ir.InBounds|ir.NUSW, w.m.IntType(8), "", p.pointer, w.index(at))
}

func (p place) describe(access *ir.Instr, at uint64) *ir.Instr {
	both := p.align | at
	if access.SetAlign(both & -both); p.volatile {
		access.SetFlags(ir.Volatile)
	}
	return access
}

// copyByValue makes the copy that each byval argument stands for, so that only a pointer is passed.
func (w *rewriter) copyByValue() {
	for i := range w.in.NumArgs() {
		byval, ok := w.in.ArgAttr(i, "byval")
		if !ok || w.m.DataLayout.Size(byval.Type) > longestCopy {
			continue
		}
		from := w.pointerArgument(i)
		room := ir.Before(w.in.Func().Entry().First()).For(w.in, "to hold its byval argument").Alloca(byval.Type, "byval")
		room.SetAlign(max(room.Align(), from.align))
		if room.Type() == from.pointer.Type() {
			w.copy(place{pointer: room, align: room.Align()}, from, w.m.DataLayout.Size(byval.Type), false)
			w.in.SetOperand(i, room)
			attrs := w.in.Attrs()
			w.in.SetAttrs(attrs.WithParam(i, w.m.RemoveAttrs(attrs.Param(i), "byval")))
		}
	}
}

// atomicLoop retries an atomicrmw that has no instruction until its compare-and-swap succeeds. Otherwise it returns nil.
func (w *rewriter) atomicLoop() (old ir.Value) {
	atomic, t, address := w.in.Atomic(), w.in.Type(), w.in.Address()
	bits, combine := int(w.m.DataLayout.Bits(t)), w.combiner(atomic.Operation)
	if combine == nil || bits != 32 && bits != 64 || t.IsInt() && atomic.Operation != "nand" {
		return nil
	}
	integer := w.m.IntType(bits)
	guess := w.Load(integer, address, "")
	guess.SetAtomic(ir.Atomic{Ordering: ir.Monotonic, Scope: atomic.Scope})
	w.loop("atomicrmw", func(head, loop *ir.Block) ir.Value {
		expected := w.Phi(integer, "expected")
		convert := func(v ir.Value, to *ir.Type) ir.Value {
			if v.Type() == to {
				return v
			}
			return w.Cast(ir.BitCast, v, to, "")
		}
		old = convert(expected, t)
		pair := w.m.StructType([]*ir.Type{integer, w.m.IntType(1)}, false)
		swap := w.Instr(ir.CmpXchg, pair, "", address, expected, convert(combine(old, w.in.Operand(1)), integer))
		swap.SetAlign(w.in.Align())
		swap.SetAtomic(ir.Atomic{Ordering: atomic.Ordering, Failure: ir.Monotonic, Scope: atomic.Scope})
		expected.AddIncoming(guess, head)
		expected.AddIncoming(w.ExtractValue(swap, "", 0), loop)
		return w.ExtractValue(swap, "swapped", 1)
	})
	return old
}
