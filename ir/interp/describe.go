package interp

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// mostElementsShown bounds the text of a buffer. A checksum stands for the rest, so that two texts still compare.
const mostElementsShown = 1024

// describe writes a value as an argument would be written.
func (m *machine) describe(t *ir.Type, v value) string {
	switch {
	case isCompound(t):
		members := make([]string, len(v.members()))
		for i, member := range v.members() {
			members[i] = m.describe(t.Member(uint64(i)), member)
		}
		open, end := brackets(t)
		return open + strings.Join(members, ", ") + end
	case v.isPoison():
		return "poison"
	case t.IsBool():
		return strconv.FormatBool(v.bits == 1)
	case t.IsInt():
		return v.num().Signed(t.Bits).String()
	case t.IsPtr():
		return describePointer(v)
	case !t.IsFloat(), t.Kind == ir.PPCFP128Kind:
		return "0x" + v.num().Unsigned().Text(16)
	case t.Bits <= 32:
		return strconv.FormatFloat(arith.Float64(t, v.num()), 'g', -1, 32)
	case t.Bits > 64 && arith.BigFloat(t, v.num()) != nil:
		return arith.BigFloat(t, v.num()).Text('g', -1)
	}
	return strconv.FormatFloat(arith.Float64(t, v.num()), 'g', -1, 64)
}

// describePointer leaves out addresses and lines, which passes may change.
func describePointer(p value) string {
	o := p.object()
	switch {
	case p.bits == 0:
		return "null"
	case o == nil:
		return fmt.Sprintf("%#x", p.bits)
	case o.kind == stackObject:
		return "a pointer into the stack"
	}
	name := "a block on the heap"
	if o.kind != heapObject {
		name = o.String()
	}
	if p.bits == o.base {
		return name
	}
	return fmt.Sprintf("%s %+d", name, int64(p.bits-o.base))
}

func (m *machine) describeBuffers(buffers []buffer) (described []Buffer) {
	for _, b := range buffers {
		described = append(described, Buffer{b.param, m.describeBuffer(b)})
	}
	return described
}

func (m *machine) describeBuffer(b buffer) string {
	switch {
	case b.t == nil:
		text, _, _ := bytes.Cut(b.object.data, []byte{0})
		return strconv.Quote(string(text))
	case !b.isList:
		return m.describe(b.t, m.read(b.t, b.object, 0))
	}
	stride := m.layout.Size(b.t)
	count := b.object.size / stride
	elements := make([]string, min(count, mostElementsShown))
	for i := range elements {
		elements[i] = m.describe(b.t, m.read(b.t, b.object, uint64(i)*stride))
	}
	if count > mostElementsShown {
		checksum := crc32.ChecksumIEEE(b.object.data[mostElementsShown*stride:])
		elements = append(elements, fmt.Sprintf("and %d more with the checksum %08x", count-mostElementsShown, checksum))
	}
	return b.t.String() + "[" + strings.Join(elements, ", ") + "]"
}

// SuggestArgs gives arguments that f can be called with, as a start for someone to edit.
// It is empty for a main that takes a command line.
func SuggestArgs(f *ir.Func) []string {
	if takesCommandLine(f) {
		return nil
	}
	args := make([]string, len(f.Params()))
	for i, param := range f.Params() {
		switch t := param.Type(); {
		case pointee(param) != nil, isCompound(t):
			args[i] = "zeroinitializer"
		case t.IsPtr():
			args[i] = accessedType(param) + "[0..64]"
		case t.IsBool():
			args[i] = "true"
		case t.IsInt() && t.Bits < 4:
			args[i] = "1"
		case t.IsInt():
			args[i] = "8"
		default:
			args[i] = "1.5"
		}
	}
	return args
}

// accessedType guesses the elements behind a pointer from the first number that is loaded or stored through it.
func accessedType(param *ir.Param) string {
	const furthest = 64
	pointers := []ir.Local{param}
	for i := 0; i < len(pointers) && i < furthest; i++ {
		for _, user := range pointers[i].Users() {
			t := user.Type()
			if user.Op == ir.Store {
				t = user.Operand(0).Type()
			}
			var next ir.Local = user
			switch accesses := user.Op == ir.Load || user.Op == ir.Store || user.Op == ir.AtomicRMW; {
			case accesses && (t.Scalar().IsFloat() || t.Scalar().IsInt() && t.Scalar().Bits <= 128):
				return t.Scalar().String()
			case user.Op == ir.Store && ir.InstrOf(user.Address(), ir.Alloca) != nil: // unoptimised code keeps the pointer in a variable
				next = user.Address().(*ir.Instr)
			case !t.IsPtr() || user.Op.IsCall():
				continue
			}
			if !slices.Contains(pointers, next) {
				pointers = append(pointers, next)
			}
		}
	}
	return "i32"
}
