package interp

import (
	"math/big"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// value is what an SSA value holds at one moment. It never changes. The zero value is 0 or null.
type value struct {
	// bits is a number of up to 64 bits, zero-extended, or an address.
	bits uint64
	// more is nil for a plain number, which keeps the common case quick.
	more *detail
}

type detail struct {
	// poison is for scalars only: a poison vector or aggregate has poison members.
	poison bool
	// unwritten and dead are found only in the slot of a variable.
	unwritten, dead bool
	// cause is the instruction that made the poison; nil if it was a constant.
	cause *ir.Instr
	// object is what a pointer was derived from.
	object  *object
	wide    *big.Int
	members []value
}

// mostScalars bounds the vectors and aggregates that can be held in a value.
const mostScalars = 1 << 16

func (v value) isPoison() bool { return v.more != nil && v.more.poison }

func (v value) num() arith.Num {
	if v.more != nil && v.more.wide != nil {
		return arith.Num{Wide: v.more.wide}
	}
	return arith.Num{Lo: v.bits}
}

func (v value) object() *object {
	if v.more == nil {
		return nil
	}
	return v.more.object
}

// members are those of a vector or an aggregate. The list must not be changed.
func (v value) members() []value { return v.more.members }

// plus is a pointer moved by some bytes.
func (v value) plus(offset uint64) value { return value{v.bits + offset, v.more} }

func number(n arith.Num) value {
	if n.Wide != nil {
		return value{more: &detail{wide: n.Wide}}
	}
	return value{bits: n.Lo}
}

func boolean(b bool) value { return value{bits: arith.FromBool(b).Lo} }

func poisonFrom(cause *ir.Instr) value { return value{more: &detail{poison: true, cause: cause}} }

func isCompound(t *ir.Type) bool { return t.IsVector() || t.IsAggregate() }

func compound(members ...value) value { return value{more: &detail{members: members}} }

// assemble makes a vector or aggregate of type t.
func assemble(t *ir.Type, member func(i int) value) value {
	members := make([]value, t.NumMembers())
	for i := range members {
		members[i] = member(i)
	}
	return compound(members...)
}

// filled is a value of type t in which every scalar is the same.
func filled(t *ir.Type, scalar value) value {
	if !isCompound(t) {
		return scalar
	}
	return assemble(t, func(i int) value { return filled(t.Member(uint64(i)), scalar) })
}

// firstPoison is a poison scalar of v, if it has one.
func firstPoison(v value) (value, bool) {
	if v.more != nil {
		for _, member := range v.more.members {
			if poison, ok := firstPoison(member); ok {
				return poison, true
			}
		}
	}
	return v, v.isPoison()
}

func frozen(t *ir.Type, v value) value {
	switch {
	case isCompound(t):
		return assemble(t, func(i int) value { return frozen(t.Member(uint64(i)), v.members()[i]) })
	case v.isPoison():
		return value{}
	}
	return v
}

// weight is about how many machine words a value of type t takes, or -1 if the interpreter cannot hold one.
func (m *machine) weight(t *ir.Type) int {
	if known, ok := m.weights[t]; ok {
		return known
	}
	total := 1
	switch {
	case t.Scalable, t.Kind == ir.TargetKind, t.Kind == ir.X86AMXKind, t.Opaque, t.NumMembers() > mostScalars,
		t.IsPtr() && m.layout.Bits(t) > 64:
		total = -1
	case isCompound(t):
		for i := uint64(0); i < t.NumMembers() && total > 0; i++ {
			member := m.weight(t.Member(i))
			if total += member; member < 0 || total > 2*mostScalars {
				total = -1
			}
		}
	default:
		total += t.Bits / 65
	}
	m.weights[t] = total
	return total
}

// need stops the run if v is poison. what completes "... is poison".
func (m *machine) need(v value, what string) {
	if v.isPoison() {
		m.poisoned(v, what)
	}
}

func (m *machine) poisoned(v value, what string) {
	hint := "It comes from the constant poison."
	if cause := v.more.cause; cause != nil {
		hint = "It comes from line " + strconv.Itoa(ir.PosOf(cause).Line) + ", where " + whyPoison(cause) + "."
	}
	m.stop(Undefined, "undefined behaviour: "+what+" is poison", hint)
}

func whyPoison(cause *ir.Instr) string {
	name := cause.Op.String()
	switch {
	case cause.Op == ir.Alloca:
		return "a variable is declared that was then read before its lifetime began"
	case cause.IsLifetimeMarker():
		return "the lifetime of a variable ends that was read afterwards"
	case cause.Op == ir.GetElementPtr:
		return "an inbounds getelementptr leaves its object"
	case cause.Op == ir.FPToSI, cause.Op == ir.FPToUI:
		return "the number does not fit the result of " + name
	case cause.Op == ir.Shl, cause.Op == ir.LShr, cause.Op == ir.AShr:
		return name + " shifts by the width or more, or loses bits that its flags promise to keep"
	case cause.Op == ir.ExtractElement, cause.Op == ir.InsertElement, cause.Op == ir.ShuffleVector:
		return name + " names a lane that the vector does not have"
	case cause.Op.IsCall():
		return "an argument is outside what the function is defined for"
	case cause.Op.IsBinary() && cause.Has(ir.NSW|ir.NUW):
		return name + " overflows, though its flags promise that it does not"
	}
	return name + " breaks the promise of one of its flags"
}
