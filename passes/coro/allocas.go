package coro

import (
	"slices"

	"github.com/passlens/passlens/ir"
)

// verdict is why an alloca is in the frame, or is not.
type verdict uint8

const (
	// These keep it on the stack.
	usedBetweenSuspends verdict = iota
	scopedBetweenSuspends
	markedOutside
	catchObject
	neverSuspends
	// These put it in the frame.
	usedAcrossSuspend
	escapes
	scopeNeverEnds
	scopeSpansSuspend
	addressMustRepeat
	isPromise
)

func (v verdict) inFrame() bool { return v >= usedAcrossSuspend }

// variable is an alloca, with all that is done with its address.
type variable struct {
	alloca  *ir.Instr
	verdict verdict
	// users take the address or one derived from it. They include starts, ends and escapes.
	users, starts, ends, escapes []*ir.Instr
	// writtenEarly says that it may be written before there is a frame, and must then be copied there.
	writtenEarly bool
	// aliases are the derived addresses that are made before there is a frame and used after.
	aliases []alias
	// inScope are the states that a start reaches without passing a block that has an end, if its scope decides its verdict.
	inScope []int
	// life and size are for sharing slots.
	life life
	size uint64
}

type alias struct {
	in *ir.Instr
	position
}

// position is how far into its alloca an address points.
type position struct {
	offset int64
	known  bool
}

// addressWalk follows an alloca's address through a function.
type addressWalk struct {
	*variable
	c       *Coroutine
	tree    *ir.DomTree
	pending []addressUse
	derived map[*ir.Instr]bool
}

type addressUse struct {
	ir.Use
	position
}

func (c *Coroutine) trackAddress(alloca *ir.Instr) *variable {
	w := &addressWalk{variable: &variable{alloca: alloca}, c: c, tree: c.Func.Dominators(), derived: map[*ir.Instr]bool{}}
	w.follow(alloca, position{known: true})
	for len(w.pending) > 0 {
		use := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.users = append(w.users, use.User)
		w.visit(use)
	}
	for _, list := range []*[]*ir.Instr{&w.users, &w.starts, &w.ends, &w.escapes} {
		slices.SortFunc(*list, func(a, b *ir.Instr) int { return a.ID() - b.ID() })
		*list = slices.Compact(*list)
	}
	return w.variable
}

func (w *addressWalk) isEarly(in *ir.Instr) bool { return !w.tree.InstrDominates(w.c.Begin, in) }

// follow goes on to the users of an address.
func (w *addressWalk) follow(address *ir.Instr, at position) {
	if !w.derived[address] {
		w.derived[address] = true
		for _, use := range address.Uses() {
			w.pending = append(w.pending, addressUse{use, at})
		}
	}
	if address == w.alloca || !w.isEarly(address) || !slices.ContainsFunc(address.Uses(), func(use ir.Use) bool { return w.tree.DominatesUse(w.c.Begin, use) }) {
		return
	}
	if i := slices.IndexFunc(w.aliases, func(a alias) bool { return a.in == address }); i < 0 {
		w.aliases = append(w.aliases, alias{address, at})
	} else if w.aliases[i].position != at {
		w.aliases[i].known = false
	}
}

func (w *addressWalk) visit(use addressUse) {
	in, escaped, written := use.User, false, false
	switch in.Op {
	case ir.Phi, ir.Select, ir.BitCast, ir.AddrSpaceCast, ir.InsertElement, ir.InsertValue:
		w.follow(in, use.position)
	case ir.GetElementPtr:
		offset, known := w.c.m.DataLayout.Offset(in.ElemType(), in.Operands()[1:])
		w.follow(in, position{use.offset + offset, use.known && known})
	case ir.PtrToInt:
		escaped = true
	case ir.Store:
		written, escaped = true, use.Index == 0 && !w.followThroughMemory(in, use.position)
	case ir.CatchPad:
		w.verdict = catchObject
	case ir.Call, ir.Invoke, ir.CallBr:
		switch in.Intrinsic() {
		case ir.LifetimeStart:
			w.starts = append(w.starts, in)
		case ir.LifetimeEnd:
			w.ends = append(w.ends, in)
		default:
			written, escaped = true, use.Index < in.NumArgs() && in.MayCapture(use.Index)
		}
	}
	if escaped {
		w.escapes = append(w.escapes, in)
	}
	w.writtenEarly = w.writtenEarly || (escaped || written) && w.isEarly(in)
}

// followThroughMemory handles an address that is stored in an alloca which is only loaded and
// overwritten, as in unoptimised code: the loads then give the address, and it has not escaped.
func (w *addressWalk) followThroughMemory(store *ir.Instr, at position) bool {
	holder := ir.InstrOf(store.Address(), ir.Alloca)
	if holder == nil {
		return false
	}
	var loads []*ir.Instr
	for pending := []*ir.Instr{holder}; len(pending) > 0; pending = pending[1:] {
		for _, user := range pending[0].Users() {
			switch {
			case user.Op == ir.Load:
				loads = append(loads, user)
			case user.Op == ir.BitCast:
				pending = append(pending, user)
			case user.Op == ir.Store && user.Address() == pending[0], user.IsLifetimeMarker():
			default:
				return false
			}
		}
	}
	for _, load := range loads {
		w.follow(load, at)
	}
	return true
}

// judge decides whether a variable must live in the frame.
func (c *Coroutine) judge(v *variable, trustsScopes bool) verdict {
	switch {
	case v.alloca == c.promise:
		return isPromise
	case len(c.Suspends) == 0:
		return neverSuspends
	case v.alloca.Attachments().Get("coro.outside.frame") != nil:
		return markedOutside
	case v.verdict == catchObject:
		return catchObject
	case trustsScopes && len(v.starts) > 0:
		return c.judgeByScope(v)
	case len(v.escapes) > 0:
		return escapes
	}
	if first, _ := c.paths.findPair(v.users); first != nil {
		return usedAcrossSuspend
	}
	return usedBetweenSuspends
}

func (c *Coroutine) judgeByScope(v *variable) verdict {
	v.inScope = c.suspending.in(c.flooder.flood(blocksOf(v.starts), (*ir.Block).Succs, holding(v.ends).has))
	switch {
	case len(v.ends) == 0:
		return scopeNeverEnds
	case len(v.inScope) > 0:
		return scopeSpansSuspend
	case c.addressMustRepeat(v):
		return addressMustRepeat
	}
	return scopedBetweenSuspends
}

// addressMustRepeat reports whether someone could notice that a variable's address changes when the
// lifetime starts again after a suspend, which the stack would not prevent.
func (c *Coroutine) addressMustRepeat(v *variable) bool {
	if len(v.escapes) == 0 {
		return false
	}
	first, _ := c.paths.findPair(v.starts)
	return first != nil || slices.ContainsFunc(v.starts, c.paths.repeats)
}
