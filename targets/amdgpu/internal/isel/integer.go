package isel

import (
	"math/bits"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// aluOp is an operation on two words that both units have.
type aluOp uint8

const (
	add aluOp = iota
	mul
	mulHigh
	and
	or
	xor
	smin
	smax
	umin
	umax
	// Those from here on do not commute.
	sub
	shl
	lshr
	ashr
)

var aluOps = [...]struct {
	scalar, vector string
	op             ir.Opcode
	intrinsic      string
}{
	add: {"S_ADD_I32", "V_ADD_U32", ir.Add, ""}, sub: {"S_SUB_I32", "V_SUB_U32", ir.Sub, ""},
	mul: {"S_MUL_I32", "V_MUL_LO_U32", ir.Mul, ""}, mulHigh: {"S_MUL_HI_U32", "V_MUL_HI_U32", ir.Invalid, ""},
	and: {"S_AND_B32", "V_AND_B32", ir.And, ""}, or: {"S_OR_B32", "V_OR_B32", ir.Or, ""}, xor: {"S_XOR_B32", "V_XOR_B32", ir.Xor, ""},
	smin: {"S_MIN_I32", "V_MIN_I32", ir.Call, "llvm.smin"}, smax: {"S_MAX_I32", "V_MAX_I32", ir.Call, "llvm.smax"},
	umin: {"S_MIN_U32", "V_MIN_U32", ir.Call, "llvm.umin"}, umax: {"S_MAX_U32", "V_MAX_U32", ir.Call, "llvm.umax"},
	shl: {"S_LSHL_B32", "V_LSHLREV_B32", ir.Shl, ""}, lshr: {"S_LSHR_B32", "V_LSHRREV_B32", ir.LShr, ""},
	ashr: {"S_ASHR_I32", "V_ASHRREV_I32", ir.AShr, ""},
}

func aluOpOf(in *ir.Instr) (aluOp, bool) {
	for op, row := range aluOps {
		if row.op == in.Op && row.intrinsic == in.Intrinsic() {
			return aluOp(op), true
		}
	}
	return 0, false
}

// fold computes what splitting values into words leaves constant.
func fold(op aluOp, a, b uint32) (uint32, bool) {
	switch op {
	case add:
		return a + b, true
	case mul:
		return a * b, true
	case and:
		return a & b, true
	case or:
		return a | b, true
	case shl:
		return a << (b & 31), true
	case lshr:
		return a >> (b & 31), true
	case ashr:
		return uint32(int32(a) >> (b & 31)), true
	}
	return 0, false
}

func (s *selector) alu(op aluOp, a, b word) word {
	if a.reg == nil && op < sub {
		a, b = b, a
	}
	if n, ok := fold(op, a.bits, b.bits); ok && a.reg == nil && b.reg == nil {
		return word{bits: n}
	}
	switch {
	case b.is(0) && op >= mul && op <= and:
		return b
	case b.is(0) && (op < smin || op >= sub), b.is(-1) && op == and:
		return a
	case op == mul && b.reg == nil && bits.OnesCount32(b.bits) == 1:
		return s.alu(shl, a, imm(int64(bits.TrailingZeros32(b.bits))))
	case a.isScalar() && b.isScalar():
		return s.op32(aluOps[op].scalar, a, b)
	case op >= shl || op < sub && b.isScalar():
		a, b = b, a
	}
	return s.op32(aluOps[op].vector, a, b)
}

// extend makes the bits above an integer's width, in the words that it has, zeros or copies of its sign.
func (s *selector) extend(v value, width int, signed bool) value {
	top, spare := (width-1)/32, int64(-width&31)
	v = append(value{}, v...)
	if signed {
		v[top] = s.alu(ashr, s.alu(shl, v[top], imm(spare)), imm(spare))
	} else if width != 1 {
		v[top] = s.alu(and, v[top], imm(1<<(32-spare)-1))
	}
	return v
}

// resize converts an integer to one of another width.
func (s *selector) resize(v value, from, to int, signed bool) value {
	if v = s.numbers(v); to > from {
		v = s.extend(v, from, signed)
	}
	for fill := imm(0); 32*len(v) < to; v = append(v, fill) {
		if signed && fill.is(0) {
			fill = s.alu(ashr, v[len(v)-1], imm(31))
		}
	}
	if to == 1 {
		return value{s.alu(and, v[0], imm(1))}
	}
	return v[:(to+31)/32]
}

// arithmetic works on one or two whole words.
func (s *selector) arithmetic(op aluOp, a, b value) value {
	switch {
	case len(a) == 1:
		return value{s.alu(op, a[0], b[0])}
	case op == add || op == sub:
		return s.carry(op, a, b)
	case op == mul:
		if n, known := b.constant(); known && bits.OnesCount64(uint64(n)) == 1 {
			return s.shift(shl, a, imm(int64(bits.TrailingZeros64(uint64(n)))))
		}
		cross := s.alu(add, s.alu(mul, a[0], b[1]), s.alu(mul, a[1], b[0]))
		return value{s.alu(mul, a[0], b[0]), s.alu(add, s.alu(mulHigh, a[0], b[0]), cross)}
	case op >= shl:
		return s.shift(op, a, b[0])
	case op >= smin:
		return s.choose(s.compare([...]ir.Predicate{ir.SLT, ir.SGT, ir.ULT, ir.UGT}[op-smin], a, b), a, b)
	}
	return value{s.alu(op, a[0], b[0]), s.alu(op, a[1], b[1])}
}

func (s *selector) carry(op aluOp, a, b value) value {
	first, second := "ADD", "ADDC"
	if op == sub {
		first, second = "SUB", "SUBB"
	}
	switch {
	case b[0].is(0):
		return value{a[0], s.alu(op, a[1], b[1])}
	case a.isScalar() && b.isScalar():
		return value{s.op32("S_"+first+"_U32", a[0], b[0]), s.op32("S_"+second+"_U32", a[1], b[1])}
	}
	low, carry := s.opWithMask("V_"+first+"_CO_U32", 1, a[:1], b[:1])
	high, _ := s.opWithMask("V_"+second+"_U32", 1, a[1:], b[1:], carry)
	return value{low[0], high[0]}
}

func (s *selector) shift(op aluOp, v value, count word) value {
	wide := strings.NewReplacer("32", "64").Replace
	switch far := count.reg == nil && count.bits >= 32; {
	case count.is(0):
		return v
	case far && op == shl:
		return value{imm(0), s.alu(shl, v[0], imm(int64(count.bits&31)))}
	case far && op == lshr:
		return value{s.alu(lshr, v[1], imm(int64(count.bits&31))), imm(0)}
	case v.isScalar() && count.isScalar():
		return s.op(wide(aluOps[op].scalar), 2, v, value{count})
	}
	return s.op(wide(aluOps[op].vector), 2, value{count}, v)
}

// integer selects a binary operation of the table.
func (s *selector) integer(op aluOp, width int, a, b value) value {
	bitwise := op >= and && op <= xor
	switch {
	case width == 1 && bitwise:
		return value{s.logic(op, a[0], b[0])}
	case bitwise:
		result := make(value, len(a))
		for i := range a {
			result[i] = s.alu(op, a[i], b[i])
		}
		return result
	}
	s.atMost64(width)
	a, b = s.numbers(a), s.numbers(b)
	if signed := op == smin || op == smax || op == ashr; op >= smin && op != sub {
		if b = s.extend(b, width, signed && op != ashr); op != shl {
			a = s.extend(a, width, signed)
		}
	}
	return s.resize(s.arithmetic(op, a, b), width, width, false)
}

func (s *selector) atMost64(width int) {
	if width > 64 {
		s.unsupported("arithmetic on integers of %d bits on AMDGPU", width)
	}
}

// divide takes a float's reciprocal, improves it by a step of Newton's method in integers, and then
// corrects the quotient twice. See Rodeheffer, "Software Integer Division" (2008).
func (s *selector) divide(op ir.Opcode, width int, dividend, divisor value) value {
	if width > 32 {
		s.unsupported("division of integers of %d bits here: up to 64 are spelled out by amdgpu-codegenprepare", width)
	}
	signed := op == ir.SDiv || op == ir.SRem
	x, y := s.extend(s.numbers(dividend), width, signed)[0], s.extend(s.numbers(divisor), width, signed)[0]
	negateIf := func(sign, w word) word { return s.alu(sub, s.alu(xor, w, sign), sign) }
	signX, signY := imm(0), imm(0)
	if signed {
		signX, signY = s.alu(ashr, x, imm(31)), s.alu(ashr, y, imm(31))
		x, y = negateIf(signX, x), negateIf(signY, y)
	}
	const justUnder2To32 = 0x4f7ffffe
	z := s.op32("V_CVT_U32_F32", s.op32("V_MUL_F32", imm(justUnder2To32), s.op32("V_RCP_F32", s.op32("V_CVT_F32_U32", y))))
	if y.isScalar() {
		z = s.move(value{z}, gcn.Scalar)[0]
	}
	z = s.alu(add, z, s.alu(mulHigh, z, s.alu(mul, s.alu(sub, imm(0), y), z)))
	q := s.alu(mulHigh, x, z)
	both := value{q, s.alu(sub, x, s.alu(mul, q, y))}
	for range 2 {
		better := value{s.alu(add, both[0], imm(1)), s.alu(sub, both[1], y)}
		both = s.choose(s.compare(ir.UGE, both[1:], value{y}), better, both)
	}
	if op == ir.UDiv || op == ir.SDiv {
		return s.resize(value{negateIf(s.alu(xor, signX, signY), both[0])}, 32, width, false)
	}
	return s.resize(value{negateIf(signX, both[1])}, 32, width, false)
}

// scalarOperation selects arithmetic, a comparison or a cast, for one element.
func (s *selector) scalarOperation(in *ir.Instr, x []value) value {
	if len(x) == 0 || in.Op.IsTerminator() {
		s.unsupported("%s on AMDGPU", in.Op)
	}
	from, to := in.Operand(0).Type().Scalar(), in.Type().Scalar()
	if op, ok := aluOpOf(in); ok {
		return s.integer(op, to.Bits, x[0], x[1])
	}
	switch in.Op {
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		return s.divide(in.Op, to.Bits, x[0], x[1])
	case ir.Select:
		if to.IsBool() && !x[0][0].isScalar() && len(x[1]) == 1 {
			return value{s.chooseTruth(x[0][0], x[1][0], x[2][0])}
		}
		return s.choose(x[0][0], x[1], x[2])
	case ir.ICmp:
		p, width := in.Predicate(), s.bits(from)
		s.atMost64(width)
		return value{s.compare(p, s.extend(s.numbers(x[0]), width, p.IsSigned()), s.extend(s.numbers(x[1]), width, p.IsSigned()))}
	case ir.Trunc, ir.ZExt, ir.SExt, ir.PtrToInt, ir.PtrToAddr, ir.IntToPtr:
		return s.resize(x[0], s.bits(from), s.bits(to), in.Op == ir.SExt)
	case ir.AddrSpaceCast:
		return s.castPointer(x[0], from.AddrSpace, to.AddrSpace)
	}
	return s.floating(in, x)
}

// countBits selects ctpop, ctlz, cttz and bitreverse.
func (s *selector) countBits(in *ir.Instr, x []value) value {
	width := in.Type().Scalar().Bits
	s.atMost64(width)
	v := s.resize(x[0], width, 64, false)
	var n word
	// The instructions that find a bit give -1 if there is none, which as an unsigned number loses to any other.
	find := func(name string, first, second word) word {
		found := s.alu(umin, s.op32(name, first), imm(64))
		if second.is(0) {
			return found
		}
		return s.alu(umin, found, s.alu(add, s.alu(umin, s.op32(name, second), imm(32)), imm(32)))
	}
	switch in.Intrinsic() {
	case "llvm.bitreverse":
		if width <= 32 {
			return value{s.alu(lshr, s.op32("V_BFREV_B32", v[0]), imm(int64(32-width)))}
		}
		return s.shift(lshr, value{s.op32("V_BFREV_B32", v[1]), s.op32("V_BFREV_B32", v[0])}, imm(int64(64-width)))
	case "llvm.ctpop":
		if n = s.op32("V_BCNT_U32_B32", v[0], imm(0)); width > 32 {
			n = s.op32("V_BCNT_U32_B32", v[1], n)
		}
	case "llvm.cttz":
		n = s.alu(umin, find("V_FFBL_B32", v[0], v[1]), imm(int64(width)))
	default:
		if width <= 32 {
			v = value{imm(0), s.alu(shl, v[0], imm(int64(32-width)))}
		} else {
			v = s.shift(shl, v, imm(int64(64-width)))
		}
		n = s.alu(umin, find("V_FFBH_U32", v[1], v[0]), imm(int64(width)))
	}
	return s.resize(value{n}, 32, width, false)
}
