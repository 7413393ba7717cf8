package scalar

// simplifycfg makes the control-flow graph smaller, by local rules that it applies until none fits.
// It leaves no unreachable block and no two blocks that always run one after the other. Empty blocks
// around loop headers stay, unless no-keep-loops is given.
//
//	entry: br i1 %c, label %then, label %join
//	then:  br label %join                          =>   entry: %v = select i1 %c, i32 1, i32 2
//	join:  %v = phi i32 [ 1, %then ], [ 2, %entry ]

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// SimplifyCFG is simplifycfg, which other passes run too. Its OnFunc reads the options of the Run that it is given.
func SimplifyCFG() *passes.Pass {
	return &passes.Pass{
		Name: "simplifycfg", Class: "SimplifyCFGPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Removes unreachable and empty blocks, merges straight lines and turns small branches into selects.",
		Options: slices.Concat(
			toggle("keep-loops", "Keep the empty blocks that give a loop its shape (the default).", "Remove empty blocks around loop headers too."),
			toggle("speculate-blocks", "Turn small branches into selects (the default).", "Never run code that a branch would have skipped."),
			toggle("simplify-cond-branch", "Rewrite conditional branches (the default).", "Fold only branches whose target is known."),
			toggle("hoist-common-insts", "Move what both arms of a branch begin with above it.", "Leave the arms of a branch apart (the default)."),
			toggle("switch-range-to-icmp", "Turn a switch on one run of numbers into a comparison.", "Keep such a switch (the default)."),
			[]passes.Option{
				{Name: "bonus-inst-threshold", Number: true, Purpose: "How many instructions may run early to join two conditions (1 by default)."},
				{Name: "no-forward-switch-cond", Purpose: "Keep the constants in phis after a switch (the default)."},
				{Name: "no-switch-to-arithmetic", Purpose: "Turn no switch into arithmetic (the default)."},
				{Name: "no-switch-to-lookup", Purpose: "Turn no switch into a table (the default)."},
				{Name: "no-sink-common-insts", Purpose: "Leave what the arms of a branch end with apart (the default)."},
				{Name: "no-hoist-loads-stores-with-cond-faulting", Purpose: "Make no masked loads or stores (the default)."},
				{Name: "no-speculate-unpredictables", Purpose: "Treat unpredictable branches like others (the default)."},
			}),
		OnFunc: onFunc(simplifyCFG),
	}
}

// fewEdges is as many as a rule may look at again for each change.
const fewEdges = 8

type cfgSimplifier struct {
	*job
	headers map[*ir.Block]bool
	// threads is how many more edges may be threaded. Round an endless loop that could go on for ever.
	threads int
	// refusals are reported at the end, for the blocks that are still there.
	refusals map[*ir.Block]refusal
	pending  worklist[*ir.Block]
}

type refusal struct {
	code string
	args []passes.Arg
}

func simplifyCFG(j *job) {
	s := &cfgSimplifier{job: j, threads: 2 * j.f.BlockLimit(), refusals: map[*ir.Block]refusal{}}
	s.prune()
	s.mergeExits(ir.Ret)
	s.mergeExits(ir.Resume)
	for version := -1; version != j.f.Version(); s.prune() {
		version = j.f.Version()
		s.headers = map[*ir.Block]bool{}
		for _, header := range analysis.BackEdges(j.f) {
			s.headers[header] = j.enabled("keep-loops", true)
		}
		s.pending.push(slices.Collect(j.f.Blocks())...)
		for b := range s.pending.drain {
			s.visit(b)
		}
	}
	for b := range j.f.Blocks() {
		if r, refused := s.refusals[b]; refused {
			j.missed(r.code, r.args...)
		}
	}
}

func (s *cfgSimplifier) refuse(b *ir.Block, code string, args ...passes.Arg) bool {
	if s.Recording() {
		s.refusals[b] = refusal{code, args}
	}
	return false
}

