package codegen

// Why a variable is in memory and not in registers.

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/label"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// hold is a way in which a use keeps a variable in memory.
type hold int

// The holds, in the order in which they are told.
const (
	escaped hold = iota
	ordered
	indexed
	looped
	chosen
	noHold
)

// holdOf says what a use of a pointer into a variable means for it, and whether the result points into it too.
func (p *picture) holdOf(use ir.Use) (h hold, derives bool) {
	in := use.User
	if t, ok := TransferAt(in); ok && use.Index < 2 {
		if !ir.IsZero(in.Operand(3)) {
			return ordered, false
		} else if _, known := t.Size(); !known {
			return indexed, false
		}
		return noHold, false
	}
	switch in.Op {
	case ir.BitCast, ir.AddrSpaceCast:
		return noHold, true
	case ir.Phi, ir.Select:
		return chosen, true
	case ir.GetElementPtr:
		if _, known := in.Module().DataLayout.Offset(in.ElemType(), in.Operands()[1:]); known {
			return noHold, true
		}
		switch loop := p.loopAt[in.Block()]; {
		case loop == nil:
			return indexed, true
		case loop.Pass == preISelName:
			return looped, true
		}
		// Any later loop was made after the variable had lost its chance.
		return noHold, true
	}
	switch {
	case in.IsLifetimeMarker(), in.Op == ir.ICmp && p.moves[in.Origin()]:
	case !isAccess(use):
		return escaped, false
	case in.Op != ir.Load && in.Op != ir.Store || !in.IsSimple():
		return ordered, false
	}
	return noHold, false
}

// holdsOn has, for each kind of hold, the first use of the text that has it.
func (p *picture) holdsOn(alloca *ir.Instr) (first [noHold + 1]*ir.Instr) {
	seen := map[*ir.Instr]bool{}
	for pending := alloca.Uses(); len(pending) > 0; pending = pending[1:] {
		in := pending[0].User
		h, derives := p.holdOf(pending[0])
		if !in.IsLifetimeMarker() && (first[h] == nil || ir.PosOf(in).Line < ir.PosOf(first[h]).Line) {
			first[h] = in
		}
		if derives && !seen[in] {
			seen[in], pending = true, append(pending, in.Uses()...)
		}
	}
	return first
}

func (p *picture) whyInMemory(v *variable) (why []passes.Remark) {
	alloca, ok := v.entity.(*ir.Instr)
	if !ok {
		return nil
	}
	first := p.holdsOn(alloca)
	for h, use := range first[:noHold] {
		// The cause of a copy has told of its escape already.
		if use != nil && (hold(h) != escaped || v.item.Role != passes.Copy) {
			why = append(why, p.tell(v, hold(h), use))
		}
	}
	if len(why) == 0 && first[escaped] == nil {
		why = p.whyLeft(v, first[noHold] != nil)
	}
	if size, known := semantics.AllocaSize(alloca); known && size == 0 {
		why = append(why, p.compose("stack.empty", v.named("value")))
	}
	return why
}

func (p *picture) tell(v *variable, h hold, use *ir.Instr) passes.Remark {
	code := [...]string{"stack.escapes", "stack.volatile", "stack.indexed", "stack.looped", "stack.chosen"}[h]
	what := passes.Code("use", use.Op.String())
	switch callee := use.CalledFunc(); {
	case h == escaped && callee != nil:
		code, what = "stack.passed", passes.Code("use", label.Short(callee.Name()))
	case h == escaped && use.Op == ir.Store:
		code = "stack.stored"
	case h == ordered && use.Op != ir.Call && !use.Has(ir.Volatile):
		code = "stack.atomic"
	case h == looped:
		loop := p.loopAt[use.Block()]
		what, use = passes.Words("use", loop.Operation), loop.at
	}
	return p.compose(code, v.named("value"), what, passes.Line("line", use))
}

// whyLeft is for a variable that no use holds in memory.
func (p *picture) whyLeft(v *variable, used bool) []passes.Remark {
	code := "stack.left"
	switch refusals := p.saidOf(v, passes.Missed); {
	case len(refusals) > 0:
		return refusals[len(refusals)-1:]
	case !used:
		code = "stack.unused"
	case p.f.IR.HasAttr("optnone") && !p.run.IgnoreOptnone:
		code = "stack.optnone"
	case !p.run.Target.Optimises():
		code = "stack.unoptimised"
	}
	return []passes.Remark{p.compose(code, v.named("value"))}
}

type saidKey struct{ *passes.Run }

// saidOf lists the remarks of a kind that sroa and mem2reg made on a variable.
func (p *picture) saidOf(v *variable, kind passes.RemarkKind) []passes.Remark {
	past := p.run.Past
	said, _ := past.Noted(saidKey{p.run}).(map[passes.Ref][]passes.Remark)
	if said == nil {
		said = map[passes.Ref][]passes.Remark{}
		past.Note(saidKey{p.run}, said)
		for _, remark := range past.Remarks {
			if pass, _, _ := strings.Cut(remark.Code, "."); (pass == "sroa" || pass == "mem2reg") && len(remark.Values) > 0 {
				said[remark.Values[0]] = append(said[remark.Values[0]], remark)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(said[*v.item.Value]), func(remark passes.Remark) bool { return remark.Kind != kind })
}
