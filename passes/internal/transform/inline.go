package transform

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
)

// Inline replaces a call or invoke with a copy of its callee's body. If it cannot, it changes
// nothing and returns what InlineBlocker does.
func Inline(call *ir.Instr) error {
	_, err := InlineCopy(call)
	return err
}

// inlining is one call on its way to being replaced.
type inlining struct {
	call           *ir.Instr
	caller, callee *ir.Func
	// blocks are the copies that can run. The first is that of the entry.
	blocks []*ir.Block
}

// InlineCopy is Inline, and lists the instructions that take the call's place.
// As in LLVM, the copy is simplified as far as constant arguments allow.
func InlineCopy(call *ir.Instr) ([]*ir.Instr, error) {
	if err := InlineBlocker(call); err != nil {
		return nil, err
	}
	s := &inlining{call: call, caller: call.Func(), callee: call.CalledFunc()}
	s.mergeAttributes()
	s.copyBody(s.arguments())
	s.prune()
	s.adoptMetadata()
	s.adoptCalls()
	returns := s.returns()
	made := s.placeAllocas(returns)
	var exit *ir.Block
	if call.Op == ir.Invoke || len(s.blocks) > 1 || len(returns) != 1 {
		exit = call.Block().Split(call, s.callee.Name()+".exit")
		for _, b := range s.blocks {
			b.MoveBefore(exit)
		}
	}
	if call.Op == ir.Invoke {
		s.adoptUnwinding()
	}
	made = slices.AppendSeq(made, s.instrs)
	if exit == nil {
		s.splice()
	} else {
		s.connect(s.returns(), exit)
	}
	return slices.DeleteFunc(made, func(in *ir.Instr) bool { return in.Block() == nil }), nil
}

// instrs yields the copy's instructions, as Block.Instrs does.
func (s *inlining) instrs(yield func(*ir.Instr) bool) {
	for _, b := range s.blocks {
		for in := range b.Instrs() {
			if !yield(in) {
				return
			}
		}
	}
}

// mergeAttributes makes the caller promise no more than holds for the callee's code.
func (s *inlining) mergeAttributes() {
	m, attrs := s.caller.Module(), s.caller.Attrs()
	if !s.callee.HasAttr("mustprogress") {
		attrs.Fn = m.RemoveAttrs(attrs.Fn, "mustprogress")
	}
	for _, name := range []string{"null_pointer_is_valid", "noimplicitfloat", "speculative_load_hardening"} {
		if s.callee.HasAttr(name) {
			attrs.Fn = m.AddAttrs(attrs.Fn, ir.Attr{Name: name})
		}
	}
	protectors := []string{"sspreq", "sspstrong", "ssp"}
	if own, other := slices.IndexFunc(protectors, s.caller.HasAttr), slices.IndexFunc(protectors, s.callee.HasAttr); other >= 0 && other < own {
		attrs.Fn = m.AddAttrs(m.RemoveAttrs(attrs.Fn, protectors...), ir.Attr{Name: protectors[other]})
	}
	s.caller.SetAttrs(attrs)
	if s.caller.GC == "" {
		s.caller.GC = s.callee.GC
	}
	if s.caller.Personality == nil {
		s.caller.Personality = s.callee.Personality
	}
}

func (s *inlining) copyBody(args []ir.Value) {
	body := ir.CopyBody(s.callee, s.caller, nil, args, nil)
	type named interface {
		Name() string
		SetName(string)
	}
	var pairs [][2]named
	for b := range s.callee.Blocks() {
		s.blocks, pairs = append(s.blocks, body.Block(b)), append(pairs, [2]named{b, body.Block(b)})
		for in := range b.Instrs() {
			pairs = append(pairs, [2]named{in, body.Instr(in)})
		}
	}
	// The copies first give up their names, or the copy of %x.i would be in the way of that of %x.
	for _, pair := range pairs {
		pair[1].SetName("")
	}
	for _, pair := range pairs {
		if name := pair[0].Name(); name != "" {
			pair[1].SetName(name + ".i")
		}
	}
}

