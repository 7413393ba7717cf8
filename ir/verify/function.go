package verify

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

func (v *verifier) function(f *ir.Func) {
	v.f = f
	v.linkage(f.Global())
	v.header(f)
	if !f.HasBody() {
		return
	}
	v.subprogram(f)
	v.graph(f)
	// The verifier runs after every pass, and in the engine a loop over an iterator is much slower than these.
	uses, tree := v.zeros(f.IDLimit()), f.Dominators()
	for b := f.Entry(); b != nil; b = b.Next() {
		if b.First().Op == ir.Phi {
			v.phis(b)
		}
		for in := b.First(); in != nil; in = in.Next() {
			v.at = in
			v.require(in.Origin() != 0, "this instruction has no origin")
			v.operands(in, uses, tree)
			v.instr(in)
			v.attachments(in)
			v.debugRecords(in)
		}
	}
	for b := f.Entry(); b != nil; b = b.Next() {
		for in := b.First(); in != nil; in = in.Next() {
			if in.NumUses() != int(uses[in.ID()]) {
				v.at = in
				v.fail("this value is used by an instruction that is in no block")
			}
		}
	}
}

func (v *verifier) header(f *ir.Func) {
	t, isIntrinsic := f.Type(), strings.HasPrefix(f.Name(), "llvm.")
	v.signatureAttrs(f.Attrs(), t.Elem, t.Fields)
	for _, value := range [...]ir.Value{f.Prefix, f.Prologue, f.Personality} {
		v.constant(value)
	}
	v.require(f.HasBody() || f.Personality == nil, "a declaration cannot have a personality")
	v.require(!f.HasAttr("jumptable") || f.Global().UnnamedAddr == "unnamed_addr", "jumptable needs unnamed_addr")
	switch f.CallConv {
	case "amdgpu_kernel", "spir_kernel", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve":
		v.require(t.Elem.IsVoid(), "a function with this calling convention must return void")
		fallthrough
	case ir.FastCC, "coldcc", "intel_ocl_bicc", "ptx_kernel", "ptx_device":
		v.require(!t.Variadic, "a function with this calling convention cannot be variadic")
	case "x86_intrcc":
		v.require(len(t.Fields) == 0 || f.Attrs().Param(0).Has("byval"), "an interrupt handler's first parameter must be byval")
	}
	if isIntrinsic {
		v.require(!f.HasBody(), "an intrinsic cannot have a body")
		return
	}
	for i, part := range append(append(make([]*ir.Type, 0, 8), t.Fields...), t.Elem) {
		if part.Kind == ir.MetadataKind || part.Kind == ir.TokenKind || part.Kind == ir.X86AMXKind {
			v.fail("only an intrinsic can take or return %s", part)
		}
		v.require(!f.Attrs().Param(i).Has("immarg") && !f.Attrs().Param(i).Has("elementtype"), "only an intrinsic can have immarg or elementtype")
	}
	for _, param := range f.Params() {
		v.require(!f.HasAttr("naked") || param.NumUses() == 0, "a naked function cannot use its parameters")
		if param.Attrs().Has("swifterror") {
			v.swiftError(param)
		}
	}
}

// graph checks the blocks and edges, which everything after it relies on.
func (v *verifier) graph(f *ir.Func) {
	edges := v.zeros(f.BlockLimit())
	for b := f.Entry(); b != nil; b = b.Next() {
		v.atOrigin(b.Origin())
		if b.Terminator() == nil {
			v.fail("the block %s has no terminator", v.label(b))
		}
		for in, last := b.First(), b.Last(); in != last; in = in.Next() {
			if in.Op.IsTerminator() {
				v.fail("this block has a terminator in its middle")
			}
		}
		v.at = b.Last()
		for _, succ := range b.Succs() {
			v.require(succ.IsPlaced() && succ.Func() == f, "this branches to a block that is not in the function")
			v.require(succ != f.Entry(), "nothing can branch to the entry block")
			edges[succ.Index()]++
		}
	}
	for b := f.Entry(); b != nil; b = b.Next() {
		v.atOrigin(b.Origin())
		v.require(len(b.Preds()) == int(edges[b.Index()]), "this block's list of predecessors is out of date")
	}
}

func (v *verifier) phis(b *ir.Block) {
	byIndex := func(x, y *ir.Block) int { return x.Index() - y.Index() }
	preds, order := append(make([]*ir.Block, 0, 8), b.Preds()...), make([]int, 0, 8)
	slices.SortFunc(preds, byIndex)
	for phi := b.First(); phi.Op == ir.Phi; phi = phi.Next() {
		v.at = phi
		incoming := phi.IncomingBlocks()
		order = order[:0]
		for i := range incoming {
			order = append(order, i)
		}
		slices.SortFunc(order, func(i, j int) int { return byIndex(incoming[i], incoming[j]) })
		for k := range max(len(order), len(preds)) {
			switch {
			case k == len(order), k < len(preds) && preds[k].Index() < incoming[order[k]].Index():
				v.fail("this phi lacks an entry for the edge from %s", v.label(preds[k]))
			case k == len(preds), preds[k] != incoming[order[k]]:
				v.fail("this phi has an entry for %s, but no such edge enters its block", v.label(incoming[order[k]]))
			case k > 0 && preds[k] == preds[k-1] && phi.Operand(order[k]) != phi.Operand(order[k-1]):
				v.fail("this phi has two different values for %s", v.label(preds[k]))
			}
		}
	}
}

// operands counts each use in uses, by the id of what is used.
func (v *verifier) operands(in *ir.Instr, uses []int32, tree *ir.DomTree) {
	v.require(in.UsesAreListed(), "the use lists of this instruction's operands are out of date")
	for i := range in.NumOperands() {
		switch operand := in.Operand(i).(type) {
		case *ir.Instr:
			v.require(operand.Func() == v.f && operand.Block() != nil && operand.Block().IsPlaced(), "this uses an instruction that is not in the function")
			uses[operand.ID()]++
			if tree.DominatesUse(operand, ir.Use{User: in, Index: i}) {
				continue
			}
			v.require(operand != in, "only a phi can use its own result")
			v.fail("%s is used where its definition, on line %d, may not have run: a definition must dominate its uses",
				v.spell(operand), ir.PosOf(operand).Line)
		case *ir.Param:
			v.require(operand.Func() == v.f && operand.Index() >= 0, "this uses a parameter of another function")
		case *ir.Const:
			v.constant(operand)
		default:
			isCallee := in.Op.IsCall() && i == in.NumOperands()-1
			if g, ok := operand.(*ir.Global); !ok || g.Kind == ir.UndefinedGlobal || !isCallee && (!in.Op.IsCall() || i < in.NumArgs()) {
				v.constant(operand)
			}
		}
	}
}

func (v *verifier) swiftError(value ir.Local) {
	for _, use := range value.Uses() {
		v.at = use.User
		user := use.User
		v.require(user.Op == ir.Load || user.Op == ir.Store && use.Index == 1 || user.Op.IsCall() && user.HasArgAttr(use.Index, "swifterror"),
			"a swifterror value can only be loaded from, stored to, or passed as a swifterror argument")
	}
}
