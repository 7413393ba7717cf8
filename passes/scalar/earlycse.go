package scalar

// early-cse walks the dominator tree once, and replaces an instruction with an equal one that
// dominates it. It leaves the graph alone. Memory has a generation that every write and every merge
// of paths ends; a load is reused only within one, unless memssa asks for alias analysis.
//
//	%a = add i32 %x, %y
//	%b = add i32 %y, %x   =>   %a = add i32 %x, %y
//	%c = mul i32 %a, %b        %c = mul i32 %a, %a

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

func earlyCSEPass() *passes.Pass {
	return &passes.Pass{
		Name: "early-cse", Class: "EarlyCSEPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Reuses computations and loads that dominate an equal one.",
		Options: []passes.Option{{Name: "memssa", Purpose: "Reuse a load across writes that cannot touch what it reads."}},
		OnFunc:  onFunc(earlyCSE),
	}
}

// generation is a stretch of code in which memory does not change. It is named by what began it:
// a write, or the first instruction of a block where paths merge.
type generation struct {
	write *ir.Instr
	merge *ir.Block
}

// sighting is an instruction, and the generation of memory just after it.
type sighting struct {
	instr *ir.Instr
	generation
}

type earlyCSEWalk struct {
	*job
	scopes
	numbers    listNumbers
	aliases    *semantics.Aliases
	computed   map[expression]sighting
	contents   map[ir.Value]sighting // the last load or store through each pointer
	conditions map[ir.Value]*ir.Const
	now        generation
	// unread is the block's last store, if nothing may have read it.
	unread *ir.Instr
}

func earlyCSE(j *job) {
	w := &earlyCSEWalk{
		job: j, scopes: scopes{dom: j.f.Dominators()}, numbers: listNumbers{}, aliases: semantics.NewAliases(j.f),
		computed: map[expression]sighting{}, contents: map[ir.Value]sighting{}, conditions: map[ir.Value]*ir.Const{},
	}
	atEnd := make([]generation, j.f.BlockLimit())
	for _, b := range w.dom.Preorder() {
		w.enter(b)
		w.now, w.unread = generation{merge: b}, nil
		if pred := b.SinglePred(); pred != nil {
			w.now = atEnd[pred.Index()]
			if branch := pred.Terminator(); branch.IsConditional() {
				w.learnCondition(branch.Operand(0), branch.SuccessorIndex(b) == 0, 4)
			}
		}
		for in := range b.Instrs() {
			w.visit(in)
		}
		atEnd[b.Index()] = w.now
	}
}

func (w *earlyCSEWalk) learnCondition(condition ir.Value, truth bool, depth int) {
	if ir.IsConstant(condition) {
		return
	}
	learn(&w.scopes, w.conditions, condition, w.Module.Bool(truth))
	if op, x, y := simplify.Junction(condition); depth > 0 && op != ir.Invalid && truth == (op == ir.And) {
		w.learnCondition(x, truth, depth-1)
		w.learnCondition(y, truth, depth-1)
	}
}

func (w *earlyCSEWalk) visit(in *ir.Instr) {
	if transform.IsTriviallyDead(in) {
		w.applied("early-cse.dead", w.value("value", in))
		transform.Erase(in)
		return
	}
	for i := range in.NumOperands() {
		if truth := w.conditions[in.Operand(i)]; truth != nil && in.Op != ir.Phi {
			w.applied("early-cse.known-condition", w.value("user", in), w.value("condition", in.Operand(i)), passes.Value("truth", truth))
			in.SetOperand(i, truth)
		}
	}
	switch {
	case w.simplified(in, w.dom, "early-cse.simplified"):
	case in.Intrinsic() == "llvm.assume":
		w.learnCondition(in.Operand(0), true, 4)
	case isPure(in) || isReadingCall(in):
		w.visitExpression(in)
	case in.Op == ir.Load && in.IsSimple():
		w.visitLoad(in)
	case in.Op == ir.Store && in.IsSimple():
		w.visitStore(in)
	default:
		w.pass(in)
	}
}

// pass notes the effects of an instruction that stays.
func (w *earlyCSEWalk) pass(in *ir.Instr) {
	if in.MayRead() || !semantics.GoesOn(in) {
		w.unread = nil
	}
	if in.MayWrite() && in.Intrinsic() != "llvm.experimental.noalias.scope.decl" {
		w.now, w.unread = generation{write: in}, nil
	}
}

func (w *earlyCSEWalk) stillHolds(seen sighting, later *ir.Instr) bool {
	return seen.generation == w.now || w.Has("memssa") && unwritten(w.aliases, seen.instr, later)
}

func (w *earlyCSEWalk) visitExpression(in *ir.Instr) {
	key := w.numbers.expression(in, in.Operands())
	if seen := w.computed[key]; seen.instr != nil && canStandFor(seen.instr, in) && (!in.MayRead() || w.stillHolds(seen, in)) {
		w.applied("early-cse.reused", w.value("value", in), w.value("earlier", seen.instr))
		transform.MergeInto(seen.instr, in)
		in.ReplaceWith(seen.instr)
		return
	}
	learn(&w.scopes, w.computed, key, sighting{in, w.now})
	w.pass(in)
}

// contentAfter is what memory holds after a load or store.
func contentAfter(access *ir.Instr) ir.Value {
	if access.Op == ir.Store {
		return access.Operand(0)
	}
	return access
}

func (w *earlyCSEWalk) visitLoad(load *ir.Instr) {
	switch seen := w.contents[load.Address()]; {
	case seen.instr == nil || semantics.AccessedType(seen.instr) != load.Type():
	case w.stillHolds(seen, load):
		v := source{by: seen.instr}.value(load, load)
		w.applied("early-cse.load", w.value("load", load), w.value("result", v), w.action("source", seen.instr), passes.Line("line", seen.instr))
		load.ReplaceWith(v)
		return
	case w.Has("memssa"):
	case w.now.write != nil:
		w.missed("early-cse.after-write", w.value("load", load), passes.Line("earlier", seen.instr), w.action("write", w.now.write), passes.Line("line", w.now.write))
	default:
		w.missed("early-cse.after-merge", w.value("load", load), passes.Line("earlier", seen.instr), w.block("block", w.now.merge))
	}
	learn(&w.scopes, w.contents, load.Address(), sighting{load, w.now})
	w.pass(load)
}

func (w *earlyCSEWalk) visitStore(store *ir.Instr) {
	if seen := w.contents[store.Address()]; seen.instr != nil && contentAfter(seen.instr) == store.Operand(0) && w.stillHolds(seen, store) {
		w.applied("early-cse.idle-store", w.value("store", store), passes.Line("line", store), w.value("value", store.Operand(0)))
		store.Erase()
		return
	}
	if last := w.unread; last != nil && last.Address() == store.Address() && last.Operand(0).Type() == store.Operand(0).Type() {
		w.applied("early-cse.dead-store", w.value("store", last), passes.Line("line", last), passes.Line("later", store))
		last.Erase()
	}
	w.pass(store)
	learn(&w.scopes, w.contents, store.Address(), sighting{store, w.now})
	w.unread = store
}
