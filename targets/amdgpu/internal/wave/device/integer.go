package device

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// number is the type that an instruction's name gives its operands, such as U32.
type number string

func (n number) bits() uint64 {
	if strings.HasSuffix(string(n), "64") {
		return 64
	}
	return 32
}

// extend widens a value as its type says.
func (n number) extend(v uint64) uint64 {
	switch {
	case n.bits() == 64:
		return v
	case n == "I32":
		return uint64(int32(v))
	}
	return uint64(uint32(v))
}

func (n number) compare(a, b uint64) int {
	if n[0] == 'I' {
		return cmp.Compare(int64(n.extend(a)), int64(n.extend(b)))
	}
	return cmp.Compare(n.extend(a), n.extend(b))
}

// parse splits a name such as V_MUL_HI_U32_e64 into V, MUL_HI and U32.
func parse(in *mir.Instr) (unit, operation string, n number) {
	name := in.Op.Name
	for _, suffix := range []string{"_term", "_e32", "_e64", "_gfx9"} {
		name = strings.TrimSuffix(name, suffix)
	}
	unit, name, _ = strings.Cut(name, "_")
	last := strings.LastIndexByte(name, '_')
	return unit, name[:max(last, 0)], number(name[last+1:])
}

func holds(relation string, order int) (result, known bool) {
	switch relation {
	case "EQ":
		return order == 0, true
	case "NE", "LG":
		return order != 0, true
	case "LT":
		return order < 0, true
	case "LE":
		return order <= 0, true
	case "GT":
		return order > 0, true
	case "GE":
		return order >= 0, true
	}
	return false, false
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// integer does what the scalar and the vector unit have in common. The flag is the carry, the
// borrow, the overflow, whether the first operand was chosen, or else whether the result is not 0.
func integer(operation string, n number, a, b, carry uint64) (result uint64, flag, known bool) {
	a, b, count := n.extend(a), n.extend(b), b%n.bits()
	switch operation {
	case "ADD", "ADD_CO":
		return a + b, a+b != n.extend(a+b), true
	case "SUB", "SUB_CO":
		return a - b, a-b != n.extend(a-b), true
	case "ADDC":
		return a + b + carry, (a+b+carry)>>32 != 0, true
	case "SUBB":
		return a - b - carry, b+carry > a, true
	case "MIN", "MAX":
		if order := n.compare(a, b); order != 0 && order < 0 == (operation == "MIN") {
			return a, true, true
		}
		return b, false, true
	case "MUL", "MUL_LO":
		result = a * b
	case "MUL_HI":
		result = a * b >> 32
	case "AND":
		result = a & b
	case "ANDN2":
		result = a &^ b
	case "OR":
		result = a | b
	case "ORN2":
		result = a | ^b
	case "XOR":
		result = a ^ b
	case "LSHL":
		result = a << count
	case "LSHR":
		result = a >> count
	case "ASHR":
		result = uint64(int64(a) >> count)
	default:
		return 0, false, false
	}
	return result, n.extend(result) != 0, true
}

func (t *thread) scalar(in *mir.Instr) bool {
	unit, operation, n := parse(in)
	if unit != "S" || strings.HasPrefix(operation, "LOAD") {
		return false
	}
	o, known := in.Operands, true
	switch relation, compares := strings.CutPrefix(operation, "CMP_"); {
	case compares:
		t.SCC, known = holds(relation, n.compare(t.Read(o[0], 0), t.Read(o[1], 0)))
	case operation == "CSELECT":
		t.Write(o[0], 0, t.Read(o[2-bit(t.SCC)], 0))
	case operation == "BITCMP1":
		t.SCC = t.Read(o[0], 0)>>(t.Read(o[1], 0)%n.bits())&1 != 0
	case operation == "BITSET0":
		t.Write(o[0], 0, t.Read(o[0], 0)&^(1<<(t.Read(o[1], 0)%n.bits())))
	case len(o) < 3:
		return false
	default:
		result, flag, ok := integer(operation, n, t.Read(o[1], 0), t.Read(o[2], 0), bit(t.SCC))
		t.Write(o[0], 0, result)
		if known = ok; !strings.HasPrefix(operation, "MUL") {
			t.SCC = flag
		}
	}
	return known
}

// vector gathers the lane mask that a compare or a carry gives, in which inactive lanes are 0.
func (t *thread) vector(in *mir.Instr) bool {
	unit, operation, n := parse(in)
	if unit != "V" {
		return false
	}
	o := in.Operands
	if operation == "READFIRSTLANE" {
		t.Write(o[0], 0, t.Read(o[1], bits.TrailingZeros64(t.Exec())%64))
		return true
	}
	results, mask := 0, uint64(0)
	for results < len(o) && o[results].IsDef() && !o[results].Has(mir.Implicit) {
		results++
	}
	vcc := t.Scalar(gcn.VCC)
	for lane := range t.Active() {
		var source [3]uint64
		for i, operand := range o[results:min(len(o), results+3)] {
			if !operand.Has(mir.Implicit) {
				source[i] = t.Read(operand, lane)
			}
		}
		result, flag, known := inLane(operation, n, source, lane)
		if !known {
			result, flag, known = floating(operation, n, source, vcc>>lane&1 != 0)
		}
		if !known {
			return false
		}
		if mask |= bit(flag) << lane; t.Vector(o[0], 0) != nil {
			t.Write(o[0], lane, result)
		}
	}
	if last := o[results-1]; t.Vector(last, 0) == nil {
		t.Write(last, 0, mask)
	}
	return true
}

// inLane is one lane's part of an integer instruction of the vector unit.
func inLane(operation string, n number, source [3]uint64, lane int) (result uint64, flag, known bool) {
	a, b, maskBit := source[0], source[1], source[2]>>lane&1
	below := uint64(1)<<lane - 1
	relation, compares := strings.CutPrefix(operation, "CMP_")
	switch shift, reversed := strings.CutSuffix(operation, "REV"); {
	case n[0] == 'F':
		return 0, false, false
	case compares:
		flag, known = holds(relation, n.compare(a, b))
		return 0, flag, known
	case operation == "BFREV":
		result = uint64(bits.Reverse32(uint32(a)))
	case reversed:
		return integer(shift, n, b, a, 0)
	case operation == "CNDMASK":
		result = source[maskBit]
	case (operation == "FFBH" || operation == "FFBL") && uint32(a) == 0:
		result = 1<<32 - 1
	case operation == "FFBH":
		result = uint64(bits.LeadingZeros32(uint32(a)))
	case operation == "FFBL":
		result = uint64(bits.TrailingZeros32(uint32(a)))
	case operation == "BCNT_U32":
		result = uint64(bits.OnesCount32(uint32(a))) + b
	case operation == "MBCNT_LO_U32":
		result = uint64(bits.OnesCount32(uint32(a&below))) + b
	case operation == "MBCNT_HI_U32":
		result = uint64(bits.OnesCount32(uint32(a&(below>>32)))) + b
	default:
		return integer(operation, n, a, b, maskBit)
	}
	return result, false, true
}
