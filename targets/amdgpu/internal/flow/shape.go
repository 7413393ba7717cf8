package flow

import (
	"github.com/passlens/passlens/ir"
)

// Construct is an if or a loop of a structured function.
type Construct struct {
	// Body is the first block of the if, or the header of the loop. Past is where all lanes are together again.
	Body, Past *ir.Block
	Loop       bool
}

// constructs maps the conditional branches of f to what they are part of. It is nil unless f has the
// shape that structurizecfg gives.
func constructs(f *ir.Func) map[*ir.Instr]Construct {
	found, seen := map[*ir.Instr]Construct{}, map[*ir.Block]bool{}
	// open has the joins and the headers of the constructs around a block, and headers only the latter.
	var open, headers []*ir.Block
	around, closed := map[*ir.Block]*ir.Block{}, map[*ir.Block]bool{}
	isTop := func(b *ir.Block) bool { return len(open) > 0 && open[len(open)-1] == b }
	for b := range f.Blocks() {
		seen[b] = true
		switch preds := len(b.Preds()); {
		case preds > 2, preds == 2 && b.Prev().SingleSucc() != b:
			return nil
		case isTop(b):
			open = open[:len(open)-1]
		case preds == 2:
			open, headers = append(open, b), append(headers, b)
		}
		if len(headers) > 0 {
			around[b] = headers[len(headers)-1]
		}
		if escapesLoop(b, func(def *ir.Block) bool { return closed[around[def]] }) {
			return nil
		}
		end, next := b.Terminator(), b.Terminator().SuccessorIndex(b.Next())
		if next < 0 && (b.Next() != nil || len(b.Succs()) > 0) {
			return nil
		}
		if !end.IsConditional() {
			continue
		}
		switch other := b.Succs()[1-next]; {
		case !seen[other]:
			found[end], open = Construct{Body: b.Next(), Past: other}, append(open, other)
		case isTop(other):
			found[end], closed[other] = Construct{Body: other, Past: b.Next(), Loop: true}, true
			open, headers = open[:len(open)-1], headers[:len(headers)-1]
		default:
			return nil
		}
	}
	if len(open) > 0 {
		return nil
	}
	return found
}

// escapesLoop reports whether b uses a value of a loop that has ended, other than in a phi of the loop's way out.
func escapesLoop(b *ir.Block, ended func(def *ir.Block) bool) bool {
	for in := range b.Instrs() {
		for i := range in.NumOperands() {
			if def, ok := in.Operand(i).(*ir.Instr); ok && ended(def.Block()) && (in.Op != ir.Phi || in.NumOperands() > 1) {
				return true
			}
		}
	}
	return false
}
