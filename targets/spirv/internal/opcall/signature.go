package opcall

import (
	"math/bits"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// Signature is the types that a call may have, as in "f:TTP". Before the colon is the class of one type, T;
// after it is a letter for the result and for each argument. isOfClass and fits explain the letters.
type Signature string

// Role is what an argument becomes.
type Role uint8

// The roles.
const (
	// AnID is an operand like any other.
	AnID Role = iota
	// ALiteral is a constant whose value is written into the instruction.
	ALiteral
	// AType is no operand. It only gives T.
	AType
)

// Bound is a Signature that a call has been found to fit.
type Bound struct {
	letters string
	t       *ir.Type
	m       *ir.Module
	call    *ir.Instr
}

// Bind reports whether a call fits the signature.
func (s Signature) Bind(call *ir.Instr) (b Bound, ok bool) {
	b = Bound{letters: string(s[2:]), m: call.Module(), call: call}
	values := append([]ir.Value{call}, call.Args()...)
	fixed := strings.TrimSuffix(b.letters, "*")
	if len(values) < len(fixed) || len(values) > len(fixed) && fixed == b.letters {
		return b, false
	}
	if at := strings.IndexAny(fixed, "Tt"); at >= 0 {
		if b.t = values[at].Type(); !isOfClass(b.t, s[0]) {
			return b, false
		}
	}
	for i := range len(fixed) {
		if !b.fits(fixed[i], values[i]) {
			return b, false
		}
	}
	return b, true
}

func isInt(t *ir.Type) bool { return t.IsInt() && t.Bits == types.Width(t.Bits) && t.Bits <= 64 }

func isFloat(t *ir.Type) bool { return t.IsFloat() && types.Lack(t) == "" }

func isOfClass(t *ir.Type, class byte) bool {
	scalar, lanes := t.Scalar(), types.Lanes(t)
	integer, float := isInt(scalar), isFloat(scalar)
	switch number := integer || float; class {
	case 'i', 'I':
		return integer && (class == 'i' || !t.IsVector())
	case 'f', 'F':
		return float && (class == 'f' || !t.IsVector())
	case 'n', 'N':
		return number && (class == 'n' || !t.IsVector())
	case 'S':
		return t.IsBool() || number && !t.IsVector()
	case 'w':
		return integer && scalar.Bits == 32
	case 'b':
		return scalar.IsBool() && lanes > 1
	case 'v':
		return float && lanes > 1
	case 'V':
		return number && lanes > 1
	case 'W': // what can be shuffled
		return number && lanes > 1 && lanes != 3
	case 'g': // a point
		return float && lanes <= 4
	case 'c': // a point in space
		return float && (lanes == 3 || lanes == 4)
	case '1', '2': // what is loaded from halves, alone or as a vector
		return float && scalar.Bits == 32 && (lanes > 1) == (class == '2')
	case '3', '4': // what is stored as halves
		return float && scalar.Bits > 16 && (lanes > 1) == (class == '4')
	case '5': // a texel
		return number && lanes == 4
	}
	return true
}

// Bits of memory semantics.
const (
	Acquire                = 0x2
	Release                = 0x4
	AcquireRelease         = 0x8
	SequentiallyConsistent = 0x10
	WorkgroupMemory        = 0x100
	CrossWorkgroupMemory   = 0x200
	ImageMemory            = 0x800

	orderings      = Acquire | Release | AcquireRelease | SequentiallyConsistent
	subgroupMemory = 0x80
)

// The scopes.
const (
	CrossDevice = iota
	Device
	Workgroup
	Subgroup
	Invocation
)

func (b Bound) fits(letter byte, v ir.Value) bool {
	t, known := v.Type(), ir.IntOf(v)
	isWord := t.IsInt() && t.Bits == 32
	switch letter {
	case 'T', 't':
		return t == b.t
	case 's':
		return t == b.t.Scalar()
	case 'b', 'i', 'u', 'D':
		return t == b.integersLikeT(letter) && t.Scalar().Bits <= 64
	case 'x', 'X', 'y', 'Y': // integers or floats, as many as T has; the capitals have another width
		kind := isInt(t.Scalar())
		if letter == 'y' || letter == 'Y' {
			kind = isFloat(t.Scalar())
		}
		return kind && t.SameShape(b.t) && (letter >= 'a' || t != b.t)
	case 'e': // what is shuffled
		return isOfClass(t, 'W') && t.Elem == b.t.Elem && t == b.call.Operand(0).Type()
	case 'v':
		return t.IsVoid()
	case 'B':
		return t.IsBool()
	case 'w':
		return isWord
	case 'z':
		return t.IsInt() && t.Bits == types.SizeBits(b.m)
	case 'n':
		return isInt(t.Scalar()) && types.Lanes(t) <= 3
	case 'd':
		return t.Kind == ir.FloatKind
	case 'S': // a scope
		return isWord && (known == nil || known.Uint64() <= Invocation)
	case 'M', 'm', 'a': // memory semantics: any, those that do not release, those that do not acquire
		return isWord && (known == nil || areSemantics(known.Uint64(), letter))
	case 'U': // those of a comparison that fails, which follow those of one that does not
		return isWord && (known == nil || areSemantics(known.Uint64(), 'm') && isNoStronger(known.Uint64(), ir.IntOf(b.call.Operand(2))))
	case 'L':
		return isWord && known != nil
	case 'l':
		return known != nil && known.Uint64() == b.t.Len
	case 'r': // a rounding mode
		return known != nil && known.Uint64() <= 3
	case 'o': // a reduction or a scan
		return known != nil && known.Uint64() <= 2
	case 'P', 'p', 'Q', 'h', 'k', 'j', 'G':
		return t.IsPtr() && types.IsWritable(t.AddrSpace)
	case 'q', 'H':
		return t.IsPtr() && t.AddrSpace < types.Input
	case 'c':
		return t.IsPtr() && t.AddrSpace == types.Constant
	case 'E':
		isCopy := strings.HasPrefix(b.letters, "ESPP")
		return types.Opaque(t) == "Event" && (!isCopy || isLocalAndGlobal(b.call.Operand(1).Type(), b.call.Operand(2).Type()))
	case 'R':
		return types.Opaque(t) == "Sampler"
	case 'I', 'C', 'Z':
		return b.fitsImage(letter, t)
	}
	return true
}

// isLocalAndGlobal reports whether an asynchronous copy may go between two pointers.
func isLocalAndGlobal(a, b *ir.Type) bool {
	return min(a.AddrSpace, b.AddrSpace) == types.Global && max(a.AddrSpace, b.AddrSpace) == types.Local
}

func isNoStronger(unequal uint64, equal *ir.Const) bool {
	needed := uint64(orderings)
	if unequal&SequentiallyConsistent != 0 {
		needed = SequentiallyConsistent
	}
	return unequal&orderings == 0 || equal != nil && equal.Uint64()&needed != 0
}

func areSemantics(mask uint64, letter byte) bool {
	allowed := uint64(orderings | subgroupMemory | WorkgroupMemory | CrossWorkgroupMemory | ImageMemory)
	switch letter {
	case 'm':
		allowed &^= Release | AcquireRelease
	case 'a':
		allowed &^= Acquire | AcquireRelease
	}
	return mask&^allowed == 0 && bits.OnesCount64(mask&orderings) <= 1
}

// fitsImage knows the image, which is the first argument, its coordinates and its size.
func (b Bound) fitsImage(letter byte, t *ir.Type) bool {
	image, ok := types.ImageOf(b.call.Operand(0).Type())
	sampled, isBuffer := strings.Contains(b.letters, "R"), image.Dim == types.DimBuffer
	switch letter {
	case 'C':
		return ok && t.Scalar().Bits == 32 && types.Lanes(t) >= image.Axes() && (isInt(t.Scalar()) || sampled && isFloat(t.Scalar())) && (!sampled || !isBuffer)
	case 'Z': // only a buffer has no levels of detail
		return ok && isInt(t.Scalar()) && types.Lanes(t) == image.Axes() && isBuffer == (b.call.NumArgs() == 1)
	}
	return ok
}

// integersLikeT are as many as T has: of 1 bit for b, of 32 for i and Q, as wide as T's for u, twice that for D.
func (b Bound) integersLikeT(letter byte) *ir.Type {
	width := 32
	switch letter {
	case 'b':
		width = 1
	case 'u':
		width = b.t.Scalar().Bits
	case 'D':
		width = 2 * b.t.Scalar().Bits
	}
	return b.m.ShapedLike(b.t, b.m.IntType(width))
}

func (b Bound) letter(arg int) byte { return b.letters[min(arg+1, len(b.letters)-1)] }

// Role says what an argument becomes.
func (b Bound) Role(arg int) Role {
	switch b.letter(arg) {
	case 'L', 'l', 'r', 'o':
		return ALiteral
	case 't':
		return AType
	}
	return AnID
}

// Pointee is what an argument must point to, or nil if that is free or the argument is no pointer.
func (b Bound) Pointee(arg int) *ir.Type {
	switch letter := b.letter(arg); letter {
	case 'P':
		return b.t
	case 'p', 'q':
		return b.t.Scalar()
	case 'Q':
		return b.integersLikeT(letter)
	case 'h', 'H':
		return b.m.Primitive(ir.HalfKind)
	case 'k':
		return b.m.IntType(32)
	case 'j':
		return b.m.TargetType("spirv.Event", nil, nil)
	case 'c':
		return b.m.IntType(8)
	}
	return nil
}
