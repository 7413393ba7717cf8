package interp

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// Clang spells out va_arg for its target, so a va_list must look as that target's does. Here it
// always says that the registers are used up, and all variable arguments lie on the stack.

type vaListKind uint8

const (
	// plainVAList is one pointer.
	plainVAList vaListKind = iota
	// amd64VAList is { i32 gp_offset, i32 fp_offset, ptr stack, ptr registers }.
	amd64VAList
	// arm64VAList is { ptr stack, ptr gr_top, ptr vr_top, i32 gr_offs, i32 vr_offs }.
	arm64VAList
)

func (m *machine) vaListKind() vaListKind {
	triple := m.module.Triple
	switch {
	case strings.Contains(triple, "windows"), m.layout.Bits(m.module.Ptr()) != 64:
	case strings.HasPrefix(triple, "x86_64"):
		return amd64VAList
	case strings.HasPrefix(triple, "aarch64") && !strings.Contains(triple, "apple"):
		return arm64VAList
	}
	return plainVAList
}

// varargUnit is what every variable argument is aligned to, whatever its type.
func (m *machine) varargUnit() uint64 {
	if strings.HasPrefix(m.module.Triple, "nvptx") {
		return 1
	}
	return m.layout.Size(m.module.Ptr())
}

// varargPlace is where an argument of type t begins and ends, if the one before it ended at offset.
func (m *machine) varargPlace(t *ir.Type, offset uint64) (start, end uint64) {
	start = ir.AlignUp(offset, max(m.varargUnit(), m.layout.Align(t)))
	return start, start + m.layout.Size(t)
}

func (m *machine) packVarargs(in *ir.Instr, args []value, first int) *object {
	typeOf := func(i int) (t *ir.Type, byval bool) {
		// WebAssembly passes on the pointer of a byval argument, and other targets its bytes.
		if attr, ok := in.ArgAttr(i, "byval"); ok && !strings.HasPrefix(m.module.Triple, "wasm") {
			return attr.Type, true
		}
		return in.Operand(i).Type(), false
	}
	if in == nil {
		first = len(args)
	}
	var start, end uint64
	for i := first; i < len(args); i++ {
		t, _ := typeOf(i)
		if !t.IsSized() {
			m.unsupported("variable argument of type %s", t)
		}
		_, end = m.varargPlace(t, end)
	}
	area := m.push(nil, m.module.Ptr(), ir.AlignUp(end, m.layout.Size(m.module.Ptr())), 64)
	area.name, end = "the variable arguments", 0
	for i := first; i < len(args); i++ {
		t, byval := typeOf(i)
		if start, end = m.varargPlace(t, end); byval {
			m.move(area.pointer().plus(start), args[i], m.layout.StoreSize(t), false)
		} else {
			m.put(t, args[i], area, start)
		}
	}
	return area
}

// varargCursor is where a va_list keeps its pointer to the next argument.
func (m *machine) varargCursor(list value) value {
	if m.vaListKind() == amd64VAList {
		return list.plus(8)
	}
	return list
}

func (m *machine) vaListSize() uint64 {
	return [...]uint64{plainVAList: m.layout.Size(m.module.Ptr()), amd64VAList: 24, arm64VAList: 32}[m.vaListKind()]
}

func startVarargs(c call) value {
	const usedUpGeneral, usedUpFloat = 48, 176
	list, area := c.arg(0), c.thread.top().varargs
	if area == nil {
		c.undefined("va_start in a function that has no variable arguments")
	}
	c.set(list, value{}, c.vaListSize())
	c.store(c.module.Ptr(), area.pointer(), c.varargCursor(list), 1)
	if c.vaListKind() == amd64VAList {
		c.store(c.module.IntType(64), value{bits: usedUpFloat<<32 | usedUpGeneral}, list, 1)
	}
	return value{}
}

func (m *machine) nextVararg(t *ir.Type, list value) value {
	cursor := m.varargCursor(list)
	next := m.load(m.module.Ptr(), cursor, 1)
	start, end := m.varargPlace(t, next.bits)
	m.store(m.module.Ptr(), next.plus(ir.AlignUp(end, m.varargUnit())-next.bits), cursor, 1)
	return m.load(t, next.plus(start-next.bits), 1)
}