func (s *cfgSimplifier) prune() {
	transform.Pruner{
		OnDead: func(b *ir.Block) { s.applied("simplifycfg.unreachable", s.block("block", b)) },
		OnCut: func(in *ir.Instr, why transform.Cut) {
			if why == transform.Foldable {
				s.explainFold(in)
				return
			}
			codes := [...]string{transform.NeverReturns: "noreturn", transform.Undefined: "undefined", transform.NeverUnwinds: "nounwind"}
			s.applied("simplifycfg."+codes[why], s.action("what", in), passes.Line("line", in))
		},
	}.Prune(s.f)
}

func (s *cfgSimplifier) explainFold(branch *ir.Instr) {
	code, target := "simplifycfg.one-target", transform.KnownTarget(branch)
	if target == nil {
		s.applied("simplifycfg.idle-cases", s.value("switch", branch), s.block("block", branch.Block()))
		return
	}
	if ir.IsConstant(branch.Operand(0)) {
		code = "simplifycfg.constant-branch"
	}
	s.applied(code, s.value("branch", branch), s.block("block", branch.Block()), s.block("target", target))
}

// visit applies rules to b until none fits, and queues the neighbours of what it changed.
func (s *cfgSimplifier) visit(b *ir.Block) {
	for b.IsPlaced() {
		delete(s.refusals, b)
		neighbours := make([]*ir.Block, 0, 2*fewEdges)
		if len(b.Preds()) <= fewEdges {
			neighbours = append(neighbours, b.Preds()...)
		}
		if len(b.Succs()) <= fewEdges {
			neighbours = append(neighbours, b.Succs()...)
		}
		if !s.step(b) {
			return
		}
		s.pending.push(neighbours...)
	}
}

func (s *cfgSimplifier) step(b *ir.Block) bool {
	end := b.Terminator()
	if b != s.f.Entry() && (len(b.Preds()) == 0 || transform.UniquePred(b) == b) {
		s.applied("simplifycfg.unreachable", s.block("block", b))
		transform.DeleteDeadBlocks(b)
		return true
	}
	if transform.CanFold(end) {
		s.explainFold(end)
	}
	if transform.FoldTerminator(b) || s.mergeEqualPhis(b, "simplifycfg.equal-phis") {
		return true
	}
	switch {
	case transform.CanMergeIntoPred(b):
		// Working from the head of a chain moves each instruction once.
		s.pending.push(b.SinglePred())
	case end.IsJump():
		return s.absorbSuccessor(b) || s.bypassAhead(b) || s.bypass(b)
	case end.IsConditional():
		return s.enabled("simplify-cond-branch", true) && !s.f.HasAttr("optforfuzzing") && s.conditional(end)
	case end.Op == ir.Switch:
		return s.dropImpossibleCases(end) || s.joinComparisons(end) || s.enabled("switch-range-to-icmp", false) && s.rangeToCompare(end)
	case end.Op == ir.Unreachable:
		return s.deadEnd(end)
	case end.Op == ir.Resume:
		return s.emptyCleanup(end)
	}
	return false
}

func (s *cfgSimplifier) absorbSuccessor(b *ir.Block) bool {
	succ := b.SingleSucc()
	if !transform.CanMergeIntoPred(succ) {
		return false
	}
	s.applied("simplifycfg.merged", s.block("block", succ), s.block("pred", b))
	transform.MergeIntoPred(succ)
	return true
}

// addEdgeLike gives target's phis, for a new edge from pred, the values that they have for like.
func addEdgeLike(target, pred, like *ir.Block) {
	for phi := range target.Phis() {
		phi.AddIncoming(phi.IncomingFor(like), pred)
	}
}

// phisAgree reports whether target's phis cannot tell two of its predecessors apart.
func phisAgree(target, a, b *ir.Block) bool {
	for phi := range target.Phis() {
		if phi.IncomingFor(a) != phi.IncomingFor(b) {
			return false
		}
	}
	return true
}
