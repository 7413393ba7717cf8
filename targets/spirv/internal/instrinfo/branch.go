package instrinfo

import (
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

// Branch is how a block ends. No block of SPIR-V falls through, so a condition always has both targets.
type Branch struct {
	// Condition is nil for a jump, which has only True.
	Condition   *mir.Reg
	True, False *mir.Block
}

// AnalyzeBranch describes the jump or two-way branch that ends a block. ok is false for any other end.
func AnalyzeBranch(b *mir.Block) (branch Branch, ok bool) {
	switch end := b.Last(); {
	case end == nil:
	case OpOf(end) == grammar.OpBranch:
		return Branch{True: end.Operands[0].Block}, true
	case OpOf(end) == grammar.OpBranchConditional:
		return Branch{Condition: end.Operands[0].Reg, True: end.Operands[1].Block, False: end.Operands[2].Block}, true
	}
	return branch, false
}

// RemoveBranch erases the branch that AnalyzeBranch describes, with its edges, and returns it. If there is none it returns nil.
func RemoveBranch(b *mir.Block) *mir.Instr {
	if _, ok := AnalyzeBranch(b); !ok {
		return nil
	}
	b.RemoveSuccs()
	end := b.Last()
	end.Erase()
	return end
}

// InsertBranch ends a block that has no end, and adds the edges. The new instruction stands for old.
func InsertBranch(b *mir.Block, branch Branch, old *mir.Instr) *mir.Instr {
	op, operands := grammar.OpBranch, []mir.Operand{mir.Label(branch.True)}
	if b.AddSucc(branch.True); branch.Condition != nil {
		op, operands = grammar.OpBranchConditional, []mir.Operand{mir.Use(branch.Condition), operands[0], mir.Label(branch.False)}
		b.AddSucc(branch.False)
	}
	made := b.Parent().NewInstr(Opcode(op), old.Origin(), operands...)
	made.DebugLoc, made.Info = old.DebugLoc, old.Info
	b.Insert(made, nil)
	old.ReplaceWith(made)
	return made
}
