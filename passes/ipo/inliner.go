package ipo

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/callgraph"
	"github.com/passlens/passlens/passes/internal/transform"
)

// Each level of calls can double the code, so growth is bounded. The figures count instructions.
const (
	largestCaller = 20_000
	// A module may grow by its own size, and by this much more.
	moduleGrowth = 100_000
)

// verdict is a decision on one call, as a remark that still lacks the callee and the line.
type verdict struct {
	inline bool
	code   string
	args   []passes.Arg
}

func accept(code string, args ...passes.Arg) verdict { return verdict{true, code, args} }

func decline(code string, args ...passes.Arg) verdict { return verdict{false, code, args} }

func blocked(reason string) verdict { return decline("inline.blocked", passes.Words("reason", reason)) }

// inliner is what the two inlining passes share: the order of work, the count of uses and the bounds.
type inliner struct {
	*passes.Run
	known callgraph.References
	uses  map[*ir.Global]int
	// members counts the globals of each comdat.
	members map[*ir.Comdat]int
	sizes   map[*ir.Func]int
	// size is that of the module.
	size, largestModule int
	// copied counts the instructions of all callees that were inlined. Along a chain of calls each body is copied
	// and then deleted, which grows nothing, but takes time and memory all the same.
	copied, mostCopied int
	dead               []*ir.Global
	isDead             map[*ir.Func]bool
}

func newInliner(r *passes.Run) *inliner {
	s := &inliner{
		Run: r, known: callgraph.References{}, uses: map[*ir.Global]int{}, members: map[*ir.Comdat]int{},
		sizes: map[*ir.Func]int{}, isDead: map[*ir.Func]bool{},
	}
	for _, g := range r.Module.Globals() {
		s.count(s.known.InDefinition(g), 1)
		s.members[g.Comdat]++
	}
	for _, f := range r.Module.Funcs() {
		s.sizes[f] = countInstrs(f)
		s.size += s.sizes[f]
	}
	s.largestModule = 2*s.size + moduleGrowth
	s.mostCopied = 2 * s.largestModule
	return s
}

func countInstrs(f *ir.Func) (count int) {
	for range f.Instrs() {
		count++
	}
	return count
}

func (s *inliner) count(globals []*ir.Global, change int) {
	for _, g := range globals {
		s.uses[g] += change
	}
}

// finish erases the deleted functions. The count of uses is only a guide, as it misses an
// address that a copy hands to its caller; so whatever is still referred to stays.
func (s *inliner) finish() {
	var pending []*ir.Global
	for _, g := range s.Module.Globals() {
		if !s.isDead[g.Func()] {
			pending = append(pending, s.known.InDefinition(g)...)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if g := pending[0]; s.isDead[g.Func()] {
			s.isDead[g.Func()], pending = false, append(pending, s.known.InDefinition(g)...)
		}
	}
	s.dead = slices.DeleteFunc(s.dead, func(g *ir.Global) bool { return !s.isDead[g.Func()] })
	for _, g := range s.dead {
		s.Enter(g.Func())
		s.Remark(passes.Applied, "inline.deleted", passes.Value("function", g))
	}
	erase(s.known, s.Module, s.dead)
}

// site is a call, and the inlined call that brought it into its function, if one did.
type site struct {
	call   *ir.Instr
	callee *ir.Func
	within *site
}

// comesFrom reports whether the call is part of an inlined copy of f.
func (c *site) comesFrom(f *ir.Func) bool {
	for c = c.within; c != nil && c.callee != f; c = c.within {
	}
	return c != nil
}

// inlineCalls puts each call of the current function to decide, and then those that inlining brings.
// A verdict with no code is not remarked on.
func (s *inliner) inlineCalls(decide func(*site) verdict) {
	var queue []*site
	add := func(instrs []*ir.Instr, within *site) {
		for _, in := range instrs {
			if in.Op.IsCall() && in.Intrinsic() == "" {
				queue = append(queue, &site{call: in, within: within})
			}
		}
	}
	for add(slices.Collect(s.Current().Instrs()), nil); len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		c.callee = ir.FuncOf(c.call.Callee()) // an earlier copy may have returned it
		v := decide(c)
		// A call that came with a copy has had its refusal explained where it was written.
		if v.code != "" && (v.inline || c.within == nil) {
			s.explain(c, v)
		}
		if v.inline {
			add(s.replace(c), c)
		}
	}
}

// overBudget has an empty code if there is room for a copy of the callee.
func (s *inliner) overBudget(c *site) verdict {
	over := func(whole string, limit int) verdict {
		return decline("inline.budget", passes.Words("whole", whole), passes.Count("limit", limit, "instruction"))
	}
	switch growth := s.sizes[c.callee]; {
	case s.sizes[s.Current()]+growth > largestCaller:
		return over("the caller", largestCaller)
	case s.size+growth > s.largestModule:
		return over("the module", s.largestModule)
	case s.copied+growth > s.mostCopied:
		return over("the code that this pass has copied", s.mostCopied)
	}
	return verdict{}
}

func (s *inliner) explain(c *site, v verdict) {
	kind := passes.Missed
	if v.inline {
		kind = passes.Applied
	}
	args := append([]passes.Arg{passes.Line("line", c.call)}, v.args...)
	if c.callee != nil {
		args = append(args, passes.Value("callee", c.callee.Global()))
	}
	s.Remark(kind, v.code, args...)
}

func (s *inliner) replace(c *site) []*ir.Instr {
	s.count(s.known.InInstr(c.call), -1)
	s.copied += s.sizes[c.callee]
	made, err := transform.InlineCopy(c.call)
	if err != nil {
		panic("ipo: a call was chosen that cannot be inlined: " + err.Error())
	}
	for _, in := range made {
		s.count(s.known.InInstr(in), 1)
	}
	s.sizes[s.Current()] += len(made)
	s.size += len(made)
	s.deleteIfUnused(c.callee)
	return made
}

// goesWhenUnused reports whether a function can be deleted by itself once nothing refers to it.
func (s *inliner) goesWhenUnused(f *ir.Func) bool {
	g := f.Global()
	return isDiscardable(g) && (g.Comdat == nil || s.members[g.Comdat] == 1)
}

func (s *inliner) deleteIfUnused(f *ir.Func) {
	g := f.Global()
	if s.uses[g] > 0 || s.isDead[f] || !s.goesWhenUnused(f) {
		return
	}
	s.count(s.known.InDefinition(g), -1)
	s.size -= s.sizes[f]
	s.dead, s.isDead[f] = append(s.dead, g), true
}

// obstacle is what keeps even an alwaysinline function from being inlined. Its code is empty if nothing does.
func (s *inliner) obstacle(c *site) verdict {
	// The budget comes before all that reads the callee: once it is spent, very many calls may still be waiting.
	switch over := s.overBudget(c); {
	case c.callee.HasAttr("presplitcoroutine"):
		return decline("inline.coroutine")
	case over.code != "":
		return over
	case c.callee == s.Current(), c.comesFrom(c.callee), callsItself(c.callee):
		return decline("inline.recursive")
	}
	if err := transform.InlineBlocker(c.call); err != nil {
		return blocked(err.Error())
	}
	return verdict{}
}
