package semantics

import "github.com/passlens/passlens/ir"

// deepestType bounds walks over type metadata, which bad input may tie in a ring.
const deepestType = 64

// accessTag is a !tbaa node: an access of one type, at an offset within an object of another.
type accessTag struct {
	base, access *ir.MDNode
	offset       uint64
}

func nodeAt(n *ir.MDNode, i int) *ir.MDNode {
	if n == nil || i >= len(n.Elems) {
		return nil
	}
	node, _ := n.Elems[i].(*ir.MDNode)
	return node
}

func numberAt(n *ir.MDNode, i int) uint64 {
	if i < len(n.Elems) {
		if md, ok := n.Elems[i].(*ir.ValueMD); ok && ir.IntOf(md.Value()) != nil {
			return ir.IntOf(md.Value()).Uint64()
		}
	}
	return 0
}

// readTag takes only the form that clang writes by default, in which a type begins with its name.
func readTag(n *ir.MDNode) (tag accessTag, ok bool) {
	base, access := nodeAt(n, 0), nodeAt(n, 1)
	if base == nil || access == nil || nodeAt(access, 0) != nil {
		return tag, false
	}
	return accessTag{base, access, numberAt(n, 2)}, true
}

// typesDiffer reports whether the source language forbids accesses with these tags to overlap.
func typesDiffer(x, y *ir.MDNode) bool {
	a, okA := readTag(x)
	b, okB := readTag(y)
	if x == y || !okA || !okB {
		return false
	}
	common := commonType(a.access, b.access)
	if common == nil {
		return false
	}
	if within, overlaps := a.leadsTo(b, common); within {
		return !overlaps
	}
	_, overlaps := b.leadsTo(a, common)
	return !overlaps
}

// commonType is the nearest type that two scalar types descend from; nil if they have different roots.
func commonType(a, b *ir.MDNode) *ir.MDNode {
	for i := 0; a != nil && i < deepestType; a, i = nodeAt(a, 1), i+1 {
		for t, j := b, 0; t != nil && j < deepestType; t, j = nodeAt(t, 1), j+1 {
			if t == a {
				return a
			}
		}
	}
	return nil
}

// leadsTo follows the tag's path of fields, and reports whether that passes through inner's
// object, and if so whether it ends at the same member.
func (tag accessTag) leadsTo(inner accessTag, common *ir.MDNode) (within, overlaps bool) {
	if tag.access == tag.base && tag.access == common {
		return true, true
	}
	t, offset := tag.base, tag.offset
	for depth := 0; t != nil && depth < deepestType; depth++ {
		if t == inner.base {
			return true, offset == inner.offset || t == tag.access || inner.base == inner.access
		}
		field := 1
		for field+3 < len(t.Elems) && numberAt(t, field+3) <= offset {
			field += 2
		}
		t, offset = nodeAt(t, field), offset-numberAt(t, field+1)
	}
	return t != nil, t != nil
}
