package flow

// A value is uniform if it is the same in all active lanes, and otherwise divergent. Divergence starts
// at what tells lanes apart, and spreads to users, to the phis where a divergent if ends, and to the
// values that leave a loop which lanes leave at different times.

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// Uniformity says which values and branches of a function can differ between lanes.
type Uniformity struct {
	// causes has, by id, the operand or branch that makes a value divergent, or the value itself if it is a source.
	causes     []ir.Local
	constructs map[*ir.Instr]Construct
}

// FindUniformity analyses f. The answer is complete only if Unstructured is nil.
func FindUniformity(f *ir.Func) *Uniformity {
	u := &Uniformity{causes: make([]ir.Local, f.IDLimit()), constructs: constructs(f)}
	var pending []ir.Local
	mark := func(v, cause ir.Local) {
		if u.causes[v.ID()] == nil {
			u.causes[v.ID()], pending = cause, append(pending, v)
		}
	}
	for _, param := range f.Params() {
		if !gcn.IsKernel(f) {
			mark(param, param)
		}
	}
	for in := range f.Instrs() {
		if sourceOf(in) != "" {
			mark(in, in)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		for _, user := range v.Users() {
			if !isAlwaysUniform(user) {
				mark(user, v)
			}
		}
		branch, _ := v.(*ir.Instr)
		if c, ok := u.constructs[branch]; ok {
			for phi := range c.Past.Phis() {
				// If the lanes that skip an if bring nothing, they may as well share what the others made.
				if c.Loop || !ir.IsUndef(phi.IncomingFor(branch.Block())) && phi.Operand(0) != phi.Operand(1) {
					mark(phi, branch)
				}
			}
		}
	}
	return u
}

// Divergent reports whether a value, or the way that a branch goes, can differ between lanes.
func (u *Uniformity) Divergent(v ir.Value) bool {
	local, ok := v.(ir.Local)
	return ok && u.causes[local.ID()] != nil
}

// Masked is the construct of a branch that lanes can take differently.
func (u *Uniformity) Masked(branch *ir.Instr) (Construct, bool) {
	c, ok := u.constructs[branch]
	return c, ok && u.Divergent(branch)
}

// Unstructured is a divergent branch of f if f is not structured, and otherwise nil.
func (u *Uniformity) Unstructured(f *ir.Func) *ir.Instr {
	if u.constructs != nil {
		return nil
	}
	return u.firstDivergentBranch(f)
}

func (u *Uniformity) firstDivergentBranch(f *ir.Func) *ir.Instr {
	for b := range f.Blocks() {
		if end := b.Terminator(); len(b.Succs()) > 1 && u.Divergent(end) {
			return end
		}
	}
	return nil
}

// sourceOf says why an instruction differs between lanes whatever its operands are, or is empty.
func sourceOf(in *ir.Instr) string {
	name := in.Intrinsic()
	switch {
	case in.Type().IsVoid():
	case in.Op == ir.AtomicRMW, in.Op == ir.CmpXchg:
		return "the lanes take turns at an atomic operation"
	case in.Op == ir.Load && (in.Address().Type().AddrSpace == 0 || in.Address().Type().AddrSpace == 5):
		return "it may be loaded from private memory, of which each lane has its own"
	case in.Op != ir.Call:
	case strings.HasPrefix(name, "llvm.amdgcn.workitem.id."), strings.HasPrefix(name, "llvm.amdgcn.mbcnt."):
		return "it numbers the lanes"
	case name == "" && !isAlwaysUniform(in):
		return "it comes back in a VGPR"
	}
	return ""
}

func isAlwaysUniform(in *ir.Instr) bool {
	if in.Op != ir.Call {
		return false
	}
	if asm := ir.ConstOf(in.Callee(), ir.AsmConst); asm != nil {
		for constraint := range strings.SplitSeq(asm.Asm.Constraints, ",") {
			place := strings.TrimLeft(constraint, "=&{")
			if strings.HasPrefix(constraint, "=") && strings.HasPrefix(place, "v") && !strings.HasPrefix(place, "vcc") {
				return false
			}
		}
		return true
	}
	name := strings.TrimPrefix(in.Intrinsic(), "llvm.amdgcn.")
	return name == "readfirstlane" || name == "readlane" || name == "ballot"
}

// UniformityPass reports the analysis, and changes nothing.
func UniformityPass() *passes.Pass {
	return &passes.Pass{
		Name: "amdgpu-annotate-uniform", Class: "AMDGPUAnnotateUniformValuesPass", Scope: passes.FunctionScope,
		Fidelity: passes.OwnChoices, Required: true,
		Purpose: "Finds the values that are the same in all lanes, and so can be kept in SGPRs, and the branches that need EXEC.",
		OnFunc:  reportUniformity,
	}
}

func reportUniformity(r *passes.Run, f *ir.Func) {
	if !r.Recording() {
		return
	}
	u := FindUniformity(f)
	if branch := u.Unstructured(f); branch != nil {
		r.Remark(passes.Missed, "amdgpu-annotate-uniform.unstructured", passes.Line("line", branch))
		return
	}
	for _, param := range f.Params() {
		if u.Divergent(param) {
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.source", passes.Value("value", param), passes.Words("why", "it is passed in a VGPR"))
		}
	}
	var uniform []passes.Arg
	for in := range f.Instrs() {
		value := passes.Value("value", in)
		switch cause := u.causes[in.ID()]; {
		case in.IsConditional() && cause == nil:
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.uniform-branch", passes.Line("line", in))
		case in.IsConditional():
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.divergent-branch", passes.Line("line", in), passes.Value("condition", cause))
		case in.Type().IsVoid():
		case cause == nil:
			uniform = append(uniform, value)
		case cause == ir.Local(in):
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.source", value, passes.Words("why", sourceOf(in)))
		case cause.Type().IsVoid():
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.paths", value, passes.Line("line", cause))
		default:
			r.Remark(passes.Fact, "amdgpu-annotate-uniform.operand", value, passes.Value("operand", cause))
		}
	}
	if len(uniform) > 0 {
		r.Remark(passes.Fact, "amdgpu-annotate-uniform.uniform", passes.List("values", uniform...))
	}
}
