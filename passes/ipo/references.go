package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// references finds which globals a value, an instruction or a definition names. Globals keep no use lists.
type references map[*ir.Const][]*ir.Global

// inValue lists each global once. The list must not be changed.
func (known references) inValue(v ir.Value) []*ir.Global {
	if g, ok := v.(*ir.Global); ok {
		return []*ir.Global{g}
	}
	root, ok := v.(*ir.Const)
	if !ok || len(root.Elems) == 0 && root.Block == nil {
		return nil
	}
	if globals, ok := known[root]; ok {
		return globals
	}
	var globals []*ir.Global
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{root}; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		switch v := pending[0].(type) {
		case *ir.Global:
			globals = append(globals, v)
		case *ir.Const:
			if pending = append(pending, v.Elems...); v.Block != nil {
				pending = append(pending, v.Block.Func().Global())
			}
		}
	}
	known[root] = globals
	return globals
}

func (known references) inInstr(in *ir.Instr) (globals []*ir.Global) {
	for i := range in.NumOperands() {
		globals = append(globals, known.inValue(in.Operand(i))...)
	}
	return globals
}

// inDefinition lists a global once for each operand or initializer that names it.
func (known references) inDefinition(g *ir.Global) []*ir.Global {
	f := g.Func()
	if f == nil {
		return known.inValue(g.Init)
	}
	globals := slices.Concat(known.inValue(f.Personality), known.inValue(f.Prefix), known.inValue(f.Prologue))
	for in := range f.Instrs() {
		globals = append(globals, known.inInstr(in)...)
	}
	return globals
}

// isDiscardable reports whether every module that needs g has a definition of its own, or can find one elsewhere.
func isDiscardable(g *ir.Global) bool {
	return g.Linkage.IsLocal() || g.Linkage == ir.LinkOnce || g.Linkage == ir.LinkOnceODR || g.Linkage == ir.AvailableExternally
}

// erase deletes globals. Metadata does not keep a global alive, so what names one is cleared.
func (known references) erase(m *ir.Module, dead []*ir.Global) {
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
					if known.namesErased(v) {
						record.ReplaceValue(v, m.Poison(v.Type()))
					}
				}
			}
		}
	}
	known.clearErased(nodes)
}

func (known references) namesErased(v ir.Value) bool {
	return slices.ContainsFunc(known.inValue(v), func(g *ir.Global) bool { return g.Kind == ir.UndefinedGlobal })
}

func (known references) clearErased(pending []*ir.MDNode) {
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
				case !known.namesErased(operand.Value()):
				case i < len(node.Elems):
					node.SetElem(i, nil)
				default:
					node.Set(ir.MDField{Name: node.Fields[i-len(node.Elems)].Name})
				}
			}
		}
	}
}
