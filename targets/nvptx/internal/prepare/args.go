package prepare

// nvptx-lower-args decides where a kernel's byval parameters live. They arrive in the .param space,
// which all threads share and none may write. One that is only read is read there. One that is written,
// or whose address escapes, is copied to local memory by every thread.

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

func lowerArgsPass() *passes.Pass {
	return &passes.Pass{
		Name: "nvptx-lower-args", Class: "NVPTXLowerArgsPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Reads a kernel's by-value parameters in place, or copies them to local memory if they are written or escape.",
		OnModule: func(r *passes.Run) {
			// cvta.param makes a generic pointer to a parameter.
			module, hasCvta := ptx.NewInterface(r.Module), subtarget(r).Has(ptx.Level{SM: 70, PTX: 77})
			for _, f := range r.Module.Funcs() {
				if !f.HasBody() || !module.IsKernel(f) {
					continue
				}
				r.Enter(f)
				for _, p := range f.Params() {
					if p.Attrs().Has("byval") && p.NumUses() > 0 && p.Type().AddrSpace == ptx.Generic {
						lowerByval(r, p, hasCvta, module.IsGridConstant(p) || isUnobserved(p))
					}
				}
			}
		},
	}
}

// isUnobserved reports whether p's attributes promise that no thread could tell it from a copy of its own.
func isUnobserved(p *ir.Param) bool {
	nothingMuch := ir.CapturesNullness | ir.CapturesReadProvenance
	return (p.Attrs().Has("readonly") || p.Attrs().Has("readnone")) && p.Attrs().Captures()&^ir.CapturesOf(nothingMuch, nothingMuch) == 0
}

// paramUses has the first use of a parameter's address of each kind, or nil.
type paramUses struct {
	write, escape *ir.Instr
	// choice is a phi, select or comparison, which needs the address as a generic pointer.
	choice *ir.Instr
}

func usesOf(p *ir.Param) (found paramUses) {
	seen := map[*ir.Instr]bool{}
	for pending := p.Uses(); len(pending) > 0; pending = pending[1:] {
		use, derives := pending[0], false
		in := use.User
		_, transfers := codegen.TransferAt(in)
		switch {
		case in.Op == ir.Load, transfers && use.Index == 1:
		case in.Type().IsPtr() && (in.Op == ir.GetElementPtr || in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast && in.Type().AddrSpace == ptx.Param):
			derives = true
		case in.Op == ir.Phi, in.Op == ir.Select, in.Op == ir.ICmp:
			found.choice, derives = cmp.Or(found.choice, in), in.Op != ir.ICmp
		case transfers, in.Op == ir.Store && use.Index == 1, (in.Op == ir.AtomicRMW || in.Op == ir.CmpXchg) && use.Index == 0:
			found.write = cmp.Or(found.write, in)
		default:
			found.escape = cmp.Or(found.escape, in)
		}
		if derives && !seen[in] {
			seen[in], pending = true, append(pending, in.Uses()...)
		}
	}
	return found
}

func lowerByval(r *passes.Run, p *ir.Param, hasCvta, gridConstant bool) {
	if p.Attrs().Has("swifterror") {
		r.Unsupported(p, "parameter of a kernel that is both byval and swifterror")
	}
	uses, found := p.Uses(), usesOf(p)
	needy := cmp.Or(found.write, found.escape, found.choice)
	b := inventedAt(p.Func().Entry().First(), p, "to reach it in the parameter space")
	switch {
	case needy == nil:
		r.Remark(passes.Applied, "nvptx-lower-args.in-place", passes.Value("value", p))
		readInPlace(uses, inParamSpace(b, p))
	case hasCvta && (gridConstant || found.write == nil && found.escape == nil):
		code := "nvptx-lower-args.generic"
		if gridConstant {
			code = "nvptx-lower-args.grid-constant"
		}
		r.Remark(passes.Applied, code, passes.Value("value", p), passes.Line("use", needy))
		generic := b.Cast(ir.AddrSpaceCast, inParamSpace(b, p), p.Type(), p.Name()+".gen")
		for _, use := range uses {
			use.Set(generic)
		}
	default:
		made, code := codegen.Copy{Name: cmp.Or(p.Name(), "parameter "+strconv.Itoa(p.Index()+1))}, "nvptx-lower-args.written"
		switch {
		case found.write != nil:
		case found.escape != nil && !gridConstant:
			if code = "nvptx-lower-args.escapes"; hasCvta {
				made.Advice = "nvptx-lower-args.advice"
			}
		default:
			code = "nvptx-lower-args.old-target"
		}
		made.Alloca = copyParam(b.For(p, "to give each thread a copy of it"), p)
		made.Remark(r, code, passes.Line("use", needy))
	}
}

// inParamSpace is the address of the parameter's own symbol.
func inParamSpace(b *ir.Builder, p *ir.Param) *ir.Instr {
	m := b.Module()
	call := b.CallIntrinsic("llvm.nvvm.internal.addrspace.wrap", m.PtrType(ptx.Param), p.Name()+".param", p)
	if align, ok := p.Attrs().Get("align"); ok {
		call.SetAttrs(ir.Attrs{Ret: m.AttrSetOf(align)})
	}
	return call
}

func copyParam(b *ir.Builder, p *ir.Param) *ir.Instr {
	byval, _ := p.Attrs().Get("byval")
	alloca := b.Alloca(byval.Type, p.Name())
	if align, ok := p.Attrs().Get("align"); ok {
		alloca.SetAlign(align.Int)
	}
	p.ReplaceUses(alloca)
	copyBytes(b, alloca, alloca.Align(), inParamSpace(b, p), alloca.Align(), b.Module().DataLayout.Size(byval.Type))
	return alloca
}

// readInPlace makes uses that only read, and the pointers that lead to such uses, go through address.
func readInPlace(uses []ir.Use, address *ir.Instr) {
	type change struct {
		uses    []ir.Use
		address *ir.Instr
	}
	var replaced []*ir.Instr
	for pending := []change{{uses, address}}; len(pending) > 0; pending = pending[1:] {
		for _, use := range pending[0].uses {
			in, address := use.User, pending[0].address
			switch in.Op {
			case ir.Load, ir.Call:
				codegen.SetPointer(use, address)
				continue
			case ir.GetElementPtr:
				address = ir.Before(in).GEP(in.Flags(), in.ElemType(), "", append([]ir.Value{address}, in.Operands()[1:]...)...)
				address.TakeName(in)
			}
			in.Module().Journal.Replace(in, address)
			pending, replaced = append(pending, change{in.Uses(), address}), append(replaced, in)
		}
	}
	for _, in := range slices.Backward(replaced) {
		in.Erase()
	}
}
