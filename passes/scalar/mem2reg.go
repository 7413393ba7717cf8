package scalar

// mem2reg builds SSA form. It needs allocas in the entry block that are only loaded and stored whole,
// and leaves none such: each load takes the value last stored, through a phi where paths meet.
//
// Cytron, Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form
// and the Control Dependence Graph" (1991).
//
//	then: store i32 1, ptr %x        then: br label %join
//	else: store i32 2, ptr %x   =>   else: br label %join
//	join: %v = load i32, ptr %x      join: %x.0 = phi i32 [ 1, %then ], [ 2, %else ]

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

func mem2regPass() *passes.Pass {
	return &passes.Pass{
		Name: "mem2reg", Class: "PromotePass", Scope: passes.FunctionScope, Fidelity: passes.SameResult,
		Purpose: "Turns local variables into SSA values, with phis where their stores meet.",
		OnFunc:  onFunc(mem2reg),
	}
}

func mem2reg(j *job) {
	// Promoting a variable that held another's address may free that one.
	for {
		var allocas []*ir.Instr
		for in := range j.f.Entry().Instrs() {
			if in.Op == ir.Alloca && transform.PromotionBlocker(in) == nil {
				allocas = append(allocas, in)
			}
		}
		if len(allocas) == 0 {
			break
		}
		j.promote(allocas)
	}
	if !j.Recording() {
		return
	}
	for in := range j.f.Instrs() {
		if in.Op == ir.Alloca {
			explainUnpromoted(j, in)
		}
	}
}

// promote is the work of mem2reg, with its remarks, which sroa ends with too.
func (j *job) promote(allocas []*ir.Instr) {
	stories := transform.Promote(j.f, allocas)
	if !j.Recording() {
		return
	}
	for _, story := range stories {
		alloca := j.value("alloca", story.Alloca)
		loads, stores := passes.Count("loads", len(story.Loads), "load"), passes.Count("stores", len(story.Stores), "store")
		switch {
		case len(story.Loads) == 0:
			j.applied("mem2reg.unread", alloca, stores)
		case len(story.Phis) == 0:
			j.applied("mem2reg.promoted", alloca, loads, stores)
		default:
			j.applied("mem2reg.promoted-with-phis", alloca, loads, stores, passes.Count("phis", len(story.Phis), "phi"))
		}
		for _, placed := range story.Phis {
			j.explainPhi(placed, alloca)
		}
		if load := story.Uninitialised; load != nil {
			j.Remark(passes.Fact, "mem2reg.uninitialised", j.value("load", load), alloca)
		}
	}
}

func (j *job) explainPhi(placed transform.PlacedPhi, alloca passes.Arg) {
	var blocks, stores, phis []passes.Arg
	for _, cause := range placed.Causes {
		blocks = append(blocks, j.block("", cause.Block))
		if cause.Instr.Op == ir.Store {
			stores = append(stores, passes.Line("", cause.Instr))
		} else {
			phis = append(phis, j.value("", cause.Instr))
		}
	}
	args := []passes.Arg{j.value("phi", placed.Phi), j.block("block", placed.Phi.Block()), alloca, passes.List("sources", blocks...)}
	switch {
	case len(phis) == 0:
		j.applied("mem2reg.phi", append(args, passes.List("stores", stores...))...)
	case len(stores) == 0:
		j.applied("mem2reg.phi-of-phis", append(args, passes.List("phis", phis...))...)
	default:
		j.applied("mem2reg.phi-of-both", append(args, passes.List("stores", stores...), passes.List("phis", phis...))...)
	}
}

func explainUnpromoted(j *job, in *ir.Instr) {
	alloca, use := j.value("alloca", in), transform.PromotionBlocker(in)
	if use == nil {
		j.missed("mem2reg.not-in-entry", alloca)
		return
	}
	code := "mem2reg.escapes"
	switch {
	case use.Has(ir.Volatile):
		code = "mem2reg.volatile"
	case use.Op == ir.GetElementPtr:
		code = "mem2reg.indexed"
	case use.Op == ir.Load, use.Op == ir.Store && use.Operand(0) != in:
		code = "mem2reg.other-type"
	}
	j.missed(code, alloca, j.action("use", use), passes.Line("line", use))
}
