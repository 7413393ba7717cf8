package verify

import "github.com/passlens/passlens/ir"

func isFuncletPad(value ir.Value) bool {
	return ir.InstrOf(value, ir.CatchPad) != nil || ir.InstrOf(value, ir.CleanupPad) != nil
}

func (v *verifier) pad(in *ir.Instr) {
	b := in.Block()
	if v.f.Personality == nil {
		v.fail("a %s needs a function with a personality", in.Op)
	}
	if b.FirstNonPhi() != in || b == v.f.Entry() {
		v.fail("a %s must come first, after any phis, in a block that is not the entry", in.Op)
	}
	switch in.Op {
	case ir.LandingPad:
		v.require(in.NumOperands() > 0 || in.Has(ir.Cleanup), "a landingpad needs a clause or cleanup")
		for _, clause := range in.Operands() {
			v.require(clause.Type().IsPtr() || clause.Type().Kind == ir.ArrayKind, "a catch clause must be a pointer")
		}
	case ir.CatchPad:
		v.require(ir.InstrOf(in.Operand(0), ir.CatchSwitch) != nil, "a catchpad must be within a catchswitch")
	default:
		v.require(ir.IsZero(in.Operand(0)) || isFuncletPad(in.Operand(0)), "this must be within none, a catchpad or a cleanuppad")
	}
	if in.Op == ir.CatchSwitch {
		v.unwinding(in)
		for _, handler := range in.Handlers() {
			v.require(handler.FirstNonPhi().Op == ir.CatchPad, "a handler must begin with a catchpad")
		}
	}
	for _, pred := range b.Preds() {
		from := pred.Terminator()
		v.at = from
		switch {
		case in.Op == ir.CatchPad:
			v.require(from == in.Operand(0) && from.UnwindDest() != b, "only its own catchswitch can enter a catchpad, as a handler")
		case from.UnwindDest() != b, from.Op == ir.Invoke && from.Successors()[0] == b:
			v.fail("%s begins with a %s, so it can only be entered by unwinding", v.label(b), in.Op)
		}
	}
	v.at = in
}

func (v *verifier) unwinding(in *ir.Instr) {
	switch in.Op {
	case ir.Resume:
		v.require(v.f.Personality != nil, "a resume needs a function with a personality")
	case ir.CleanupRet:
		v.require(ir.InstrOf(in.Operand(0), ir.CleanupPad) != nil, "a cleanupret must come from a cleanuppad")
	case ir.CatchRet:
		v.require(ir.InstrOf(in.Operand(0), ir.CatchPad) != nil, "a catchret must come from a catchpad")
	}
	if target := in.UnwindDest(); target != nil {
		if !target.IsEHPad() {
			v.fail("this unwinds to %s, which does not begin with an exception pad", v.label(target))
		}
		v.require(in.Op == ir.Invoke || target.FirstNonPhi().Op != ir.LandingPad, "only an invoke can unwind to a landingpad")
	}
}
