package transform

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/passes/internal/semantics"
)

// PromotionBlocker is the first use that keeps an alloca in memory, or nil if it can be promoted:
// if it is only loaded and stored, whole and not as volatile.
func PromotionBlocker(alloca *ir.Instr) *ir.Instr {
	for _, user := range alloca.Users() {
		var fine bool
		switch user.Op {
		case ir.Load:
			fine = !user.Has(ir.Volatile) && user.Type() == alloca.ElemType()
		case ir.Store:
			fine = !user.Has(ir.Volatile) && user.Operand(0) != alloca && user.Operand(0).Type() == alloca.ElemType()
		case ir.BitCast, ir.AddrSpaceCast, ir.GetElementPtr:
			fine = ir.StripPointerCasts(user) == alloca && !user.HasUser(func(in *ir.Instr) bool { return !IsHint(in) })
		default:
			fine = IsHint(user) || user.Intrinsic() == "llvm.fake.use"
		}
		if !fine {
			return user
		}
	}
	return nil
}

// IsHint reports whether in only says something about its pointer, and can do without it.
func IsHint(in *ir.Instr) bool { return in.IsLifetimeMarker() || in.Intrinsic() == "llvm.assume" }

// Promotion is the story of one alloca. The instructions in it are erased, but for the phis.
type Promotion struct {
	Alloca        *ir.Instr
	Loads, Stores []*ir.Instr
	Phis          []PlacedPhi
	// Uninitialised is a load that no store reaches, or nil.
	Uninitialised *ir.Instr
}

// PlacedPhi is a phi with the reason for its place.
type PlacedPhi struct {
	Phi *ir.Instr
	// Causes are the stores and phis that reach it and have its block in their dominance frontier.
	Causes []Definition
}

// Definition is a store or phi, and the block that it is or was in.
type Definition struct {
	Instr *ir.Instr
	Block *ir.Block
}

// PromoteAllocas is Promote for a caller with nothing to explain.
func PromoteAllocas(f *ir.Func, allocas []*ir.Instr) { Promote(f, allocas) }

// Promote turns allocas that have no PromotionBlocker into SSA values, and reports on each in order.
// Phis go to the iterated dominance frontier of the stores, where the value is live, as in Cytron,
// Ferrante, Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form and the
// Control Dependence Graph" (1991).
func Promote(f *ir.Func, allocas []*ir.Instr) []Promotion {
	p := &promoter{f: f, dom: f.Dominators(), slotOf: map[ir.Value]*slot{}, phiOf: map[*ir.Instr]*slotPhi{}}
	p.position = make([]int32, f.IDLimit())
	n := int32(0)
	for in := range f.Instrs() {
		p.position[in.ID()], n = n, n+1
	}
	p.marks = make([]blockMarks, f.BlockLimit())
	stories := make([]Promotion, len(allocas))
	// The order is LLVM's, in which the last alloca takes the place of one that needs no phis.
	slots := make([]*slot, len(allocas))
	for i, alloca := range allocas {
		stories[i].Alloca = alloca
		slots[i] = &slot{Promotion: &stories[i]}
	}
	for i := 0; i < len(slots); {
		if s := slots[i]; p.gather(s) && (p.forwardOnlyStore(s) || p.forwardInBlock(s)) {
			p.finish(s)
			slots[i], slots = slots[len(slots)-1], slots[:len(slots)-1]
		} else {
			p.placePhis(s)
			i++
		}
	}
	if len(slots) > 0 {
		p.rename()
	}
	for _, s := range slots {
		ForgetAddress(s.Alloca)
		s.Alloca.ReplaceWith(f.Module().Poison(s.Alloca.Type()))
	}
	p.settlePhis()
	return stories
}

type promoter struct {
	f        *ir.Func
	dom      *ir.DomTree
	position []int32 // by id, in the text as it was
	marks    []blockMarks
	slotOf   map[ir.Value]*slot
	phiOf    map[*ir.Instr]*slotPhi
	phis     []*slotPhi
}

// blockMarks name the slot that they hold for, so that they need no clearing between slots.
type blockMarks struct{ defines, liveIn *slot }

type slot struct {
	*Promotion
	variables []variable
	// accesses are the loads and stores that are left, in the order of the text.
	accesses []*ir.Instr
	current  reaching
}

// reaching is a slot's value at some point, and what put it there.
type reaching struct {
	value ir.Value
	by    Definition
}

type slotPhi struct {
	PlacedPhi
	slot *slot
}

// gather lists the slot's loads and stores and deletes its other users. It reports whether
// there are so few stores, or so few blocks, that phis may not be needed.
func (p *promoter) gather(s *slot) bool {
	s.variables = variablesIn(s.Alloca)
	for _, user := range s.Alloca.Users() {
		if user.Op == ir.Load || user.Op == ir.Store {
			s.accesses = append(s.accesses, user)
			continue
		}
		for _, hint := range user.Users() {
			DropHint(hint, user)
		}
		DropHint(user, s.Alloca)
	}
	slices.SortFunc(s.accesses, func(a, b *ir.Instr) int { return int(p.position[a.ID()] - p.position[b.ID()]) })
	for _, access := range s.accesses {
		if access.Op == ir.Load {
			s.Loads = append(s.Loads, access)
		} else {
			s.Stores = append(s.Stores, access)
		}
	}
	return len(s.Stores) == 1 || inOneBlock(s.accesses)
}

