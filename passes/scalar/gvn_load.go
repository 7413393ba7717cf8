package scalar

// The part of gvn that removes redundant loads.

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// deepestAddress is how many levels of arithmetic in an address are followed through phis.
const deepestAddress = 4

// pathSearch follows every path back from some place until each has a source for a load.
type pathSearch struct {
	search
	g    *gvnRound
	load *ir.Instr
	// pointers has the address that the load would have at the end of each block that was entered.
	pointers map[*ir.Block]ir.Value
	pending  []*ir.Block
	sources  []source
	obstacle *ir.Instr
}

func (g *gvnRound) newSearch(load *ir.Instr, budget int) *pathSearch {
	return &pathSearch{search: search{aliases: g.aliases, budget: budget}, g: g, load: load, pointers: map[*ir.Block]ir.Value{}}
}

func (g *gvnRound) visitLoad(load *ir.Instr) {
	if load.NumUses() == 0 {
		g.orphans = append(g.orphans, load)
		return
	}
	s := g.newSearch(load, searchBudget)
	found, obstacle := s.scan(load, load.Address(), load.Prev())
	switch {
	case found.by != nil:
		g.explainLoad(load, []source{found})
		load.ReplaceWith(found.value(load, load))
	case obstacle != nil:
		g.refuseLoad(load, obstacle, s.budget)
	case s.enterPreds(load.Block(), load.Address()) && s.finish():
		g.explainLoad(load, s.sources)
		s.replace()
	case !g.enabled("pre", true) || !g.enabled("load-pre", true) || !g.loadOnLastPath(load):
		g.refuseLoad(load, s.obstacle, s.budget)
	}
}

func (g *gvnRound) explainLoad(load *ir.Instr, sources []source) {
	switch by := sources[0].by; {
	case len(sources) > 1:
		g.applied("gvn.load-on-all-paths", g.value("load", load), listOf("lines", sources, func(blank string, s source) passes.Arg { return passes.Line(blank, s.by) }))
	case by.Op == ir.Alloca || by.IsLifetimeMarker():
		g.applied("gvn.load-of-nothing", g.value("load", load))
	default:
		g.applied("gvn.load", g.value("load", load), g.action("source", by), passes.Line("line", by))
	}
}

// refuseLoad explains a load that stays, if a write is all that parts it from a value of the same address.
func (g *gvnRound) refuseLoad(load, obstacle *ir.Instr, budget int) {
	pointer, isLocal := load.Address().(ir.Local)
	if !g.Recording() || obstacle == nil || budget < 0 || isLocal && pointer.NumUses() < 2 {
		return
	}
	b, in := obstacle.Block(), obstacle
	for steps := 0; steps < 256 && b != nil; steps++ {
		switch {
		case in == nil:
			if b = g.dom.Idom(b); b != nil {
				in = b.Last()
			}
		case (in.Op == ir.Load || in.Op == ir.Store) && in.Address() == load.Address() && in != load && in != obstacle:
			args := []passes.Arg{g.value("load", load), passes.Line("earlier", in), g.action("write", obstacle), passes.Line("line", obstacle)}
			g.refusals = append(g.refusals, refusal{"gvn.clobbered", args})
			return
		default:
			in = in.Prev()
		}
	}
}

// enterPreds goes on from the top of b into each predecessor.
func (s *pathSearch) enterPreds(b *ir.Block, pointer ir.Value) bool {
	return len(b.Preds()) > 0 && !slices.ContainsFunc(b.Preds(), func(pred *ir.Block) bool {
		return !s.enter(pred, s.g.translate(pointer, b, pred, deepestAddress))
	})
}

// enter fails for a pointer that is nil, or is not the one that b was entered with before.
func (s *pathSearch) enter(b *ir.Block, pointer ir.Value) bool {
	entered := s.pointers[b]
	if s.budget -= aliasCost; entered == nil {
		entered, s.pointers[b], s.pending = pointer, pointer, append(s.pending, b)
	}
	return pointer != nil && entered == pointer && s.budget >= 0
}

// finish reports whether every path ends at a source.
func (s *pathSearch) finish() bool {
	for ; len(s.pending) > 0; s.pending = s.pending[1:] {
		b := s.pending[0]
		var found source
		pointer := s.pointers[b]
		if found, s.obstacle = s.scan(s.load, pointer, b.Last()); found.by != nil && !found.by.Op.IsTerminator() {
			s.sources = append(s.sources, found)
		} else if s.obstacle != nil || !s.enterPreds(b, pointer) {
			return false
		}
	}
	return len(s.sources) > 0
}

