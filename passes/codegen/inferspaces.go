package codegen

// infer-address-spaces finds the generic pointers that always point into one address space, and makes
// loads and stores use that space. A space flows from a cast, or from what the target assumes, through
// getelementptr, phi and select. Uses that need a generic pointer keep the old one.
//
//	%p = addrspacecast ptr addrspace(3) %s to ptr
//	%q = getelementptr i32, ptr %p, i64 %i     =>   %q = getelementptr i32, ptr addrspace(3) %s, i64 %i
//	store i32 0, ptr %q                             store i32 0, ptr addrspace(3) %q

import (
	"math"
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/transform"
)

// AddressSpaces is what a target knows of its memory. The generic space is 0.
type AddressSpaces struct {
	// Assumed is the space that a generic parameter, alloca or loaded pointer is sure to point into, or 0.
	Assumed func(ir.Local) uint32
	// Allows reports whether an access can be made in a space, through one of its operands.
	Allows func(access ir.Use, space uint32) bool
	// Name is a space's name for remarks.
	Name func(space uint32) string
}

// InferAddressSpaces asks for the target's AddressSpaces once in each run.
func InferAddressSpaces(target func(*passes.Run) AddressSpaces) *passes.Pass {
	const name = "infer-address-spaces"
	return &passes.Pass{
		Name: name, Class: "InferAddressSpacesPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Makes loads and stores name their address space where it is known, which is faster than a generic access.",
		OnModule: func(r *passes.Run) {
			spaces := target(r)
			for _, f := range r.Module.Funcs() {
				if !f.HasBody() {
					continue
				}
				if r.Enter(f); !r.StoppedByOptnone(name) {
					x := &inference{AddressSpaces: spaces, run: r, f: f, spaces: map[*ir.Instr]uint32{}, specific: map[ir.Value]ir.Value{}}
					x.solve()
					x.rewrite()
				}
			}
		},
	}
}

// anySpace is that of a pointer of which nothing is known yet.
const anySpace = math.MaxUint32

type inference struct {
	AddressSpaces
	run *passes.Run
	f   *ir.Func
	// derived are the reachable generic pointers that come of others, each after those that dominate it.
	derived []*ir.Instr
	spaces  map[*ir.Instr]uint32
	// specific has, for a generic pointer, the same address in its own space.
	specific map[ir.Value]ir.Value
}

// sources are the operands whose space the result has: those from first up to end.
func sources(in *ir.Instr) (first, end int) {
	switch in.Op {
	case ir.GetElementPtr, ir.BitCast:
		return 0, 1
	case ir.Select:
		return 1, 3
	case ir.Phi:
		return 0, in.NumOperands()
	}
	return 0, 0
}

func (x *inference) spaceOf(v ir.Value) uint32 {
	// Constant expressions nest no deeper than the reader allows.
	switch op, operands := ir.Operation(v); {
	case op == ir.AddrSpaceCast:
		return operands[0].Type().AddrSpace
	case op == ir.GetElementPtr && ir.IsConstant(v):
		return x.spaceOf(operands[0])
	case ir.IsConstant(v):
		return 0
	}
	if in, ok := v.(*ir.Instr); ok {
		if space, isDerived := x.spaces[in]; isDerived {
			return space
		}
	}
	return x.Assumed(v.(ir.Local))
}

func (x *inference) solve() {
	for _, b := range x.f.ReversePostorder() {
		if b.InsertionPoint() == nil {
			continue // A catchswitch leaves no room for a cast.
		}
		for in := range b.Instrs() {
			if _, end := sources(in); end > 0 && in.Type() == x.run.Module.Ptr() {
				x.derived, x.spaces[in] = append(x.derived, in), anySpace
			}
		}
	}
	for pending := slices.Clone(x.derived); len(pending) > 0; pending = pending[1:] {
		in, space := pending[0], uint32(anySpace)
		for i, end := sources(in); i < end; i++ {
			if other := x.spaceOf(in.Operand(i)); space == anySpace {
				space = other
			} else if other != anySpace && other != space {
				space = 0
			}
		}
		if old, isDerived := x.spaces[in]; isDerived && old != space {
			x.spaces[in] = space
			for _, user := range in.Users() {
				if _, isDerived := x.spaces[user]; isDerived {
					pending = append(pending, user)
				}
			}
		}
	}
}

// isAccess reports whether the use is of a pointer that is only read or written through.
func isAccess(use ir.Use) bool {
	switch use.User.Op {
	case ir.Load, ir.AtomicRMW, ir.CmpXchg:
		return use.Index == 0
	case ir.Store:
		return use.Index == 1
	}
	_, ok := TransferAt(use.User)
	return ok && use.Index < 2
}

