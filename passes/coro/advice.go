package coro

// Advice is given only where the analysis supports it, and its figure comes from laying the frame out again.

import (
	"cmp"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// mostAdvised bounds the layouts that are tried. The largest variables are the ones that are.
const mostAdvised = 16

func (p *picture) advise(kept contents, items map[ir.Local]passes.Item) {
	shares := p.Run.Has(reuseStorage)
	saving := func(variables []*variable, share bool) uint64 {
		frame, _, _ := p.layOut(kept, p.groups(variables, share))
		return p.Frame.Size - min(frame.Size, p.Frame.Size)
	}
	candidates := slices.DeleteFunc(slices.Clone(kept.variables), func(v *variable) bool { return !p.scopeIsTooLong(v) })
	slices.SortStableFunc(candidates, func(a, b *variable) int { return cmp.Compare(items[b.alloca].Size, items[a.alloca].Size) })
	for _, v := range candidates[:min(len(candidates), mostAdvised)] {
		without := slices.DeleteFunc(slices.Clone(kept.variables), func(other *variable) bool { return other == v })
		if saved := saving(without, shares); saved > 0 {
			p.layout.Advice = append(p.layout.Advice, passes.Advice{Item: items[v.alloca].Key, Saving: saved, Remark: p.endScope(v, saved)})
		}
	}
	slices.SortStableFunc(p.layout.Advice, func(a, b passes.Advice) int { return cmp.Compare(b.Saving, a.Saving) })
	if shares {
		return
	}
	if saved := saving(kept.variables, true); saved > 0 {
		p.note("coro-split.could-share", passes.Bytes("saving", saved))
	}
}

// scopeIsTooLong reports whether a variable of the user's would stay on the stack if its scope ended at its last use.
func (p *picture) scopeIsTooLong(v *variable) bool {
	variable := p.naming(v.alloca).variable
	// Where debug info could name it and does not, it is a temporary; and a parameter's scope cannot be changed.
	isUsers := variable != nil && variable.Int("arg") == 0 && variable.Text("flags") == "" || variable == nil && !hasFullDebugInfo(p.Func)
	// An address that is stored or made an integer could be used anywhere, with no callee to ask about it.
	onlyLent := !slices.ContainsFunc(v.escapes, func(in *ir.Instr) bool { return in.CalledFunc() == nil || in.Intrinsic() != "" })
	return v.verdict == scopeSpansSuspend && isUsers && onlyLent && len(accessesOf(v)) > 0 && len(p.statesBeforeUse(v)) == 0 && !p.addressMustRepeat(v)
}

func (p *picture) endScope(v *variable, saved uint64) passes.Remark {
	accesses := accessesOf(v)
	last := accesses[0]
	rank := make([]int, p.Func.BlockLimit())
	for i, b := range p.Func.ReversePostorder() {
		rank[b.Index()] = i + 1
	}
	for _, in := range accesses {
		if rank[in.Block().Index()] > rank[last.Block().Index()] || in.Block() == last.Block() && last.Precedes(in) {
			last = in
		}
	}
	ahead := p.suspending.in(p.flooder.flood([]*ir.Block{last.Block()}, (*ir.Block).Succs, holding(slices.Concat(v.ends, p.Suspends)).has))
	if len(ahead) == 0 {
		ahead = v.inScope
	}
	args := []passes.Arg{p.subject("value", v.alloca), passes.Line("use", last), p.state("suspend", ahead[0]), passes.Bytes("saving", saved)}
	var callees []*ir.Func
	var others []passes.Arg
	for _, in := range v.escapes {
		if callee := in.CalledFunc(); !slices.Contains(callees, callee) {
			callees, others = append(callees, callee), append(others, function("", callee))
		}
	}
	if len(callees) == 0 {
		return p.Run.Compose(passes.Fact, "coro-split.advice", args...)
	}
	code := "coro-split.advice-if"
	if len(callees) > 1 {
		code = "coro-split.advice-if-all"
	}
	return p.Run.Compose(passes.Fact, code, append(args, function("callee", callees[0]), passes.List("others", others[1:]...))...)
}
