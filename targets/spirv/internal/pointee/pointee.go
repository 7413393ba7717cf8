// Package pointee deduces what opaque pointers point to, since every pointer type in SPIR-V says so.
//
// A pointer that an alloca, a global or a getelementptr makes has its type from there. Any other takes
// that of its first use, or else that of the nearest pointer that it is copied from or to, or else i8:
//
//	define void @f(ptr %p) {           ; float*, since it is stored in %slot
//	  %slot = alloca ptr               ; float**, since %q is loaded from it
//	  store ptr %p, ptr %slot
//	  %q = load ptr, ptr %slot         ; float*, from its first use
//	  store float 0.0, ptr %q
//
// Whatever is deduced, the module is right: selection casts a pointer wherever another type is needed.
package pointee

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/needed"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// Types are the pointees of one module.
type Types struct {
	m *ir.Module
	// byKey has a node for each pointer value, and under an *ir.Func for that function's result.
	byKey   map[any]*node
	nodes   []*node
	globals map[*ir.Global]*ir.Type
	// levels counts the pointers to pointers in the type of an initializer.
	levels map[*ir.Type]int
}

// node is a pointer whose pointee is sought, or all the pointers that are kept at one address.
type node struct {
	// pointee is ptr if it is a pointer that content describes.
	pointee *ir.Type
	content *node
	// links are the nodes that should have the same pointee.
	links []link
	// why is how the pointee was found, at an instruction or a parameter.
	why reason
	at  ir.Entity
}

type link struct {
	to *node
	at *ir.Instr
}

type reason uint8

const (
	noClue reason = iota
	defined
	attribute
	used
	linked
)

// deepest bounds chains of pointers to pointers, which a linked list makes endless.
const deepest = 8

// longestPointee bounds the text of what an initializer points to. A table of pointers to tables multiplies it at each level.
const longestPointee = 4096

// Deduce looks at the whole module.
func Deduce(m *ir.Module) *Types {
	t := &Types{m: m, byKey: map[any]*node{}, globals: map[*ir.Global]*ir.Type{}, levels: map[*ir.Type]int{}}
	for _, f := range m.Funcs() {
		for _, p := range f.Params() {
			for _, name := range [...]string{"byval", "byref", "sret"} {
				if attr, ok := p.Attrs().Get(name); ok {
					t.seed(t.of(p), attr.Type, attribute, p)
				}
			}
		}
	}
	for _, f := range m.Funcs() {
		if !f.HasBody() {
			continue
		}
		isNeeded := needed.In(f)
		for _, b := range f.ReversePostorder() {
			for in := range b.Instrs() {
				// An unused load still tells what its address points to, but what it loads has no say.
				if in.Op == ir.Load && !isNeeded[in.ID()] {
					t.seed(t.of(in.Address()), in.Type(), used, in)
				} else {
					t.visit(in)
				}
			}
		}
	}
	t.spread()
	return t
}

func (t *Types) newNode() *node {
	t.nodes = append(t.nodes, &node{})
	return t.nodes[len(t.nodes)-1]
}

func (t *Types) keyed(key any) *node {
	if t.byKey[key] == nil {
		t.byKey[key] = t.newNode()
	}
	return t.byKey[key]
}

// of is nil for what is no pointer, and for null and undef, which have whatever type is wanted.
func (t *Types) of(v ir.Value) *node {
	if !v.Type().IsPtr() {
		return nil
	}
	if !ir.IsConstant(v) {
		return t.keyed(v)
	}
	if pointee := t.ofConstant(v, 0); pointee != nil && t.byKey[v] == nil {
		n := t.keyed(v)
		n.why, n.pointee = defined, pointee
		if inner, addrSpace := types.Pointee(pointee); inner != nil {
			n.pointee, n.content = t.m.PtrType(addrSpace), t.newNode()
			n.content.pointee = inner
		}
	}
	return t.byKey[v]
}

func (t *Types) seed(n *node, pointee *ir.Type, why reason, at ir.Entity) {
	// Dead code may index a type that SPIR-V lacks.
	if n != nil && n.pointee == nil && (why != used || !pointee.Contains(lacking)) {
		n.pointee, n.why, n.at = pointee, why, at
	}
}

func lacking(t *ir.Type) bool { return types.Lack(t) != "" }

func (t *Types) contentOf(n *node) *node {
	if n == nil || n.pointee == nil || !n.pointee.IsPtr() {
		return nil
	}
	if n.content == nil {
		n.content = t.newNode()
	}
	return n.content
}

func join(a, b *node, at *ir.Instr) {
	if a != nil && b != nil && a != b {
		a.links, b.links = append(a.links, link{b, at}), append(b.links, link{a, at})
	}
}

// access notes that in reads or writes v at an address.
func (t *Types) access(in *ir.Instr, address, v ir.Value) {
	n := t.of(address)
	t.seed(n, v.Type(), used, in)
	join(t.contentOf(n), t.of(v), in)
}