func (x *inference) rewrite() {
	var uses []ir.Use
	for _, b := range x.f.ReversePostorder() {
		for in := range b.Instrs() {
			for i := range min(in.NumOperands(), 2) {
				use := ir.Use{User: in, Index: i}
				if use.Value().Type() != x.run.Module.Ptr() {
					continue
				}
				if space := x.spaceOf(use.Value()); space != 0 && space != anySpace && isAccess(use) && x.Allows(use, space) {
					uses = append(uses, use)
				}
			}
		}
	}
	x.copyDerived(uses)
	for _, use := range uses {
		pointer := x.inOwnSpace(use.Value())
		x.run.Remark(passes.Applied, "infer-address-spaces.inferred", passes.Line("line", use.User), passes.Code("space", x.Name(pointer.Type().AddrSpace)))
		SetPointer(use, pointer)
	}
	x.sweep()
}

// copyDerived makes, in their own spaces, the derived pointers that the uses need.
func (x *inference) copyDerived(uses []ir.Use) {
	needed := map[*ir.Instr]bool{}
	for pending := slices.Clone(uses); len(pending) > 0; pending = pending[1:] {
		if in, ok := pending[0].Value().(*ir.Instr); ok && x.spaces[in] != 0 && !needed[in] {
			needed[in] = true
			for i, end := sources(in); i < end; i++ {
				pending = append(pending, ir.Use{User: in, Index: i})
			}
		}
	}
	var phis []*ir.Instr
	for _, in := range x.derived {
		if !needed[in] {
			continue
		}
		b, t := ir.Before(in).For(in, "to have it in its own address space"), x.run.Module.PtrType(x.spaces[in])
		if in.Op == ir.Phi {
			x.specific[in], phis = b.Phi(t, ""), append(phis, in)
			continue
		}
		operands := in.Operands()
		for i, end := sources(in); i < end; i++ {
			operands[i] = x.inOwnSpace(operands[i])
		}
		made := b.Instr(in.Op, t, "", operands...)
		if made.SetFlags(in.Flags()); in.Op == ir.GetElementPtr {
			made.SetElemType(in.ElemType())
		}
		x.specific[in] = made
	}
	for _, phi := range phis {
		for i, from := range phi.IncomingBlocks() {
			x.specific[phi].(*ir.Instr).AddIncoming(x.inOwnSpace(phi.Operand(i)), from)
		}
	}
}

func (x *inference) inOwnSpace(v ir.Value) ir.Value {
	op, operands := ir.Operation(v)
	if op == ir.AddrSpaceCast {
		return operands[0]
	}
	if x.specific[v] != nil {
		return x.specific[v]
	}
	t := x.run.Module.PtrType(x.spaceOf(v))
	if c, ok := v.(*ir.Const); ok {
		return x.run.Module.ConstExpr(t, *c.Expr, append([]ir.Value{x.inOwnSpace(operands[0])}, operands[1:]...)...)
	}
	next := x.f.Entry().First()
	if in, ok := v.(*ir.Instr); ok {
		next = in.Next()
	}
	if x.specific[v] = next; next.Op != ir.AddrSpaceCast || next.Operand(0) != v || next.Type() != t {
		b := ir.Ahead(next).For(v.(ir.Local), "to have it in its own address space")
		b.DebugLoc = nil
		x.specific[v] = b.Cast(ir.AddrSpaceCast, v, t, "")
	}
	return x.specific[v]
}

// sweep replaces each generic pointer that was copied with a cast of its copy, and erases the casts that are not needed.
func (x *inference) sweep() {
	for _, old := range x.derived {
		made, ok := x.specific[old].(*ir.Instr)
		if !ok {
			continue
		}
		next := old
		if old.Op == ir.Phi {
			next = old.Block().InsertionPoint()
		}
		made.TakeName(old)
		cast := ir.Before(next).For(old, "for the uses that need a generic pointer").Cast(ir.AddrSpaceCast, made, old.Type(), "")
		for _, record := range old.DebugUsers() {
			record.ReplaceValue(old, made)
		}
		x.run.Module.Journal.Replace(old, made)
		old.ReplaceWith(cast)
	}
	for _, in := range slices.Backward(slices.Collect(x.f.Instrs())) {
		if in.Op != ir.AddrSpaceCast {
			continue
		}
		// A generic pointer that was cast to its space and back is the same pointer.
		if there := ir.InstrOf(in.Operand(0), ir.AddrSpaceCast); there != nil && in.Type().AddrSpace == 0 && there.Operand(0).Type() == in.Type() && there.Operand(0) != in {
			in.ReplaceUses(there.Operand(0))
		}
		if in.NumUses() == 0 {
			transform.Erase(in)
		}
	}
}