func (s *pathSearch) updater() *transform.SSAUpdater {
	u := transform.NewSSAUpdater(s.load, s.load.Name(), "to merge the values that it would read on each path")
	for _, found := range s.sources {
		u.Define(found.by.Block(), found.value(s.load, found.by.Block().Terminator()))
	}
	return u
}

func (s *pathSearch) replace() {
	u := s.updater()
	v := u.OnEntry(s.load.Block())
	if phi := ir.InstrOf(v, ir.Phi); slices.Contains(u.Phis, phi) {
		phi.TakeName(s.load)
	}
	s.load.ReplaceWith(v)
}

// translate is what v, an address or part of one, will be when b is entered from pred; nil if that is not at hand.
// The answer need not be computed by then, but all that it is computed from is.
func (g *gvnRound) translate(v ir.Value, b, pred *ir.Block, depth int) ir.Value {
	in, ok := v.(*ir.Instr)
	switch {
	case !ok:
		return v
	case depth > 0 && isAddressArithmetic(in):
	case in.Block() != b:
		return v
	case in.Op == ir.Phi && in.IncomingFor(pred) != pred.Terminator():
		return in.IncomingFor(pred)
	default:
		return nil
	}
	var operands []ir.Value // nil while none differs
	for i := range in.NumOperands() {
		switch operand := g.translate(in.Operand(i), b, pred, depth-1); {
		case operand == nil:
			return nil
		case operand == in.Operand(i):
		case operands == nil:
			operands = in.Operands()
			fallthrough
		default:
			operands[i] = operand
		}
	}
	if operands == nil {
		return v
	}
	if simpler := simplify.With(in, operands).Value; simpler != nil && ir.IsConstant(simpler) {
		return simpler
	}
	if found := g.computedAt(in, operands, pred); found != nil {
		return found
	}
	return nil
}

func isAddressArithmetic(in *ir.Instr) bool {
	return in.Op == ir.GetElementPtr || in.Op.IsCast() || in.Op.IsBinary() && ir.IsConstant(in.Operand(1)) && !semantics.IsDivision(in.Op)
}

// loadOnLastPath moves a load into the one predecessor of the merge above it that does not know its value.
func (g *gvnRound) loadOnLastPath(load *ir.Instr) bool {
	b := load.Block()
	if len(b.Preds()) < 2 || len(b.Preds()) > mostPreds || b.IsEHPad() || g.f.HasAttr("sanitize_address") || g.f.HasAttr("sanitize_hwaddress") {
		return false
	}
	searches, missing, budget := make([]*pathSearch, len(b.Preds())), -1, 2*searchBudget
	for i, pred := range b.Preds() {
		s := g.newSearch(load, budget/2)
		found := s.enter(pred, g.translate(load.Address(), b, pred, deepestAddress)) && s.finish()
		if !found && (missing >= 0 || s.pointers[pred] == nil) {
			return false
		}
		if searches[i], budget = s, budget/2+s.budget; !found {
			missing = i
		}
	}
	if missing < 0 {
		return false
	}
	pred := b.Preds()[missing]
	pointer := searches[missing].pointers[pred]
	if g.mayStop[b.Index()] && !semantics.CanLoad(g.Module.DataLayout, pointer, load.Type(), load.Align()) || !g.hasRoom(pred, b) {
		return false
	}
	g.applied("gvn.load-on-most-paths", g.value("load", load), g.block("block", b), g.block("pred", pred))
	values := make([]ir.Value, len(searches))
	for i, s := range searches {
		if i != missing {
			values[i] = s.updater().AtEnd(b.Preds()[i])
		}
	}
	early := copyWith(load, []ir.Value{g.computeAtEnd(pointer, pred)}, pred.Terminator(), ".pre")
	if values[missing] = early; g.mayStop[b.Index()] {
		transform.DropGuarantees(early)
	}
	replaceWithPhi(load, b, values)
	return true
}

// computeAtEnd makes an answer of translate ready at the end of b, by copying the arithmetic that is not.
func (g *gvnRound) computeAtEnd(v ir.Value, b *ir.Block) ir.Value {
	in, ok := v.(*ir.Instr)
	if !ok || g.dom.Dominates(in.Block(), b) {
		return v
	}
	operands := in.Operands()
	for i, operand := range operands {
		operands[i] = g.computeAtEnd(operand, b)
	}
	return copyWith(in, operands, b.Terminator(), ".phi.trans.insert")
}