func (t *Types) visit(in *ir.Instr) {
	switch in.Op {
	case ir.Alloca:
		t.define(in, in.ElemType())
	case ir.GetElementPtr:
		base := t.of(in.Operand(0))
		t.seed(base, in.ElemType(), used, in)
		n := t.define(in, ir.GEPTarget(in.ElemType(), in.Operands()[1:]))
		if in.ElemType().IsPtr() {
			join(t.contentOf(base), t.contentOf(n), in)
		} else if content := t.contentOf(n); content != nil {
			content.pointee = t.m.IntType(8) // as the aggregate's type has it
		}
	case ir.Load:
		t.access(in, in.Address(), in)
	case ir.Store:
		t.access(in, in.Address(), in.Operand(0))
	case ir.AtomicRMW, ir.CmpXchg:
		t.access(in, in.Address(), in.Operand(1))
	case ir.BitCast, ir.AddrSpaceCast, ir.Freeze:
		if source := t.of(in.Operand(0)); source != nil {
			join(t.byKey[ir.Value(in)], source, in) // a phi may have named it already
			t.byKey[ir.Value(in)] = source
		}
	case ir.Phi, ir.Select:
		for _, operand := range in.Operands() {
			join(t.of(in), t.of(operand), in)
		}
	case ir.ICmp:
		join(t.of(in.Operand(0)), t.of(in.Operand(1)), in)
	case ir.Ret:
		if in.NumOperands() > 0 {
			join(t.keyed(in.Func()), t.of(in.Operand(0)), in)
		}
	case ir.Call:
		t.visitCall(in)
	}
}

func (t *Types) define(in *ir.Instr, pointee *ir.Type) *node {
	n := t.of(in)
	if n != nil && !pointee.Contains(lacking) {
		n.pointee, n.why, n.at = pointee, defined, in
	}
	return n
}

func (t *Types) visitCall(in *ir.Instr) {
	if call, ok := opcall.Of(in); ok {
		bound, fits := call.Signature.Bind(in)
		for i, arg := range in.Args() {
			if fits && bound.Pointee(i) != nil {
				t.seed(t.of(arg), bound.Pointee(i), used, in)
			}
			join(t.of(in), t.of(arg), in)
		}
		return
	}
	switch callee := in.CalledFunc(); {
	case callee == nil:
	case in.Intrinsic() == "llvm.memcpy":
		join(t.of(in.Operand(0)), t.of(in.Operand(1)), in)
	case in.Intrinsic() == "":
		for i, p := range callee.Params() {
			join(t.of(p), t.of(in.Operand(i)), in)
		}
		join(t.keyed(callee), t.of(in), in)
	}
}

// spread hands pointees along the links, breadth first, so that each node has that of the nearest.
func (t *Types) spread() {
	queue := slices.DeleteFunc(slices.Clone(t.nodes), func(n *node) bool { return n.pointee == nil })
	for _, n := range queue {
		for _, l := range n.links {
			if n.pointee == l.to.pointee {
				join(t.contentOf(n), t.contentOf(l.to), l.at)
			}
		}
	}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		for _, l := range n.links {
			if l.to.pointee == nil {
				l.to.pointee, l.to.content, l.to.why, l.to.at = n.pointee, t.contentOf(n), linked, l.at
				queue = append(queue, l.to)
			}
		}
	}
}

func (t *Types) resolve(n *node, outer []*node) *ir.Type {
	switch {
	case n == nil || n.pointee == nil || len(outer) == deepest || slices.Contains(outer, n):
		return t.m.IntType(8)
	case n.pointee.IsPtr():
		return types.PointerTo(t.m, t.resolve(n.content, append(outer, n)), n.pointee.AddrSpace)
	}
	return n.pointee
}

// Of is the type of a value, in which a pointer is a types.PointerTo.
func (t *Types) Of(v ir.Value) *ir.Type { return t.typed(v.Type(), t.of(v)) }

// ResultOf is like Of for what a function returns.
func (t *Types) ResultOf(f *ir.Func) *ir.Type { return t.typed(f.Type().Elem, t.byKey[f]) }

func (t *Types) typed(plain *ir.Type, n *node) *ir.Type {
	if !plain.IsPtr() {
		return plain
	}
	return types.PointerTo(t.m, t.resolve(n, nil), plain.AddrSpace)
}

// ofConstant is the pointee of a constant address, or nil if it has none of its own.
func (t *Types) ofConstant(v ir.Value, depth int) *ir.Type {
	if g, ok := v.(*ir.Global); ok {
		if g.Kind != ir.VarGlobal {
			return nil
		}
		if t.globals[g] == nil {
			if t.globals[g] = g.ValueType; g.Init != nil && depth < deepest {
				t.globals[g] = t.ofInitializer(g.Init, depth+1)
			}
		}
		return t.globals[g]
	}
	switch op, operands := ir.Operation(v); op {
	case ir.GetElementPtr:
		return ir.GEPTarget(v.(*ir.Const).Expr.ElemType, operands[1:])
	case ir.BitCast, ir.AddrSpaceCast:
		return t.ofConstant(operands[0], depth)
	}
	return nil
}

// ofInitializer is the type of a constant, in which each address says what it points to.
func (t *Types) ofInitializer(v ir.Value, depth int) *ir.Type {
	plain := v.Type()
	if plain.IsPtr() {
		if pointee := t.ofConstant(v, depth); pointee != nil && t.levels[pointee] < deepest && len(pointee.String()) <= longestPointee {
			pointer := types.PointerTo(t.m, pointee, plain.AddrSpace)
			t.levels[pointer] = t.levels[pointee] + 1
			return pointer
		}
	}
	c := ir.ConstOf(v, ir.AggregateConst)
	if c == nil || plain.IsVector() || depth >= deepest {
		return plain
	}
	typed, members, levels := plain, make([]*ir.Type, len(c.Elems)), 0
	for i, elem := range c.Elems {
		members[i] = t.ofInitializer(elem, depth+1)
		levels = max(levels, t.levels[members[i]])
	}
	switch {
	case plain.Kind == ir.StructKind && !slices.Equal(members, plain.Fields):
		typed = t.m.StructType(members, plain.Packed)
	case plain.Kind == ir.ArrayKind && len(slices.Compact(members)) == 1:
		typed = t.m.ArrayType(plain.Len, members[0])
	}
	if typed != plain {
		t.levels[typed] = levels
	}
	return typed
}
