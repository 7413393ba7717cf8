package isel

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// word is 32 bits of a value. Those above a narrower integer or a half are arbitrary.
// An i1 is exactly 0 or 1, or else a lane mask.
type word struct {
	// reg is nil for the constant in bits.
	reg  *mir.Reg
	part int
	bits uint32
	// mask says that all of reg is a bit for each lane. Those of inactive lanes are arbitrary.
	mask bool
}

// value has the words of each element or member in turn, the lowest first. No two share a word.
type value []word

// mostWords bounds a value.
const mostWords = 1024

func imm(n int64) word { return word{bits: uint32(n)} }

func imm64(n int64) value { return value{imm(n), imm(n >> 32)} }

func (w word) is(n int64) bool { return w.reg == nil && w.bits == uint32(n) }

func (w word) bank() gcn.Bank {
	if w.reg == nil {
		return gcn.Scalar
	}
	bank, _ := code.Shape(w.reg)
	return bank
}

func (w word) isScalar() bool { return !w.mask && w.bank() == gcn.Scalar }

func (v value) isScalar() bool {
	return !slices.ContainsFunc(v, func(w word) bool { return !w.isScalar() })
}

// bank is where all of the words can be.
func (v value) bank() gcn.Bank {
	if v.isScalar() {
		return gcn.Scalar
	}
	return gcn.Vector
}

// constant is the value of one or two words, sign-extended, if they are constants.
func (v value) constant() (int64, bool) {
	if len(v) == 2 {
		return int64(v[1].bits)<<32 | int64(v[0].bits), v[0].reg == nil && v[1].reg == nil
	}
	return int64(int32(v[0].bits)), len(v) == 1 && v[0].reg == nil
}

func wordsOf(r *mir.Reg) value {
	_, width := code.Shape(r)
	words := make(value, width)
	for i := range words {
		words[i] = word{reg: r, part: i}
	}
	return words
}

func (s *selector) bits(t *ir.Type) int { return int(s.layout.Bits(t)) }

// count is how many words a value of a type has.
func (s *selector) count(t *ir.Type) (n int) {
	switch {
	case t.IsVoid():
	case t.Kind == ir.StructKind:
		if known, ok := s.structWords[t]; ok {
			return known
		}
		for _, field := range t.Fields {
			n += s.count(field)
		}
		s.structWords[t] = n
	case t.Kind == ir.ArrayKind, t.IsVector() && !t.Scalable:
		n = int(min(t.Len, mostWords+1)) * s.count(t.Elem)
	case t.IsInt(), t.IsFloat(), t.IsPtr():
		n = (s.bits(t) + 31) / 32
	default:
		s.unsupported("type %v on AMDGPU", t)
	}
	if n > mostWords {
		s.unsupported("type %v on AMDGPU: a value may have %d bytes at most", t, 4*mostWords)
	}
	return n
}

// get is the words of an operand. Addresses that are cheap to make are made again for each use.
func (s *selector) get(v ir.Value) value {
	switch v := v.(type) {
	case *ir.Const:
		return s.constant(v)
	case *ir.Global:
		return s.addressOf(v)
	case ir.Local:
		if slot := s.allocas[v]; slot != nil {
			return s.frameAddress(slot)
		}
		return s.values[v.ID()]
	}
	return nil
}

func (s *selector) frameAddress(slot *mir.FrameObject) value {
	return wordsOf(s.result("V_MOV_B32_e32", gcn.Vector, 1, mir.FrameIndex(slot)))
}

func (s *selector) constant(c *ir.Const) value {
	t := c.Type()
	words := make(value, s.count(t))
	switch {
	case c.Kind == ir.ZeroConst || ir.IsUndef(c) || len(words) == 0:
	case c.Kind == ir.IntConst:
		for i, n := 0, c.Unsigned(); i < len(words); i++ {
			words[i].bits = uint32(n.Uint64())
			n.Rsh(n, 32)
		}
	case c.Kind == ir.FloatConst:
		lo, hi := c.FloatBits()
		copy(words, append(imm64(int64(lo)), imm64(int64(hi))...))
	case c.Kind == ir.AggregateConst, c.Kind == ir.BytesConst, c.Kind == ir.SplatConst:
		words = nil
		for i := range t.NumMembers() {
			words = append(words, s.get(s.run.Module.Member(c, i))...)
		}
	default:
		s.unsupported("constant %.60s on AMDGPU", c)
	}
	return words
}

func (s *selector) addressOf(g *ir.Global) value {
	if address, ok := s.program.Addresses[g]; ok {
		if g.Init != nil && !ir.IsUndef(g.Init) {
			s.unsupported("initializer for %v, which is in local memory", g)
		}
		return value{imm(int64(address))}
	}
	if space := g.Type().AddrSpace; space != abi.Flat && space != abi.Global && space != abi.Constant || g.ThreadLocal != "" {
		s.unsupported("use of %v: a global must be in address space 0, 1, 3 or 4, and not thread-local", g)
	}
	symbol := mir.Global(g)
	if !g.DSOLocal && !g.Linkage.IsLocal() && g.Visibility == "" {
		symbol.TargetFlags = code.ThroughGOT
	}
	return wordsOf(s.result("SI_PC_ADD_REL_OFFSET", gcn.Scalar, 2, symbol))
}

