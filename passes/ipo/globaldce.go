// globaldce needs nothing. Afterwards every global is one that other modules can use, or is
// reached from one through initializers, instructions or a shared comdat. It marks and sweeps,
// so functions that only call each other go too.
//
//	define internal void @ping() { call void @pong() ... }
//	define internal void @pong() { call void @ping() ... }    →
//	define i32 @main() { ... }                                     define i32 @main() { ... }

package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/callgraph"
)

func globalDCE(r *passes.Run) {
	dropEmptyConstructors(r)
	globals, known := r.Module.Globals(), callgraph.References{}
	uses, users := map[*ir.Global][]*ir.Global{}, map[*ir.Global][]*ir.Global{}
	groups := map[*ir.Comdat][]*ir.Global{}
	var pending []*ir.Global
	for _, g := range globals {
		uses[g] = known.InDefinition(g)
		for _, used := range uses[g] {
			if list := users[used]; used != g && (len(list) == 0 || list[len(list)-1] != g) {
				users[used] = append(list, g)
			}
		}
		if g.Comdat != nil {
			groups[g.Comdat] = append(groups[g.Comdat], g)
		}
		if !g.IsDeclaration() && !isDiscardable(g) {
			pending = append(pending, g)
		}
	}

	live, keeper := map[*ir.Global]bool{}, map[*ir.Comdat]*ir.Global{}
	for ; len(pending) > 0; pending = pending[1:] {
		g := pending[0]
		if live[g] {
			continue
		}
		live[g], pending = true, append(pending, uses[g]...)
		if g.Comdat != nil && keeper[g.Comdat] == nil {
			keeper[g.Comdat], pending = g, append(pending, groups[g.Comdat]...)
		}
	}

	if r.Recording() {
		for _, g := range globals {
			explainGlobal(r, g, live[g], users[g], keeper[g.Comdat])
		}
	}
	erase(known, r.Module, slices.DeleteFunc(globals, func(g *ir.Global) bool { return live[g] }))
}

func explainGlobal(r *passes.Run, g *ir.Global, live bool, users []*ir.Global, keeper *ir.Global) {
	if live && (len(users) > 0 || g.Name() == "main" || g.Linkage == ir.Appending) {
		return
	}
	if f := g.Func(); f != nil && f.HasBody() {
		r.Enter(f)
	} else {
		r.Leave()
	}
	name := passes.Value("global", g)
	switch {
	case live && isDiscardable(g):
		r.Remark(passes.Missed, "globaldce.comdat", name, passes.Value("other", keeper))
	case live:
		r.Remark(passes.Missed, "globaldce.visible", name)
	case len(users) == 0:
		r.Remark(passes.Applied, "globaldce.deleted", name)
	default:
		names := make([]passes.Arg, len(users))
		for i, user := range users {
			names[i] = passes.Value("", user)
		}
		r.Remark(passes.Applied, "globaldce.dead-users", name, passes.List("users", names...))
	}
}

func dropEmptyConstructors(r *passes.Run) {
	m := r.Module
	list := m.Lookup("llvm.global_ctors")
	if list == nil || ir.ConstOf(list.Init, ir.AggregateConst) == nil {
		return
	}
	kept := slices.DeleteFunc(slices.Clone(list.Init.(*ir.Const).Elems), func(entry ir.Value) bool {
		fields := ir.ConstOf(entry, ir.AggregateConst)
		if fields == nil || len(fields.Elems) < 2 {
			return false
		}
		f := ir.FuncOf(fields.Elems[1])
		empty := f != nil && f.HasBody() && f.Entry().First().Op == ir.Ret && f.Type().Elem.IsVoid()
		if empty {
			r.Remark(passes.Applied, "globaldce.constructor", passes.Value("function", f.Global()))
		}
		return empty
	})
	list.ValueType = m.ArrayType(uint64(len(kept)), list.ValueType.Elem)
	list.Init = m.Aggregate(list.ValueType, kept)
}
