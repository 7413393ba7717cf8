package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes/internal/callgraph"
)

// isDiscardable reports whether every module that needs g has a definition of its own, or can find one elsewhere.
func isDiscardable(g *ir.Global) bool {
	return g.Linkage.IsLocal() || g.Linkage == ir.LinkOnce || g.Linkage == ir.LinkOnceODR || g.Linkage == ir.AvailableExternally
}

// erase deletes globals. Metadata does not keep a global alive, so what names one is cleared.
func erase(known callgraph.References, m *ir.Module, dead []*ir.Global) {
	if len(dead) == 0 {
		return
	}
	m.EraseGlobals(dead...)
	var nodes []*ir.MDNode
	attached := func(list ir.Attachments) {
		for _, a := range list {
			nodes = append(nodes, a.Node)
		}
	}
	for _, named := range m.NamedMetadata {
		nodes = append(nodes, named.Nodes...)
	}
	for _, g := range m.Globals() {
		attached(g.Attachments)
	}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			attached(in.Attachments())
			for _, record := range in.Records() {
				nodes = append(nodes, record.Data().Variable, record.Data().DebugLoc)
				for _, v := range record.Values() {
					if namesErased(known, v) {
						record.ReplaceValue(v, m.Poison(v.Type()))
					}
				}
			}
		}
	}
	clearErased(known, nodes)
}

func namesErased(known callgraph.References, v ir.Value) bool {
	return slices.ContainsFunc(known.InValue(v), func(g *ir.Global) bool { return g.Kind == ir.UndefinedGlobal })
}

func clearErased(known callgraph.References, pending []*ir.MDNode) {
	seen := map[*ir.MDNode]bool{nil: true}
	for ; len(pending) > 0; pending = pending[1:] {
		node := pending[0]
		if seen[node] {
			continue
		}
		seen[node] = true
		for i := range node.NumOperands() {
			switch operand := node.Operand(i).(type) {
			case *ir.MDNode:
				pending = append(pending, operand)
			case *ir.ValueMD:
				switch {
				case !namesErased(known, operand.Value()):
				case i < len(node.Elems):
					node.SetElem(i, nil)
				default:
					node.Set(ir.MDField{Name: node.Fields[i-len(node.Elems)].Name})
				}
			}
		}
	}
}
