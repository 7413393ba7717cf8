package semantics

import (
	"math"

	"github.com/passlens/passlens/ir"
)

const never = math.MaxInt

// Escapes reports whether others may learn the address of an object of which IsOwnObject holds.
func (a *Aliases) Escapes(object ir.Value) bool { return a.firstEscape(object) != never }

// stage numbers the blocks so that control never goes from a greater number to a lesser.
func (a *Aliases) stage(b *ir.Block) int {
	if a.stages == nil {
		a.stages = findStages(a.f)
	}
	return a.stages[b.Index()]
}

// findStages uses reverse postorder, in which all that a back edge spans gets one number.
func findStages(f *ir.Func) []int {
	stages := make([]int, f.BlockLimit())
	for in := range f.Instrs() {
		// A longjmp goes back by no edge.
		if in.Op.IsCall() && in.HasFnAttr("returns_twice") {
			return stages
		}
	}
	order := f.ReversePostorder()
	for i, b := range order {
		stages[b.Index()] = i
	}
	for i, least := len(order)-1, len(order); i >= 0; i-- {
		least = min(least, i)
		for _, succ := range order[i].Succs() {
			least = min(least, stages[succ.Index()])
		}
		stages[order[i].Index()] = least
	}
	for _, b := range order {
		stages[b.Index()] = stages[order[stages[b.Index()]].Index()]
	}
	return stages
}

// firstEscape is the least stage of an instruction through which others may learn an object's address.
func (a *Aliases) firstEscape(object ir.Value) int {
	if first, known := a.escapes[object]; known {
		return first
	}
	first, seen := never, map[*ir.Instr]bool{}
	for pending := []ir.Local{object.(ir.Local)}; len(pending) > 0; pending = pending[1:] {
		for _, use := range pending[0].Uses() {
			if user := use.User; !derivesPointer(user) && letsEscape(use) {
				first = min(first, a.stage(user.Block()))
			} else if derivesPointer(user) && !seen[user] {
				seen[user], pending = true, append(pending, user)
			}
		}
	}
	a.escapes[object] = first
	return first
}

func derivesPointer(in *ir.Instr) bool {
	switch in.Op {
	case ir.GetElementPtr, ir.BitCast, ir.AddrSpaceCast, ir.Phi, ir.Select:
		return in.Type().IsPtr()
	}
	return false
}

func letsEscape(use ir.Use) bool {
	switch user := use.User; user.Op {
	case ir.Store:
		return use.Index == 0 || user.Has(ir.Volatile)
	case ir.Load, ir.AtomicRMW, ir.CmpXchg:
		return use.Index != 0 || user.Has(ir.Volatile)
	case ir.ICmp:
		return false
	default:
		return !user.Op.IsCall() || use.Index >= user.NumArgs() || user.MayCapture(use.Index)
	}
}
