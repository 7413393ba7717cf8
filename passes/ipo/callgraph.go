package ipo

import "github.com/passlens/passlens/ir"

// calleesFirst lists the functions that have a body, each after those that it calls or
// takes the address of. In a ring of calls, the function that is entered first comes last.
func calleesFirst(m *ir.Module, known references) (order []*ir.Func) {
	type visit struct {
		f       *ir.Func
		pending []*ir.Global
	}
	seen := map[*ir.Func]bool{nil: true}
	var stack []visit
	enter := func(f *ir.Func) {
		if !seen[f] && f.HasBody() {
			seen[f], stack = true, append(stack, visit{f, known.inDefinition(f.Global())})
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

func callsItself(f *ir.Func) bool {
	for in := range f.Instrs() {
		if in.CalledFunc() == f {
			return true
		}
	}
	return false
}

func countInstrs(f *ir.Func) (count int) {
	for range f.Instrs() {
		count++
	}
	return count
}
