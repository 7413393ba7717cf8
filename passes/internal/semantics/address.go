package semantics

import (
	"math/bits"
	"slices"

	"github.com/passlens/passlens/ir"
)

// address is base + offset + the sum of its terms.
type address struct {
	base   ir.Value
	offset int64
	terms  []term
}

// term is scale times index, which is extended to 64 bits with zeros if unsigned and otherwise with its sign.
type term struct {
	index    ir.Value
	unsigned bool
	scale    int64
}

func (a *Aliases) decompose(pointer ir.Value) address {
	var sum address
	for range maxDepth {
		var step int64
		pointer, step = BaseAndOffset(a.layout, pointer)
		sum.offset += step
		gep := ir.InstrOf(pointer, ir.GetElementPtr)
		if gep == nil || !gep.Type().IsPtr() || gep.ElemType().IsScalable() || a.layout.IndexBits(gep.Type()) != 64 {
			break
		}
		t := gep.ElemType()
		for i := 1; i < gep.NumOperands(); i++ {
			if i > 1 && t.Kind == ir.StructKind {
				field := ir.IntOf(gep.Operand(i)).Uint64()
				sum.offset, t = sum.offset+int64(a.layout.Struct(t).Offsets[field]), t.Fields[field]
				continue
			}
			if i > 1 {
				t = t.Elem
			}
			sum.addIndex(term{index: gep.Operand(i), scale: int64(a.layout.Size(t))})
		}
		pointer = gep.Operand(0)
	}
	sum.base = pointer
	return sum
}

// addIndex looks through extensions, and through constants that are added without wrapping.
func (sum *address) addIndex(t term) {
	for range maxDepth {
		in, ok := t.index.(*ir.Instr)
		if !ok || in.Type().Bits > 64 {
			break
		}
		if in.Op == ir.ZExt || in.Op == ir.SExt && !t.unsigned {
			t.index, t.unsigned = in.Operand(0), in.Op == ir.ZExt
			continue
		}
		exact := in.Type().Bits == 64 || !t.unsigned && in.Has(ir.NSW)
		if in.Op != ir.Add && in.Op != ir.Sub || !exact || ir.IntOf(in.Operand(1)) == nil {
			break
		}
		step := ir.IntOf(in.Operand(1)).Int64() * t.scale
		if in.Op == ir.Sub {
			step = -step
		}
		sum.offset, t.index = sum.offset+step, in.Operand(0)
	}
	sum.add(t)
}

func (sum *address) add(t term) {
	if c := ir.IntOf(t.index); c != nil && t.unsigned {
		sum.offset += int64(c.Uint64()) * t.scale
	} else if c != nil {
		sum.offset += c.Int64() * t.scale
	} else if i := slices.IndexFunc(sum.terms, func(u term) bool { return u.index == t.index && u.unsigned == t.unsigned }); i >= 0 {
		sum.terms[i].scale += t.scale
	} else {
		sum.terms = append(sum.terms, t)
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.scale == 0 })
}

// minus uses up sum.
func (sum address) minus(other address) address {
	sum.offset -= other.offset
	for _, t := range other.terms {
		t.scale = -t.scale
		sum.add(t)
	}
	return sum
}

// mayLieWithin reports whether the sum, without its base, may be strictly between low and high.
func (sum address) mayLieWithin(low, high int64) bool {
	total, stride := Exactly(64, uint64(sum.offset)), 62
	for _, t := range sum.terms {
		extension := ir.SExt
		if t.unsigned {
			extension = ir.ZExt
		}
		total = BinaryFacts(ir.Add, 0, total, BinaryFacts(ir.Mul, 0, CastFacts(extension, FactsOf(t.index), 64), Exactly(64, uint64(t.scale))))
		stride = min(stride, bits.TrailingZeros64(uint64(t.scale)))
	}
	// Whatever the terms are, they leave the remainder by a power of two as it is.
	remainder := sum.offset & (1<<stride - 1)
	return total.SMax > low && total.SMin < high && (remainder < high || remainder-1<<stride > low)
}
