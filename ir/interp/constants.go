package interp

import (
	"cmp"

	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// constants gives globals their memory when code that names them is first called.
type constants struct {
	values  map[ir.Value]value
	weights map[*ir.Type]int
	// uninitialised are the variables whose initializers are still to be written. Queueing them
	// keeps a chain of globals from becoming a chain of calls.
	uninitialised []*object
	depth         int
}

func newConstants() constants {
	return constants{values: map[ir.Value]value{}, weights: map[*ir.Type]int{}}
}

// constant is the value of a constant or a global, with all memory that it leads to ready.
func (m *machine) constant(v ir.Value) value {
	result := m.evaluateConstant(v)
	for ; len(m.uninitialised) > 0; m.uninitialised = m.uninitialised[1:] {
		o := m.uninitialised[0]
		m.initialise(o, 0, o.source.(*ir.Global).Init)
	}
	return result
}

func (m *machine) evaluateConstant(v ir.Value) value {
	result, ok := m.values[v]
	if ok {
		return result
	}
	if m.depth++; m.depth > limits.Nesting {
		m.unsupported("constant that is nested more than %d deep", limits.Nesting)
	}
	if m.weight(v.Type()) < 0 {
		m.unsupported("constant of type %s", v.Type())
	}
	if g, ok := v.(*ir.Global); ok {
		result = m.global(g)
	} else {
		result = m.literal(v.(*ir.Const))
	}
	m.depth--
	m.values[v] = result
	return result
}

func (m *machine) literal(c *ir.Const) value {
	if isCompound(c.Type()) {
		m.reserve(valueBytes * uint64(m.weight(c.Type())))
	}
	switch c.Kind {
	case ir.IntConst, ir.FloatConst:
		return number(arith.FromConst(c))
	case ir.PoisonConst:
		return filled(c.Type(), poisonFrom(nil))
	case ir.AggregateConst, ir.BytesConst, ir.SplatConst:
		return assemble(c.Type(), func(i int) value { return m.evaluateConstant(m.module.Member(c, uint64(i))) })
	case ir.ExprConst:
		operands := make([]value, len(c.Elems))
		for i, elem := range c.Elems {
			operands[i] = m.evaluateConstant(elem)
		}
		// Programs form addresses outside objects in constants, where only using them is wrong.
		o := m.describeOperation(c.Expr.Op, 0, c.Type(), c.Expr.ElemType, c.Elems)
		return m.evaluate(&o, operands)
	case ir.BlockAddressConst:
		o := m.allocate(codeObject, c.Block.Func().Global(), c.Type(), 0, 1)
		o.block, o.denied = c.Block, ir.Reads|ir.Writes
		return o.pointer()
	case ir.DSOLocalEquivalentConst, ir.NoCFIConst:
		return m.evaluateConstant(c.Elems[0])
	case ir.PtrAuthConst:
		m.unsupported("ptrauth constant")
	}
	return filled(c.Type(), value{})
}

func (m *machine) global(g *ir.Global) value {
	switch {
	case g.Kind == ir.AliasGlobal:
		return m.evaluateConstant(g.Init)
	case g.Linkage == ir.ExternWeak:
		return value{}
	case g.Kind == ir.FuncGlobal:
		o := m.allocate(codeObject, g, g.Type(), 0, g.Align)
		o.function, o.denied = &function{source: g.Func()}, ir.Reads|ir.Writes
		return o.pointer()
	case g.Kind == ir.VarGlobal && g.Init != nil:
		o := m.allocate(globalObject, g, g.Type(), m.layout.Size(g.ValueType), g.Align)
		if g.Constant {
			o.denied = ir.Writes
		}
		m.uninitialised = append(m.uninitialised, o)
		m.noteIfShared(g.Type(), o)
		return o.pointer()
	case g.Type().AddrSpace == sharedAddrSpace && m.isGPU():
		o := m.allocate(globalObject, g, g.Type(), dynamicSharedBytes, g.Align)
		m.noteIfShared(g.Type(), o)
		return o.pointer()
	case isStream(g):
		// A stream is a pointer to itself, by which the library knows it.
		o := m.allocate(globalObject, g, g.Type(), m.layout.Size(g.ValueType), g.Align)
		m.put(g.ValueType, o.pointer(), o, 0)
		return o.pointer()
	}
	o := m.allocate(externalObject, g, g.Type(), 0, cmp.Or(g.Align, 16))
	o.denied = ir.Reads | ir.Writes
	return o.pointer()
}

// initialise writes a constant without making a value of it, since it may be huge.
func (m *machine) initialise(o *object, offset uint64, v ir.Value) {
	t := v.Type()
	c, _ := v.(*ir.Const)
	switch size := m.layout.StoreSize(t); {
	case ir.IsUndef(v):
	case ir.IsZero(v):
		o.mark(offset, size, value{})
	case !t.IsAggregate():
		m.put(t, m.evaluateConstant(v), o, offset)
	case c.Kind == ir.BytesConst:
		copy(o.data[offset:], c.Text)
		o.mark(offset, size, value{})
	default:
		for i, member := range c.Elems {
			m.initialise(o, offset+m.memberOffset(t, uint64(i)), member)
		}
	}
}
