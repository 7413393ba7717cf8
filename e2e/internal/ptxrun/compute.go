package ptxrun

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// compute does an instruction that only makes one register of others.
func (t *thread) compute() {
	in := t.in
	if len(in.types) == 0 {
		t.fail("an unknown instruction")
	}
	typ, result := in.types[0], in.operands[0]
	arg := func(i int, typ string) uint64 { return t.read(in.operands[i], typ) }
	f, isFloat := formats[typ]
	switch {
	case in.head == "mov":
		t.write(result, typ, arg(1, typ))
	case in.head == "selp":
		t.write(result, typ, []uint64{arg(2, typ), arg(1, typ)}[arg(3, "pred")])
	case in.head == "cvt":
		t.write(result, typ, t.convert(typ, in.types[1], arg(1, in.types[1])))
	case in.head == "setp":
		t.write(result, "pred", truth(t.compare(typ, arg(1, typ), arg(2, typ))))
	case in.head == "shl" || in.head == "shr":
		t.write(result, typ, t.integer(in.head, typ, arg(1, typ), arg(2, "u32")))
	case in.head == "popc" || in.head == "clz":
		t.write(result, "u32", t.integer(in.head, typ, arg(1, typ)))
	case isFloat:
		var args []float64
		for i := range in.operands[1:] {
			args = append(args, f.decode(t.flushed(typ, arg(i+1, typ))))
		}
		t.write(result, typ, t.flushed(typ, t.float(f, args)))
	default:
		var args []uint64
		for i := range in.operands[1:] {
			args = append(args, arg(i+1, typ))
		}
		t.write(result, typ, t.integer(in.head, typ, args...))
	}
}

// flush makes a zero of the same sign of a subnormal float.
func flush(value uint64) uint64 {
	if value&0x7f800000 == 0 {
		return value & 0x80000000
	}
	return value
}

// flushed applies .ftz.
func (t *thread) flushed(typ string, value uint64) uint64 {
	if t.has("ftz") && typ == "f32" {
		return flush(value)
	}
	return value
}

func bigOf(n uint64, typ string) *big.Int {
	if typ[0] == 's' {
		return big.NewInt(int64(n))
	}
	return new(big.Int).SetUint64(n)
}

func orderOf(a, b uint64, typ string) int {
	if typ[0] == 's' {
		return cmp.Compare(int64(a), int64(b))
	}
	return cmp.Compare(a, b)
}

func low64(n *big.Int) uint64 { return new(big.Int).And(n, bigOf(math.MaxUint64, "u64")).Uint64() }

// integer takes its operands extended as their type says.
func (t *thread) integer(operation, typ string, args ...uint64) uint64 {
	width, a, b := widthOf(typ), args[0], args[min(1, len(args)-1)]
	signed := typ[0] == 's'
	switch operation {
	case "add":
		return a + b
	case "sub":
		return a - b
	case "neg":
		return -a
	case "abs":
		return uint64(max(int64(a), -int64(a)))
	case "mul":
		if t.has("hi") {
			product := new(big.Int).Mul(bigOf(a, typ), bigOf(b, typ))
			return low64(product.Rsh(product, uint(width)))
		} else if t.has("lo") {
			return a * b
		}
	case "div", "rem":
		if b == 0 {
			t.fail("a division by zero")
		}
		quotient, remainder := new(big.Int).QuoRem(bigOf(a, typ), bigOf(b, typ), new(big.Int))
		if operation == "rem" {
			return low64(remainder)
		}
		return low64(quotient)
	case "min", "max":
		return []uint64{a, b}[truth(orderOf(a, b, typ) < 0 == (operation == "max"))]
	case "and":
		return a & b
	case "or":
		return a | b
	case "xor":
		return a ^ b
	case "not":
		return ^a
	case "shl":
		return a << min(b, uint64(width))
	case "shr":
		if signed {
			return uint64(int64(a) >> min(b, uint64(width)))
		}
		return a >> min(b, uint64(width))
	case "popc":
		return uint64(bits.OnesCount64(a))
	case "clz":
		return uint64(width - bits.Len64(a))
	case "brev":
		return bits.Reverse64(a) >> (64 - width)
	case "prmt":
		return permute(b<<32|a, args[2])
	}
	t.fail("an unknown instruction")
	return 0
}

