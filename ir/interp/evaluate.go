package interp

import (
	"math/big"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// evaluate computes an instruction or a constant expression that does not touch memory.
func (m *machine) evaluate(o *op, args []value) value {
	switch o.opcode {
	case ir.ExtractValue:
		part := args[0]
		for _, i := range o.in.Indices() {
			part = part.members()[i]
		}
		return part
	case ir.InsertValue:
		return replaceMember(args[0], o.in.Indices(), args[1])
	case ir.ExtractElement:
		if i, ok := laneIndex(o.from, args[1]); ok {
			return args[0].members()[i]
		}
		return poisonLike(args[1], o.in)
	case ir.InsertElement:
		if i, ok := laneIndex(o.from, args[2]); ok {
			return replaceMember(args[0], []uint32{i}, args[1])
		}
		return filled(o.typ, poisonLike(args[2], o.in))
	case ir.ShuffleVector:
		lanes := slices.Concat(args[0].members(), args[1].members())
		return assemble(o.typ, func(i int) value {
			if index := args[2].members()[i]; !index.isPoison() && index.bits < uint64(len(lanes)) {
				return lanes[index.bits]
			}
			return poisonFrom(o.in)
		})
	case ir.Freeze:
		return frozen(o.typ, args[0])
	case ir.BitCast:
		return m.bitcast(o.from, o.typ, args[0])
	case ir.Select:
		if !o.from.IsVector() {
			return choose(o.typ, args[0], args[1], args[2])
		}
	}
	if !o.typ.IsVector() {
		return m.evaluateScalar(o, args)
	}
	lane := make([]value, len(args))
	return assemble(o.typ, func(i int) value { return m.evaluateScalar(o, pickLane(lane, args, i)) })
}

// pickLane fills lane with lane i of each argument. A scalar is the same in all lanes.
func pickLane(lane, args []value, i int) []value {
	for j, arg := range args {
		if lane[j] = arg; arg.more != nil && arg.more.members != nil {
			lane[j] = arg.members()[i]
		}
	}
	return lane
}

func laneIndex(vector *ir.Type, index value) (uint32, bool) {
	n := index.num().Unsigned()
	return uint32(n.Uint64()), !index.isPoison() && n.IsUint64() && n.Uint64() < vector.Len
}

// poisonLike is v if that is poison, and otherwise new poison.
func poisonLike(v value, cause *ir.Instr) value {
	if v.isPoison() {
		return v
	}
	return poisonFrom(cause)
}

func replaceMember(whole value, indices []uint32, part value) value {
	if len(indices) == 0 {
		return part
	}
	members := slices.Clone(whole.members())
	members[indices[0]] = replaceMember(members[indices[0]], indices[1:], part)
	return compound(members...)
}

func choose(t *ir.Type, condition, yes, no value) value {
	switch {
	case condition.isPoison():
		return filled(t, condition)
	case condition.bits == 1:
		return yes
	}
	return no
}

func (m *machine) evaluateScalar(o *op, args []value) value {
	from, to := o.from.Scalar(), o.typ.Scalar()
	switch o.opcode {
	case ir.Select:
		return choose(to, args[0], args[1], args[2])
	case ir.UDiv, ir.SDiv, ir.URem, ir.SRem:
		m.need(args[1], "a divisor")
		if args[1].num().IsZero() {
			m.undefined("division by zero")
		}
	}
	if i := slices.IndexFunc(args, value.isPoison); i >= 0 {
		return args[i]
	}
	x := args[0].num()
	if from.IsPtr() {
		from = m.module.IntType(o.width)
	}
	switch o.opcode {
	case ir.GetElementPtr:
		offset := o.size
		for _, s := range o.strides {
			offset += arith.Resize(args[s.operand].num(), s.width, 64, true).Lo * s.bytes
		}
		return advance(o, args[0], offset)
	case ir.PtrToInt, ir.PtrToAddr:
		return number(arith.Resize(x, o.width, to.Bits, false))
	case ir.IntToPtr, ir.AddrSpaceCast:
		address := arith.Resize(x, from.Bits, int(m.layout.Bits(to)), false).Lo
		if address == args[0].bits && args[0].object() != nil {
			return args[0]
		}
		return m.pointerTo(address)
	case ir.FNeg:
		return m.checked(arith.Negate(o.flags, to, x))
	case ir.ICmp, ir.FCmp:
		holds, status := arith.Compare(o.predicate, o.flags, from, x, args[1].num())
		return m.checked(arith.FromBool(holds), status)
	}
	if o.opcode.IsCast() {
		return m.checked(arith.Cast(o.opcode, o.flags, from, to, x))
	}
	return m.checked(arith.Binary(o.opcode, o.flags, to, x, args[1].num()))
}

func (m *machine) checked(n arith.Num, status arith.Status) value {
	switch status {
	case arith.Poison:
		return poisonFrom(m.current())
	case arith.DivisionOverflow:
		m.undefined("the least signed integer is divided by -1")
	case arith.Unsupported:
		m.unsupported("arithmetic on ppc_fp128")
	}
	return number(n)
}

// lanewise applies a computation on numbers to scalars or vectors. The first argument has type from.
func (m *machine) lanewise(from, to *ir.Type, compute arith.Lanewise, args ...value) value {
	if to.IsVector() {
		lane := make([]value, len(args))
		return assemble(to, func(i int) value { return m.lanewise(from.Elem, to.Elem, compute, pickLane(lane, args, i)...) })
	}
	numbers := make([]arith.Num, len(args))
	for i, arg := range args {
		if arg.isPoison() {
			return arg
		}
		numbers[i] = arg.num()
	}
	return m.checked(compute(from, to, numbers))
}

// plainOffset is what a getelementptr adds, unless an index is poison or wide.
func plainOffset(o *op, r *registers) (offset uint64, ok bool) {
	offset = o.size
	for _, s := range o.strides {
		index := r.get(o.operands[s.operand])
		if index.more != nil {
			return 0, false
		}
		offset += uint64(arith.SignExtend(index.bits, min(s.width, 64))) * s.bytes
	}
	return offset, true
}

// advance is a getelementptr. Poison from leaving an object remembers the object, to explain an access through it.
func advance(o *op, p value, offset uint64) value {
	moved := value{(p.bits + offset) & arith.Mask(o.width), p.more}
	if from := p.object(); from != nil && o.flags&ir.InBounds != 0 && !from.spans(moved.bits) && offset != 0 && from.kind != externalObject {
		moved.more = &detail{poison: true, cause: o.in, object: from}
	}
	return moved
}

// bitcast regroups bits. A lane of the result is poison if any bit of it comes from poison.
func (m *machine) bitcast(from, to *ir.Type, v value) value {
	if from.SameShape(to) {
		return v
	}
	source := []value{v}
	if from.IsVector() {
		source = slices.Clone(v.members())
	}
	if m.layout.BigEndian {
		slices.Reverse(source)
	}
	sourceBits, targetBits := int(m.layout.Bits(from.Scalar())), int(m.layout.Bits(to.Scalar()))
	target := make([]value, len(source)*sourceBits/targetBits)
	for i := range target {
		first := i * targetBits / sourceBits
		target[i] = joinLanes(source[first:((i+1)*targetBits-1)/sourceBits+1], sourceBits, i*targetBits-first*sourceBits, targetBits)
	}
	if m.layout.BigEndian {
		slices.Reverse(target)
	}
	if to.IsVector() {
		return compound(target...)
	}
	return target[0]
}

// joinLanes takes width bits from lanes that are laid side by side, after skipping some.
func joinLanes(lanes []value, laneBits, skip, width int) value {
	bits := new(big.Int)
	for _, lane := range slices.Backward(lanes) {
		if lane.isPoison() {
			return lane
		}
		bits.Or(bits.Lsh(bits, uint(laneBits)), lane.num().Unsigned())
	}
	return number(arith.FromBig(bits.Rsh(bits, uint(skip)), width))
}
