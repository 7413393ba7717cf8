package isel

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// access is where and how to load or store.
type access struct {
	place
	align uint64
	// manner is a modifier such as ".volatile".
	manner string
}

func (s *selector) accessTo(pointer ir.Value, align uint64, volatile bool) access {
	a := access{place: s.placeOf(pointer), align: max(align, 1)}
	if volatile && isShared(a.space) {
		a.manner = ".volatile"
	}
	return a
}

// isShared reports whether another thread can write to a space. Only then does PTX have volatile and atomic accesses.
func isShared(space uint32) bool {
	return space != ptx.Local && space != ptx.Const && space != ptx.Param
}

// piece is a number of bytes that one operand of a load or a store holds.
type piece struct {
	offset, size uint64
	word
}

// alignAt is the alignment of the address at an offset.
func (a access) alignAt(offset uint64) uint64 { return 1 << bits.TrailingZeros64(a.align|offset) }

// cut divides some bytes into pieces that are aligned to their size, as PTX demands, and gives the type of each.
func (s *selector) cut(a access, offset, size uint64) (pieces []piece, types []*ir.Type) {
	for end := offset + size; offset < end; {
		step := min(a.alignAt(offset), 8, 1<<(bits.Len64(end-offset)-1))
		pieces, types = append(pieces, piece{offset: offset, size: step}), append(types, s.module.IntType(8*int(step)))
		offset += step
	}
	return pieces, types
}

func (f field) size() uint64 { return uint64(len(f.leaves)*f.leaves[0].Bits+7) / 8 }

// transfer loads or stores pieces, two or four at once where they are neighbours and the alignment allows.
func (s *selector) transfer(verb string, a access, pieces []piece) {
	for len(pieces) > 0 {
		first, n := pieces[0], 1
		for n < len(pieces) && n < 4 && pieces[n].size == first.size && pieces[n].offset == first.offset+uint64(n)*first.size {
			n++
		}
		n = int(min(1<<(bits.Len(uint(n))-1), min(a.alignAt(first.offset), 16)/first.size))
		mnemonic := verb + a.manner + s.stateSpace(a.space)
		if n > 1 {
			mnemonic += ".v" + strconv.Itoa(n)
		}
		mnemonic += ".b" + strconv.Itoa(8*int(first.size))
		var words []word
		for _, p := range pieces[:n] {
			words = append(words, p.word)
		}
		if address := a.plus(first.offset).operands(); verb == "st" {
			s.emit(mnemonic, mir.MayStore, "!@, "+vector(n), append(address, s.uses(words...)...)...)
		} else {
			s.emit(mnemonic, mir.MayLoad, "!"+vector(n)+", @", append(defs(words...), address...)...)
		}
		pieces = pieces[n:]
	}
}

func holding(pieces []piece, scalars []scalar) []piece {
	for i, x := range scalars {
		pieces[i].word = x.words[0]
	}
	return pieces
}

func (s *selector) read(a access, t *ir.Type) []scalar { return s.readWith("ld", a, t) }

func (s *selector) readWith(verb string, a access, t *ir.Type) (result []scalar) {
	var all []piece
	var parts [][]scalar
	for _, f := range s.fieldsOf(t) {
		pieces, types := s.cut(a, f.offset, f.size())
		loaded := s.fresh(types...)
		all, parts = append(all, holding(pieces, loaded)...), append(parts, loaded)
	}
	s.transfer(verb, a, all)
	for i, f := range s.fieldsOf(t) {
		result = append(result, s.regroup(parts[i], f.leaves...)...)
	}
	return result
}

func (s *selector) write(a access, t *ir.Type, value []scalar) {
	var all []piece
	for _, f := range s.fieldsOf(t) {
		pieces, types := s.cut(a, f.offset, f.size())
		all, value = append(all, holding(pieces, s.regroup(value[:len(f.leaves)], types...))...), value[len(f.leaves):]
	}
	s.transfer("st", a, all)
}

// writable refuses an access that cannot be a store.
func (s *selector) writable(a access) access {
	if a.space == ptx.Const || a.space == ptx.Param {
		s.unsupported("write to the %s space, which is read-only", s.stateSpace(a.space))
	}
	return a
}

// explainSplit remarks on a load or a store whose alignment is too low for one of its numbers.
func (s *selector) explainSplit(t *ir.Type, align uint64) {
	if slices.ContainsFunc(s.fieldsOf(t), func(f field) bool { return 2*align <= min(f.size(), 8) }) {
		s.explain("nvptx-isel.split-access", passes.Bytes("align", align))
	}
}

func (s *selector) load(in *ir.Instr) {
	s.explainSplit(in.Type(), in.Align())
	a := s.accessTo(in.Address(), in.Align(), in.Has(ir.Volatile))
	s.ordered(in, a, in.Type(), func(a access) { s.values[in] = s.read(a, in.Type()) })
}

func (s *selector) store(in *ir.Instr) {
	t, value := in.Operand(0).Type(), s.value(in.Operand(0))
	s.explainSplit(t, in.Align())
	s.ordered(in, s.writable(s.accessTo(in.Address(), in.Align(), in.Has(ir.Volatile))), t, func(a access) { s.write(a, t, value) })
}

// cutBytes is cut for a copy or a fill.
func (s *selector) cutBytes(a access, size uint64) ([]piece, []*ir.Type) {
	if size/min(a.align, 8) > mostWords {
		s.unsupported("copy of %d bytes without a loop", size)
	}
	return s.cut(a, 0, size)
}

// copyBytes loads everything before it stores anything, so the two places may overlap.
func (s *selector) copyBytes(to, from access, size uint64) {
	pieces, types := s.cutBytes(access{align: min(to.align, from.align)}, size)
	s.transfer("ld", from, holding(pieces, s.fresh(types...)))
	s.transfer("st", to, pieces)
}

// memoryIntrinsic selects memcpy, memmove and memset of a constant length.
func (s *selector) memoryIntrinsic(in *ir.Instr) {
	length := ir.IntOf(in.Operand(2))
	if length == nil {
		s.unsupported("%s of a variable length at instruction selection: run nvptx-lower-aggr-copies first", in.Intrinsic())
	}
	alignOf := func(i int) uint64 {
		stated, _ := in.ArgAttr(i, "align")
		if p := s.places[in.Operand(i)]; p.base.Kind == mir.FrameOperand {
			return max(stated.Int, access{align: p.base.Slot.Align}.alignAt(uint64(p.offset)))
		}
		return stated.Int
	}
	volatile := !ir.IsZero(in.Operand(3))
	to := s.writable(s.accessTo(in.Operand(0), alignOf(0), volatile))
	if in.Operand(1).Type().IsPtr() {
		s.copyBytes(to, s.accessTo(in.Operand(1), alignOf(1), volatile), length.Uint64())
		return
	}
	pieces, types := s.cutBytes(to, length.Uint64())
	var fills [9]word // by size
	for i, p := range pieces {
		if fills[p.size].width == 0 {
			one := s.as(s.value(in.Operand(1))[0], types[i]).words[0]
			fills[p.size] = s.mulWords(one, constant(one.width, lowBits(types[i].Bits)/0xff))
		}
		pieces[i].word = fills[p.size]
	}
	s.transfer("st", to, pieces)
}
