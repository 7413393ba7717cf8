package scalar

// The rule of simplifycfg that threads jumps.

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

const largestThreadedBlock = 10

// thread sends a predecessor that settles a small block's branch past that branch, through a copy of the block.
func (s *cfgSimplifier) thread(branch *ir.Instr) bool {
	b := branch.Block()
	if s.threads <= 0 || len(b.Preds()) < 2 {
		return false
	}
	for _, pred := range b.Preds() {
		truth := conditionOnEdge(branch, pred)
		if truth == nil || pred == b || !transform.CanRedirect(pred) {
			continue
		}
		if !isSelfContained(b) {
			return false
		}
		if target := branch.Successors()[1-truth.Uint64()]; target != b {
			s.threads--
			s.applied("simplifycfg.threaded", s.block("block", b), s.block("pred", pred), s.value("condition", branch.Operand(0)),
				passes.Value("truth", truth), s.block("target", target))
			s.copyOntoEdge(pred, b, target)
			return true
		}
	}
	return false
}

// conditionOnEdge is the value of a branch's condition when its block is entered from pred, or nil.
func conditionOnEdge(branch *ir.Instr, pred *ir.Block) *ir.Const {
	condition, b := branch.Operand(0), branch.Block()
	if def, ok := condition.(*ir.Instr); ok && def.Block() == b {
		if def.Op == ir.Phi {
			return ir.IntOf(def.IncomingFor(pred))
		}
		return nil
	}
	if earlier := pred.Terminator(); earlier.IsConditional() && earlier.Operand(0) == condition && transform.KnownTarget(earlier) == nil {
		return b.Module().Bool(earlier.SuccessorIndex(b) == 0)
	}
	return nil
}

// isSelfContained reports whether b is small, may be copied, and defines nothing that other blocks use.
func isSelfContained(b *ir.Block) bool {
	size := 0
	for in := range b.Instrs() {
		if in.Op != ir.Phi {
			size++
		}
		if size > largestThreadedBlock || !canCopy(in) ||
			in.HasUser(func(user *ir.Instr) bool { return user.Block() != b || user.Op == ir.Phi }) {
			return false
		}
	}
	return true
}

func canCopy(in *ir.Instr) bool {
	return !in.Op.IsEHPad() && in.Op != ir.Alloca && in.Type().Kind != ir.TokenKind &&
		(!in.Op.IsCall() || !in.HasFnAttr("noduplicate") && !in.HasFnAttr("convergent"))
}

func (s *cfgSimplifier) copyOntoEdge(pred, b, target *ir.Block) {
	branch := b.Terminator()
	edge := s.f.NewBlock(target.Name()+".critedge", b.Origin())
	edge.MoveBefore(target)
	jump := ir.AtEnd(edge, branch).For(branch, "to go straight to where it would have led").Br(target)
	copies := map[ir.Value]ir.Value{}
	for in := b.First(); in != branch; in = in.Next() {
		if in.Op == ir.Phi {
			copies[in] = in.IncomingFor(pred)
			continue
		}
		clone := in.Clone()
		for i, operand := range in.Operands() {
			if v := copies[operand]; v != nil {
				clone.SetOperand(i, v)
			}
		}
		clone.InsertBefore(jump)
		if in.Name() != "" {
			clone.SetName(in.Name() + ".c")
		}
		copies[in] = clone
	}
	// b will no longer dominate all the records that name its values.
	for in := range b.Instrs() {
		for _, record := range in.DebugUsers() {
			if record.Before().Block() != b {
				record.ReplaceValue(in, s.Module.Poison(in.Type()))
			}
		}
	}
	addEdgeLike(target, edge, b)
	for i, succ := range pred.Succs() {
		if succ == b {
			pred.Terminator().SetSuccessor(i, edge)
			transform.RemovePredecessor(b, pred, false)
		}
	}
	s.pending.push(edge)
}
