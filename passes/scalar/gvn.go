package scalar

// gvn removes what is computed or loaded twice. It walks the dominator tree with a table of
// expressions, learns equalities from the branches that it passes, and repeats until nothing changes.
// Where a value is known on every path but one, it computes it on that one and merges with a phi.
// It may split edges, merge blocks, and remove those that a constant branch cuts off.
//
//	then: store i32 1, ptr %p        then: store i32 1, ptr %p
//	else: %a = load i32, ptr %p  =>  else: %a = load i32, ptr %p
//	join: %b = load i32, ptr %p      join: %b = phi i32 [ 1, %then ], [ %a, %else ]

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

func gvnPass() *passes.Pass {
	return &passes.Pass{
		Name: "gvn", Class: "GVNPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Removes redundant computations and loads, also where they are redundant only on some paths.",
		Options: slices.Concat(
			toggle("pre", "Remove what is redundant on all paths but one (the default).", "Remove only what is redundant on every path."),
			toggle("load-pre", "Do that for loads too (the default).", "Add no loads."),
			toggle("memdep", "Look for redundant loads (the default).", "Leave loads alone."),
			[]passes.Option{
				{Name: "no-split-backedge-load-pre", Purpose: "Split no back edge to make room for a load (the default)."},
				{Name: "no-memoryssa", Purpose: "Search the blocks for what a load reads (the default)."},
			}),
		OnFunc: onFunc(gvn),
	}
}

// mostGVNRounds keeps the pass linear. Each round but the first finds only what the one before uncovered.
const mostGVNRounds = 8

// gvnRound is one walk over a graph that does not change meanwhile. It erases only the instruction that it visits.
type gvnRound struct {
	*job
	scopes
	numbers listNumbers
	aliases *semantics.Aliases
	rank    []int // by Block.Index, in reverse postorder
	leaders map[expression]ir.Value
	equals  map[ir.Value]equality
	// everywhere lists the instructions that have, or had, each expression.
	everywhere map[expression][]*ir.Instr
	// mayStop marks the blocks in which control may not have got from the top to the current instruction or the end.
	mayStop []bool

	crowded  []edge     // critical edges that need a block before something can move there
	orphans  []ir.Value // operands of what was erased
	refusals []refusal
}

// equality says that a value equals another, from the top of a block down.
type equality struct {
	with  ir.Value
	since *ir.Block
}

func gvn(j *job) {
	var g *gvnRound
	for round, version := 0, -1; round < mostGVNRounds && version != j.f.Version(); round++ {
		tidyGraph(j)
		version = j.f.Version()
		g = &gvnRound{
			job: j, scopes: scopes{dom: j.f.Dominators()}, numbers: listNumbers{}, aliases: semantics.NewAliases(j.f),
			rank: make([]int, j.f.BlockLimit()), mayStop: make([]bool, j.f.BlockLimit()),
			leaders: map[expression]ir.Value{}, equals: map[ir.Value]equality{}, everywhere: map[expression][]*ir.Instr{},
		}
		g.walk()
		for _, v := range g.orphans {
			j.sweep(v, "gvn.dead")
		}
		for _, e := range g.crowded {
			if i := e.from.Terminator().SuccessorIndex(e.to); i >= 0 {
				j.applied("gvn.split", j.block("block", transform.SplitCriticalEdge(e.from.Terminator(), i)), j.block("from", e.from), j.block("to", e.to))
			}
		}
	}
	for _, r := range g.refusals {
		j.missed(r.code, r.args...)
	}
}

// tidyGraph removes the edges that constants rule out and the blocks that nothing reaches, and joins straight lines.
func tidyGraph(j *job) {
	for b := range j.f.Blocks() {
		if end := b.Terminator(); transform.KnownTarget(end) != nil && ir.IsConstant(end.Operand(0)) {
			j.applied("gvn.branch", j.value("branch", end), j.block("block", b), j.block("target", transform.KnownTarget(end)))
			transform.FoldTerminator(b)
		}
	}
	dead := slices.DeleteFunc(slices.Collect(j.f.Blocks()), j.f.Dominators().Reachable)
	for _, b := range dead {
		j.applied("gvn.dead-block", j.block("block", b))
	}
	transform.DeleteDeadBlocks(dead...)
	for _, b := range j.f.ReversePostorder() {
		if transform.CanMergeIntoPred(b) {
			j.applied("gvn.merged", j.block("block", b), j.block("pred", b.SinglePred()))
			transform.MergeIntoPred(b)
		}
	}
}

