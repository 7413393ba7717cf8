package scalar

// instcombine rewrites small patterns into cheaper or more usual ones, until none is left. Unlike
// instsimplify it may make instructions; it leaves the graph alone. LLVM's has thousands of rules.
// This is a subset: the classic folds, and those on memory and addresses that inlined coroutines need.
//
//	%a = add i32 %x, 1
//	%b = add i32 %a, 2   =>   %b = add i32 %x, 3
//	%c = mul i32 %b, 8        %c = shl i32 %b, 3

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

func instCombinePass() *passes.Pass {
	return &passes.Pass{
		Name: "instcombine", Class: "InstCombinePass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Rewrites small patterns into cheaper ones, with a subset of LLVM's rules.",
		Options: append(
			toggle("verify-fixpoint", "Go on until nothing changes, whatever max-iterations says.", "Stop after max-iterations, if that is given."),
			passes.Option{Name: "max-iterations", Number: true, Purpose: "How often to go over the whole function."}),
		OnFunc: onFunc(instCombine),
	}
}

type combiner struct {
	*job
	dom     *ir.DomTree
	aliases *semantics.Aliases
	pending worklist[*ir.Instr]
}

// rewrite is a value that does an instruction's work, with a law that completes "because ...".
// The value may be the instruction itself, changed in place; it is nil if no rule fits.
type rewrite struct {
	value ir.Value
	law   string
}

func instCombine(j *job) {
	limit, limited := j.Options["max-iterations"]
	limited = limited && !j.enabled("verify-fixpoint", false)
	for sweep, version := 0, -1; version != j.f.Version() && (!limited || sweep < limit); sweep++ {
		version = j.f.Version()
		c := &combiner{job: j, dom: j.f.Dominators(), aliases: semantics.NewAliases(j.f)}
		for _, b := range j.f.ReversePostorder() {
			c.pending.push(slices.Collect(b.Instrs())...)
		}
		for in := range c.pending.drain {
			if in.Block() != nil && c.dom.Reachable(in.Block()) {
				c.visit(in)
			}
		}
	}
}

func (c *combiner) visit(in *ir.Instr) {
	version, users, operands := c.f.Version(), in.Users(), in.Operands()
	if !c.sweep(in, "instcombine.dead") && !c.simplified(in, c.dom, "instcombine.simplified") && !c.memory(in) {
		c.combine(in)
	}
	if c.f.Version() == version {
		return
	}
	c.pending.push(in)
	c.pending.push(users...)
	for _, v := range operands {
		if def, ok := v.(*ir.Instr); ok {
			c.pending.push(def)
		}
	}
}

func (c *combiner) combine(in *ir.Instr) {
	prev, subject := in.Prev(), c.value("value", in)
	p := pattern{in, c.Module, bitBuilder{Builder: ir.Before(in).For(in, "to do its work in a simpler way")}}
	r := p.rewrite()
	if r.value == nil {
		return
	}
	if r.value == in {
		c.applied("instcombine.reordered", subject, passes.Words("law", r.law))
		return
	}
	c.applied("instcombine.rewritten", subject, passes.Words("law", r.law))
	for made := in.Prev(); made != prev; made = made.Prev() {
		c.pending.push(made)
	}
	if made, ok := r.value.(*ir.Instr); ok && in.Prev() == made && made != prev {
		made.TakeName(in)
		// It now does the work of the operands that only in used, too.
		for _, v := range in.Operands() {
			if def, ok := v.(*ir.Instr); ok && def.NumUses() == 1 {
				made.SetOrigin(c.Module.MergeOrigins(made.Origin(), def.Origin()))
			}
		}
	}
	in.ReplaceWith(r.value)
}

// pattern is an instruction that rules are tried on. A rule builds only once it is sure to fit.
type pattern struct {
	in *ir.Instr
	m  *ir.Module
	bitBuilder
}

func (p pattern) rewrite() rewrite {
	in := p.in
	compares := in.Op == ir.ICmp || in.Op == ir.FCmp
	if (compares || in.Op.IsCommutative()) && ir.IsConstant(in.Operand(0)) && !ir.IsConstant(in.Operand(1)) {
		x, y := in.Operand(0), in.Operand(1)
		in.SetOperand(0, y)
		if in.SetOperand(1, x); compares {
			in.SetPredicate(in.Predicate().Swapped())
		}
		return rewrite{in, "a constant goes on the right, so that other rules need look in only one place"}
	}
	switch {
	case in.Op.IsBinary() && semantics.HasFacts(in.Type()):
		if c := ir.IntOf(in.Operand(1)); c != nil {
			return p.withConstant(in.Operand(0), c)
		}
		return p.withVariables(in.Operand(0), in.Operand(1))
	case in.Op == ir.ICmp && semantics.HasFacts(in.Operand(0).Type()) && ir.IntOf(in.Operand(1)) != nil:
		return p.comparison(in.Operand(0), ir.IntOf(in.Operand(1)))
	case in.Op == ir.Trunc, in.Op == ir.ZExt, in.Op == ir.SExt:
		return p.resize(in.Operand(0), in.Type())
	case in.Op == ir.Select:
		return p.choice(in.Operand(0), in.Operand(1), in.Operand(2))
	case in.Op == ir.GetElementPtr:
		return p.address()
	case in.IsConditional() && simplify.Inverted(in.Operand(0)) != nil:
		yes, no := in.Successors()[0], in.Successors()[1]
		in.SetOperand(0, simplify.Inverted(in.Operand(0)))
		in.SetSuccessor(0, no)
		in.SetSuccessor(1, yes)
		in.Attach("prof", nil)
		return rewrite{in, "a branch on !c is one on c with its targets swapped"}
	}
	return rewrite{}
}

// address adds up the constants in a chain of getelementptrs.
func (p pattern) address() rewrite {
	layout, inner := p.m.DataLayout, ir.InstrOf(p.in.Operand(0), ir.GetElementPtr)
	if inner == nil || !p.in.Type().IsPtr() {
		return rewrite{}
	}
	first, fixed := layout.Offset(inner.ElemType(), inner.Operands()[1:])
	second, alsoFixed := layout.Offset(p.in.ElemType(), p.in.Operands()[1:])
	switch base := inner.Operand(0); {
	case !fixed || !alsoFixed:
		return rewrite{}
	case first+second == 0:
		return rewrite{base, "its offset cancels that of its pointer"}
	default:
		offset := p.m.Int(p.m.IntType(layout.IndexBits(base.Type())), first+second)
		return rewrite{p.GEP(p.in.Flags()&inner.Flags()&ir.InBounds, p.m.IntType(8), "", base, offset), "two constant offsets add up to one"}
	}
}