// field is where in memory a word of a value goes, in bits.
type field struct{ at, bits int }

func (s *selector) fields(list []field, t *ir.Type, at int) []field {
	switch {
	case s.count(t) == 0:
	case t.Kind == ir.StructKind:
		for i, offset := range s.layout.Struct(t).Offsets {
			list = s.fields(list, t.Fields[i], at+8*int(offset))
		}
	case t.Kind == ir.ArrayKind, t.IsVector():
		step := s.bits(t.Elem)
		if !t.IsVector() {
			step = 8 * int(s.layout.Size(t.Elem))
		}
		for i := range int(t.Len) {
			list = s.fields(list, t.Elem, at+i*step)
		}
	default:
		for done := 0; done < s.bits(t); done += 32 {
			list = append(list, field{at + done, min(s.bits(t)-done, 32)})
		}
	}
	return list
}

// pack is a value as it lies in memory.
func (s *selector) pack(t *ir.Type, v value) value {
	image := make(value, (s.layout.StoreSize(t)+3)/4)
	fields := s.fields(nil, t, 0)
	for i, f := range fields {
		w, at, shift := s.number(v[i]), f.at/32, int64(f.at%32)
		if i < len(fields)-1 || f.bits%8 != 0 {
			w = s.extend(value{w}, f.bits, false)[0]
		}
		if image[at] = s.alu(or, image[at], s.alu(shl, w, imm(shift))); int(shift)+f.bits > 32 {
			image[at+1] = s.alu(lshr, w, imm(32-shift))
		}
	}
	return image
}

// unpack takes a value out of words of memory, in which it starts at a bit.
func (s *selector) unpack(t *ir.Type, image value, start int) (v value) {
	for _, f := range s.fields(nil, t, start) {
		at, shift := f.at/32, int64(f.at%32)
		w := s.alu(lshr, image[at], imm(shift))
		if int(shift)+f.bits > 32 {
			w = s.alu(or, w, s.alu(shl, image[at+1], imm(32-shift)))
		}
		if f.bits == 1 {
			w = s.alu(and, w, imm(1))
		}
		v = append(v, w)
	}
	return v
}

// elementwise applies an operation to each element of its vector operands, or once to scalars.
func (s *selector) elementwise(in *ir.Instr, operands []ir.Value, operation func(*ir.Instr, []value) value) (result value) {
	s.count(in.Type())
	whole, elements := make([]value, len(operands)), 1
	for i, operand := range operands {
		if whole[i] = s.get(operand); operand.Type().IsVector() && (in.Op != ir.Select || i == 0) {
			elements = int(operand.Type().Len)
		}
	}
	for e := range elements {
		parts := slices.Clone(whole)
		for i, v := range whole {
			if n := len(v) / elements; operands[i].Type().IsVector() {
				parts[i] = v[e*n : (e+1)*n]
			}
		}
		result = append(result, operation(in, parts)...)
	}
	return result
}

func (s *selector) rearrange(in *ir.Instr) (result value) {
	t, vector := in.Operand(0).Type(), s.get(in.Operand(0))
	n := s.count(t.Elem)
	if in.Op == ir.ShuffleVector {
		both, picks := slices.Concat(vector, s.get(in.Operand(1))), s.get(in.Operand(2))
		for _, pick := range picks {
			result = append(result, both[int(pick.bits)*n:][:n]...)
		}
		return result
	}
	last := in.Operand(in.NumOperands() - 1)
	index := s.extend(s.numbers(s.get(last)), min(s.bits(last.Type()), 32), false)[:1]
	for e := range int(t.Len) {
		element, here := vector[e*n:][:n], s.compare(ir.EQ, index, value{imm(int64(e))})
		switch {
		case in.Op == ir.InsertElement:
			result = append(result, s.choose(here, s.get(in.Operand(1)), element)...)
		case e == 0:
			result = element
		default:
			result = s.choose(here, element, result)
		}
	}
	return result
}

func (s *selector) member(in *ir.Instr) value {
	t, whole, first := in.Operand(0).Type(), s.get(in.Operand(0)), 0
	for _, index := range in.Indices() {
		if t.Kind == ir.ArrayKind {
			first += int(index) * s.count(t.Elem)
		} else {
			for _, field := range t.Fields[:index] {
				first += s.count(field)
			}
		}
		t = t.Member(uint64(index))
	}
	if in.Op == ir.ExtractValue {
		return whole[first:][:s.count(t)]
	}
	return slices.Concat(whole[:first], s.get(in.Operand(1)), whole[first+s.count(t):])
}
