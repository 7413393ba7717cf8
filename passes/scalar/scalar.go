// Package scalar has the passes that optimise one function at a time, under LLVM's names.
// docs/passes.md says where each differs from LLVM's.
package scalar

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// Passes lists them in the order in which a course meets them.
func Passes() []*passes.Pass {
	return []*passes.Pass{
		mem2regPass(), sroaPass(), dcePass(), adcePass(), SimplifyCFG(), instSimplifyPass(), instCombinePass(),
		earlyCSEPass(), sccpPass(), gvnPass(), loopSimplifyPass(), lcssaPass(), licmPass(), lowerSwitchPass(),
	}
}

// job is one pass at work on one function.
type job struct {
	*passes.Run
	f *ir.Func
	// firstNew is the least id of what the pass has made.
	firstNew int
}

func onFunc(work func(*job)) func(*passes.Run, *ir.Func) {
	return func(r *passes.Run, f *ir.Func) { work(&job{r, f, f.IDLimit()}) }
}

// enabled is the state of an option that has a twin beginning with "no-".
func (j *job) enabled(option string, byDefault bool) bool {
	return (byDefault || j.Has(option)) && !j.Has("no-"+option)
}

// toggle is an option and its twin.
func toggle(name, purpose, opposite string) []passes.Option {
	return []passes.Option{{Name: name, Purpose: purpose}, {Name: "no-" + name, Purpose: opposite}}
}

func (j *job) applied(code string, args ...passes.Arg) { j.Remark(passes.Applied, code, args...) }
func (j *job) missed(code string, args ...passes.Arg)  { j.Remark(passes.Missed, code, args...) }

// value names v in a remark. What the pass made without a name has no number yet, so it goes by what it does.
func (j *job) value(blank string, v ir.Value) passes.Arg {
	if in, ok := v.(*ir.Instr); ok && (in.Type().IsVoid() || in.ID() >= j.firstNew && in.Name() == "") {
		return j.action(blank, in)
	}
	return passes.Value(blank, v)
}

// action names an instruction for what it does: a call goes by its callee.
func (j *job) action(blank string, in *ir.Instr) passes.Arg {
	if callee := in.CalledFunc(); callee != nil && j.Recording() {
		return passes.Named(blank, in, in.Op.String()+" "+callee.String())
	}
	return passes.Named(blank, in, in.Op.String())
}

func (j *job) block(blank string, b *ir.Block) passes.Arg {
	if b.ID() >= j.firstNew && b.Name() == "" {
		return passes.Named(blank, b, "<new block>")
	}
	return passes.Block(blank, b)
}

func listOf[T any](blank string, items []T, arg func(string, T) passes.Arg) passes.Arg {
	args := make([]passes.Arg, len(items))
	for i, item := range items {
		args[i] = arg("", item)
	}
	return passes.List(blank, args...)
}

// sweep erases v if it is dead, and what that leaves dead, with a remark of the code for each.
func (j *job) sweep(v ir.Value, code string) bool {
	return transform.EraseIfDead(v, func(in *ir.Instr) { j.applied(code, j.value("value", in)) })
}

// simplified gives in's uses to a simpler value if there is one, with a remark of the code, and
// erases in unless it has an effect. It reports whether in is gone.
func (j *job) simplified(in *ir.Instr, dom *ir.DomTree, code string) bool {
	if in.NumUses() == 0 {
		return false
	}
	result := simplify.Instr(in, dom)
	if result.Value == nil {
		return false
	}
	j.applied(code, j.value("value", in), j.value("result", result.Value), passes.Words("law", result.Law))
	in.ReplaceUses(result.Value)
	if transform.IsTriviallyDead(in) {
		in.Erase()
	}
	return in.Block() == nil
}
