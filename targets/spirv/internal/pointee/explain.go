package pointee

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// Explain tells how the type of a pointer was found. It may be called only while recording.
func (t *Types) Explain(run *passes.Run, v ir.Local) passes.Remark {
	n := t.of(v)
	pointee, _ := types.Pointee(t.Of(v))
	code := [...]string{"no-clue", "defined", "attribute", "first-use", "linked"}[n.why]
	args := []passes.Arg{passes.Value("pointer", v), passes.Code("type", types.Spell(pointee))}
	in, isInstr := v.(*ir.Instr)
	switch at, _ := n.at.(*ir.Instr); {
	case isInstr && (in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast || in.Op == ir.Freeze) && t.of(in.Operand(0)) == n:
		code, args = "cast", append(args, passes.Value("source", in.Operand(0)))
	case at != nil:
		args = append(args, passes.Code("opcode", at.Op.String()), passes.Line("line", at))
	}
	if inner := n.content; code == "defined" && inner != nil && inner.at != nil {
		code, args = "holder", append(args, passes.Line("access", inner.at))
	}
	return run.Compose(passes.Fact, "spirv-deduce-pointees."+code, args...)
}

// ExplainAll remarks on each pointer of the functions that have bodies.
func (t *Types) ExplainAll(run *passes.Run) {
	for _, f := range t.m.Funcs() {
		if !f.HasBody() || !run.Recording() {
			continue
		}
		run.Enter(f)
		explain := func(v ir.Local) {
			if v.Type().IsPtr() {
				run.Report.Remarks = append(run.Report.Remarks, t.Explain(run, v))
			}
		}
		for _, p := range f.Params() {
			explain(p)
		}
		for in := range f.Instrs() {
			explain(in)
		}
	}
}
