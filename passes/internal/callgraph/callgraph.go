// Package callgraph finds which globals refer to which.
package callgraph

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// References finds which globals a value, an instruction or a definition names. Globals keep no use lists.
type References map[*ir.Const][]*ir.Global

// InValue lists each global once. The list must not be changed.
func (known References) InValue(v ir.Value) []*ir.Global {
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

// InInstr lists a global once for each operand that names it.
func (known References) InInstr(in *ir.Instr) []*ir.Global { return known.appendOperands(nil, in) }

func (known References) appendOperands(globals []*ir.Global, in *ir.Instr) []*ir.Global {
	for i := range in.NumOperands() {
		switch v := in.Operand(i).(type) {
		case *ir.Global:
			globals = append(globals, v)
		case *ir.Const:
			globals = append(globals, known.InValue(v)...)
		}
	}
	return globals
}

// InDefinition lists a global once for each operand or initializer that names it.
func (known References) InDefinition(g *ir.Global) []*ir.Global {
	f := g.Func()
	if f == nil {
		return known.InValue(g.Init)
	}
	globals := slices.Concat(known.InValue(f.Personality), known.InValue(f.Prefix), known.InValue(f.Prologue))
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			globals = known.appendOperands(globals, in)
		}
	}
	return globals
}

// CalleesFirst lists the functions that have a body, each after those that it calls or
// takes the address of. In a ring of calls, the function that is entered first comes last.
func CalleesFirst(m *ir.Module, known References) (order []*ir.Func) {
	type visit struct {
		f       *ir.Func
		pending []*ir.Global
	}
	seen := map[*ir.Func]bool{nil: true}
	var stack []visit
	enter := func(f *ir.Func) {
		if !seen[f] && f.HasBody() {
			seen[f], stack = true, append(stack, visit{f, known.InDefinition(f.Global())})
		}
	}
	for _, root := range m.Funcs() {
		for enter(root); len(stack) > 0; {
			top := &stack[len(stack)-1]
			if len(top.pending) == 0 {
				order, stack = append(order, top.f), stack[:len(stack)-1]
				continue
			}
			next := top.pending[0].Func()
			top.pending = top.pending[1:]
			enter(next)
		}
	}
	return order
}