func inOneBlock(accesses []*ir.Instr) bool {
	return len(accesses) == 0 || accesses[0].Block() == accesses[len(accesses)-1].Block()
}

// DropHint ends a hint's use of a pointer: an assumption ignores it, and anything else is erased.
func DropHint(hint *ir.Instr, pointer ir.Value) {
	if hint.Intrinsic() != "llvm.assume" {
		hint.Erase()
		return
	}
	info := hint.CallInfo()
	info.Bundles = slices.Clone(info.Bundles)
	for i, bundle := range info.Bundles {
		if slices.Contains(hint.Operands()[bundle.Start:bundle.End], pointer) {
			info.Bundles[i].Tag = "ignore"
		}
	}
	hint.SetCallInfo(info)
	hint.ReplaceOperand(pointer, hint.Module().Poison(pointer.Type()))
}

// forwardOnlyStore gives a lone store's value to the loads that it can, and reports whether that is all of them.
func (p *promoter) forwardOnlyStore(s *slot) bool {
	if len(s.Stores) != 1 {
		return false
	}
	store := s.Stores[0]
	// A load that may come first reads undef, which may be taken to be the stored value, unless that is poison.
	_, computed := store.Operand(0).(*ir.Instr)
	anywhere := !computed && semantics.NeverPoison(store.Operand(0), nil, nil)
	s.accesses = slices.DeleteFunc(s.accesses, func(load *ir.Instr) bool {
		dominated := p.dom.Dominates(store.Block(), load.Block())
		if load.Block() == store.Block() {
			dominated = p.position[store.ID()] < p.position[load.ID()]
		}
		if load == store || !anywhere && !dominated {
			return false
		}
		replaceLoad(load, store.Operand(0))
		return true
	})
	return len(s.accesses) == 1
}

// forwardInBlock gives each load the value of the store before it, if one block has them all.
func (p *promoter) forwardInBlock(s *slot) bool {
	if !inOneBlock(s.accesses) || len(s.Stores) > 0 && s.accesses[0].Op == ir.Load {
		return false
	}
	var last *ir.Instr
	for _, access := range s.accesses {
		switch {
		case access.Op == ir.Store:
			last = access
		case last == nil:
			s.Uninitialised = access
			replaceLoad(access, p.f.Module().Undef(access.Type()))
		default:
			replaceLoad(access, last.Operand(0))
		}
	}
	return true
}

func (p *promoter) finish(s *slot) {
	for _, store := range s.Stores {
		describe(s.variables, store.Operand(0), store)
		store.Erase()
	}
	ForgetAddress(s.Alloca)
	s.Alloca.Erase()
}

// replaceLoad keeps, as instructions, what the load's metadata promised of its value.
func replaceLoad(load *ir.Instr, v ir.Value) {
	m, attached := load.Module(), load.Attachments()
	if v == load {
		v = m.Poison(v.Type())
	}
	switch {
	case attached.Get("noundef") == nil:
	case ir.IsUndef(v):
		ir.Before(load).For(load, "because it promised a defined value and reads none").Store(m.Bool(true), m.Poison(m.Ptr()))
	case attached.Get("nonnull") != nil && !semantics.NeverNull(v, load.Func()):
		build := ir.Before(load).For(load, "to keep its promise that the value is not null")
		build.CallIntrinsic("llvm.assume", m.Void(), "", build.Compare(ir.NE, v, m.Zero(v.Type()), ""))
	}
	load.ReplaceWith(v)
}

func (p *promoter) placePhis(s *slot) {
	p.slotOf[s.Alloca] = s
	var defs, pending []*ir.Block
	for i, access := range s.accesses {
		b := access.Block()
		if access.Op == ir.Store {
			p.marks[b.Index()].defines = s
			defs = append(defs, b)
		} else if i == 0 || s.accesses[i-1].Block() != b {
			pending = append(pending, b)
		}
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if p.marks[b.Index()].liveIn == s {
			continue
		}
		p.marks[b.Index()].liveIn = s
		for _, pred := range b.Preds() {
			if p.marks[pred.Index()].defines != s {
				pending = append(pending, pred)
			}
		}
	}
	joins := analysis.IteratedFrontier(p.dom, defs, func(b *ir.Block) bool { return p.marks[b.Index()].liveIn == s })
	slices.SortFunc(joins, func(a, b *ir.Block) int { return int(p.position[a.Last().ID()] - p.position[b.Last().ID()]) })
	for version, b := range joins {
		build := ir.Ahead(b.First()).For(s.Alloca, "to merge the values that it may hold here")
		build.DebugLoc = nil
		phi := &slotPhi{PlacedPhi{Phi: build.Phi(s.Alloca.ElemType(), s.Alloca.Name()+"."+strconv.Itoa(version))}, s}
		p.phiOf[phi.Phi], p.phis = phi, append(p.phis, phi)
	}
	s.current = reaching{value: p.f.Module().Undef(s.Alloca.ElemType())}
}