func (g *gvnRound) walk() {
	for i, b := range g.f.ReversePostorder() {
		g.rank[b.Index()] = i
		for in := range b.Instrs() {
			if isPure(in) {
				g.list(in)
			}
		}
	}
	// With children in reverse postorder, a block comes after all that lead to it but by a back edge.
	for pending := []*ir.Block{g.f.Entry()}; len(pending) > 0; {
		b := pending[len(pending)-1]
		children := slices.SortedFunc(slices.Values(g.dom.Children(b)), func(x, y *ir.Block) int { return g.rank[y.Index()] - g.rank[x.Index()] })
		pending = append(pending[:len(pending)-1], children...)
		g.enter(b)
		g.learnFromEdge(b)
		for phi := range b.Phis() {
			g.simplified(phi, g.dom, "gvn.simplified")
		}
		g.mergeEqualPhis(b, "gvn.reused")
		for in := b.FirstNonPhi(); in != nil; {
			next := in.Next()
			g.visit(in)
			in = next
		}
	}
}

// list enters a pure instruction in everywhere, and returns its expression.
func (g *gvnRound) list(in *ir.Instr) expression {
	key := g.numbers.expression(in, in.Operands())
	if list := g.everywhere[key]; len(list) == 0 || list[len(list)-1] != in {
		g.everywhere[key] = append(list, in)
	}
	return key
}

func (g *gvnRound) learnFromEdge(b *ir.Block) {
	pred := b.SinglePred()
	if pred == nil {
		return
	}
	switch end := pred.Terminator(); {
	case end.IsConditional():
		g.learnEqual(end.Operand(0), g.Module.Bool(end.SuccessorIndex(b) == 0), b, 4)
	case end.Op == ir.Switch && end.Successors()[0] != b:
		g.learnEqual(end.Operand(0), end.Operand(end.SuccessorIndex(b)), b, 4)
	}
}

// learnEqual notes that two values are equal from here down, and what follows from that.
func (g *gvnRound) learnEqual(x, y ir.Value, since *ir.Block, depth int) {
	if age(x) < age(y) {
		x, y = y, x
	}
	// Equal pointers may still belong to different objects.
	if x == y || ir.IsConstant(x) || ir.IsUndef(y) || !x.Type().IsInt() && !ir.IsZero(y) || ir.InstrOf(x, ir.Alloca) != nil {
		return
	}
	learn(&g.scopes, g.equals, x, equality{y, since})
	def, ok := x.(*ir.Instr)
	if !ok || !x.Type().IsBool() || ir.IntOf(y) == nil || depth == 0 {
		return
	}
	truth := !ir.IsZero(y)
	if op, a, b := simplify.Junction(x); op != ir.Invalid && truth == (op == ir.And) {
		g.learnEqual(a, y, since, depth-1)
		g.learnEqual(b, y, since, depth-1)
	}
	if inverted := simplify.Inverted(x); inverted != nil {
		g.learnEqual(inverted, g.Module.Bool(!truth), since, depth-1)
	}
	if def.Op != ir.ICmp && def.Op != ir.FCmp {
		return
	}
	opposite := g.numbers.expression(def, def.Operands())
	opposite.predicate = opposite.predicate.Inverse()
	learn[expression, ir.Value](&g.scopes, g.leaders, opposite, g.Module.Bool(!truth))
	if simplify.IsEquality(def.Predicate()) && truth == (def.Predicate() == ir.EQ) {
		g.learnEqual(def.Operand(0), def.Operand(1), since, depth-1)
	}
}

func (g *gvnRound) visit(in *ir.Instr) {
	b := in.Block()
	for i := range in.NumOperands() {
		if known := g.equals[in.Operand(i)]; known.with != nil {
			g.applied("gvn.equal", g.value("user", in), g.value("value", in.Operand(i)), g.value("other", known.with), g.block("block", known.since))
			g.orphans = append(g.orphans, in.Operand(i))
			in.SetOperand(i, known.with)
		}
	}
	operands, stops := in.Operands(), !semantics.GoesOn(in)
	switch {
	case g.simplified(in, g.dom, "gvn.simplified"):
	case in.Intrinsic() == "llvm.assume":
		g.learnEqual(in.Operand(0), g.Module.Bool(true), b, 4)
	case in.Op == ir.Load && in.IsSimple() && g.enabled("memdep", true):
		g.visitLoad(in)
	case isPure(in) || isReadingCall(in):
		g.visitExpression(in)
	}
	if in.Block() == nil {
		g.orphans = append(g.orphans, operands...)
	}
	g.mayStop[b.Index()] = g.mayStop[b.Index()] || stops
}

func (g *gvnRound) visitExpression(in *ir.Instr) {
	key := g.list(in)
	switch leader := g.leaders[key].(type) {
	case *ir.Const:
		g.applied("gvn.opposite", g.value("value", in), passes.Value("result", leader))
		in.ReplaceWith(leader)
		return
	case *ir.Instr:
		if canStandFor(leader, in) && (!in.MayRead() || unwritten(g.aliases, leader, in)) {
			g.applied("gvn.reused", g.value("value", in), g.value("other", leader))
			transform.MergeInto(leader, in)
			in.ReplaceWith(leader)
			return
		}
	}
	if !g.enabled("pre", true) || !g.mergeFromPreds(in) {
		learn[expression, ir.Value](&g.scopes, g.leaders, key, in)
	}
}