// prune folds what the arguments make constant, and drops the blocks that cannot run then.
func (s *inlining) prune() {
	reached := map[*ir.Block]bool{s.blocks[0]: true}
	for queue := []*ir.Block{s.blocks[0]}; len(queue) > 0; queue = queue[1:] {
		for in := range queue[0].Instrs() {
			if constant := fold.Instr(in, in.Operands()); constant != nil && IsDeadIfUnused(in) {
				in.ReplaceWith(constant)
			} else if in.Op == ir.GetElementPtr && in.Type() == in.Operand(0).Type() && ir.StripPointerCasts(in) != in {
				in.ReplaceWith(in.Operand(0)) // It adds nothing.
			}
		}
		FoldTerminator(queue[0])
		for _, succ := range queue[0].Succs() {
			if !reached[succ] {
				reached[succ], queue = true, append(queue, succ)
			}
		}
	}
	DeleteDeadBlocks(slices.DeleteFunc(slices.Clone(s.blocks), func(b *ir.Block) bool { return reached[b] })...)
	for _, b := range s.blocks {
		if b.IsPlaced() && CanMergeIntoPred(b) {
			MergeIntoPred(b)
		}
	}
	s.blocks = slices.DeleteFunc(s.blocks, func(b *ir.Block) bool { return !b.IsPlaced() })
}

// adoptCalls keeps a copied call a tail call only as far as the replaced call was one.
func (s *inlining) adoptCalls() {
	m, neverThrows := s.caller.Module(), s.call.HasFnAttr("nounwind")
	for in := range s.instrs {
		if in.Op != ir.Call {
			continue
		}
		if in.Has(ir.Tail|ir.MustTail) && !s.call.Has(ir.MustTail) {
			in.SetTailKind(s.call.Flags() & ir.Tail)
		}
		if attrs := in.Attrs(); neverThrows && in.MayThrow() {
			attrs.Fn = m.AddAttrs(attrs.Fn, ir.Attr{Name: "nounwind"})
			in.SetAttrs(attrs)
		}
	}
}

// returns are those that lead back to the call. One behind a musttail call leaves the caller too.
func (s *inlining) returns() (returns []*ir.Instr) {
	for _, b := range s.blocks {
		if last := b.Last(); last.Op == ir.Ret && !FollowsTailCall(last) {
			returns = append(returns, last)
		}
	}
	return returns
}

// splice puts a copy that is one block in the place of the call.
func (s *inlining) splice() {
	body := s.blocks[0]
	ret := body.Last()
	result := ret.Operands()
	ret.Erase()
	s.call.Block().Absorb(body, s.call)
	ir.EraseBlocks(body)
	s.replaceResult(result...)
	s.call.Erase()
}

// connect leads control through the copy, and from its returns to exit, which begins with the call.
func (s *inlining) connect(returns []*ir.Instr, exit *ir.Block) {
	call, entry := s.call, s.blocks[0]
	exit.SinglePred().Terminator().SetSuccessor(0, entry)
	switch {
	case len(returns) == 1:
		s.replaceResult(returns[0].Operands()...)
	case len(returns) > 1 && call.NumUses() > 0:
		phi := ir.Ahead(call).Phi(call.Type(), "")
		phi.TakeName(call)
		for _, ret := range returns {
			phi.AddIncoming(ret.Operand(0), ret.Block())
		}
		s.replaceResult(phi)
	default:
		s.replaceResult()
	}
	for _, ret := range returns {
		ir.Before(ret).Br(exit)
		ret.Erase()
	}
	if call.Op == ir.Invoke {
		RemovePredecessor(call.UnwindDest(), exit, false)
		ir.Before(call).Br(call.Successors()[0])
	}
	call.Erase()
	if last, name := exit.SinglePred(), exit.Name(); last != nil {
		MergeIntoPred(exit)
		last.SetName(name)
	}
	entry.SetName("") // or a block with no name would take it
	MergeIntoPred(entry)
}

// replaceResult gives the call's uses to what is returned, or to poison if nothing is.
func (s *inlining) replaceResult(result ...ir.Value) {
	switch {
	case s.call.Type().IsVoid():
	case len(result) == 0, result[0] == s.call: // in unreachable code a call can be its own argument
		s.call.ReplaceUses(s.caller.Module().Poison(s.call.Type()))
	default:
		s.call.ReplaceUses(result[0])
	}
}