// permute picks each of four bytes by three bits of a selector. The fourth bit asks for the byte's sign instead.
func permute(source, selector uint64) (result uint64) {
	for i := range 4 {
		choice := selector >> (4 * i)
		picked := source >> (8 * (choice & 7)) & 0xff
		if choice&8 != 0 {
			picked = 0xff * (picked >> 7)
		}
		result |= picked << (8 * i)
	}
	return result
}

func (t *thread) compare(typ string, a, b uint64) bool {
	relation, order := t.in.modifiers[0], orderOf(a, b, typ)
	if f, ok := formats[typ]; ok {
		x, y := f.decode(t.flushed(typ, a)), f.decode(t.flushed(typ, b))
		if math.IsNaN(x) || math.IsNaN(y) {
			return relation == "nan" || strings.HasSuffix(relation, "u")
		} else if relation == "nan" || relation == "num" {
			return relation == "num"
		}
		relation, order = strings.TrimSuffix(relation, "u"), cmp.Compare(x, y)
	}
	at := slices.Index([]string{"eq", "ne", "lt", "le", "gt", "ge"}, relation)
	if at < 0 || at > 1 && typ[0] == 'b' && typ != "bf16" {
		t.fail("an unknown comparison")
	}
	return []bool{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0}[at]
}

// rounding is the instruction's, such as "rn" or, if whole numbers are wanted, "rzi" without its i.
func (t *thread) rounding(suffix string) string {
	for _, mode := range []string{"rn", "rz", "rm", "rp"} {
		if t.has(mode + suffix) {
			return mode
		}
	}
	return ""
}

func (t *thread) float(f format, args []float64) uint64 {
	switch head, a, b := t.in.head, args[0], args[len(args)-1]; head {
	case "min", "max":
		// A NaN loses to a number, and -0 is less than +0.
		switch {
		case math.IsNaN(a):
			a = b
		case math.IsNaN(b):
		case head == "min":
			a = math.Min(a, b)
		default:
			a = math.Max(a, b)
		}
		return f.encodeFloat(a, "rn")
	case "add", "sub", "mul", "div", "fma", "sqrt":
		// With no rounding named, ptxas may fuse or approximate.
		if mode := t.rounding(""); mode != "" {
			return f.arithmetic(head, mode, args...)
		}
	}
	t.fail("an unknown or inexact instruction")
	return 0
}

func (t *thread) convert(to, from string, value uint64) uint64 {
	target, toFloat := formats[to]
	source, fromFloat := formats[from]
	mode, whole := t.rounding(""), t.rounding("i")
	switch {
	case t.has("sat") || t.has("relu"):
	case !toFloat && !fromFloat:
		return value
	case !fromFloat && mode != "":
		return target.encode(new(big.Float).SetInt(bigOf(value, from)), mode)
	case toFloat && whole != "":
		return target.encodeFloat(roundToWhole(source.decode(t.flushed(from, value)), whole), "rn")
	case toFloat && fromFloat && (mode != "" || widthOf(to) > widthOf(from)):
		return t.flushed(to, target.encodeFloat(source.decode(t.flushed(from, value)), mode))
	case whole != "":
		return clampToInteger(roundToWhole(source.decode(t.flushed(from, value)), whole), to, from)
	}
	t.fail("an unknown conversion")
	return 0
}

// clampToInteger gives what cvt does for a whole number, an infinity or a NaN.
func clampToInteger(x float64, to, from string) uint64 {
	width := widthOf(to)
	least, limit := 0.0, math.Ldexp(1, width)
	if to[0] == 's' {
		least, limit = -limit/2, limit/2
	}
	switch {
	case math.IsNaN(x):
		return truth(from == "f64" || width == 64) << (width - 1)
	case x >= limit:
		return cut(math.MaxUint64, width) >> truth(to[0] == 's')
	}
	n, _ := big.NewFloat(math.Max(x, least)).Int(nil)
	return low64(n)
}
