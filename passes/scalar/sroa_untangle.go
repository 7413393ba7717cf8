package scalar

// The part of sroa that makes accesses simple enough to be split: each is of one scalar, through one pointer.

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/scalar/internal/simplify"
)

// mostMembers is the most loads or stores that one of an aggregate is turned into.
const mostMembers = 256

// untangle reports whether it changed any use.
func (s *splitter) untangle(uses *allocaUses) (changed bool) {
	for _, choice := range uses.choices {
		s.loadEachChoice(choice)
		changed = true
	}
	for _, slice := range uses.slices {
		if in := slice.User; in.Op != ir.Call && in.IsSimple() && semantics.AccessedType(in).IsAggregate() {
			changed = s.splitAggregate(in) || changed
		}
	}
	return changed
}

// canLoadEachChoice reports whether a phi or select of pointers is only loaded from, and each of its
// pointers could be loaded from before it chooses.
func canLoadEachChoice(choice *ir.Instr) bool {
	for _, load := range choice.Users() {
		if load.Op != ir.Load || !load.IsSimple() || choice.Op == ir.Phi && !nothingHappensBefore(load, choice.Block()) {
			return false
		}
		for i, pointer := range choice.Operands() {
			safe := pointer.Type() != choice.Type() || semantics.CanLoad(choice.Module().DataLayout, pointer, load.Type(), load.Align())
			if choice.Op == ir.Phi {
				end := choice.IncomingBlocks()[i].Terminator()
				safe = end.IsJump() || safe && (end.Op == ir.Br || end.Op == ir.Switch)
			}
			if !safe {
				return false
			}
		}
	}
	return true
}

// nothingHappensBefore reports whether in is near the top of b, with no effect above it.
func nothingHappensBefore(in *ir.Instr, b *ir.Block) bool {
	for steps := 0; in.Block() == b && !in.HasSideEffects() && steps < 64; steps++ {
		if in = in.Prev(); in.Op == ir.Phi {
			return true
		}
	}
	return false
}

func (s *splitter) loadEachChoice(choice *ir.Instr) {
	for _, load := range choice.Users() {
		s.applied("sroa.speculated", s.value("load", load), s.value("choice", choice))
		early := func(pointer ir.Value, next *ir.Instr) ir.Value {
			in := ir.Before(next).For(load, "to read each of its possible addresses").Load(load.Type(), pointer, load.Name()+".sroa.speculate.load")
			in.SetAlign(load.Align())
			if object := ir.InstrOf(semantics.Object(pointer), ir.Alloca); object != nil && object.Block() == s.f.Entry() {
				s.pending.push(object)
			}
			return in
		}
		name, reason := load.Name()+".sroa.speculated", "to choose between values and not between addresses"
		if choice.Op == ir.Select {
			yes, no := early(choice.Operand(1), load), early(choice.Operand(2), load)
			load.ReplaceWith(ir.Before(load).For(load, reason).Select(choice.Operand(0), yes, no, name))
			continue
		}
		phi := ir.Ahead(choice).For(load, reason).Phi(load.Type(), name)
		for i, from := range choice.IncomingBlocks() {
			v := phi.IncomingFor(from)
			if v == nil {
				v = early(choice.Operand(i), from.Terminator())
			}
			phi.AddIncoming(v, from)
		}
		load.ReplaceWith(phi)
	}
	choice.Erase()
}

// member is a scalar within an aggregate.
type member struct {
	path   []uint32
	offset uint64
	typ    *ir.Type
}

// membersOf lists them in order. ok is false if there are too many.
func membersOf(layout *ir.DataLayout, aggregate *ir.Type) (members []member, ok bool) {
	for steps, pending := uint64(0), []member{{typ: aggregate}}; len(pending) > 0; {
		m := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !m.typ.IsAggregate() {
			members = append(members, m)
			continue
		}
		if steps += min(m.typ.NumMembers(), mostMembers+1); steps > mostMembers {
			return nil, false
		}
		for i := m.typ.NumMembers(); i > 0; i-- {
			pending = append(pending, member{append(slices.Clip(m.path), uint32(i-1)), m.offset + memberOffset(layout, m.typ, i-1), m.typ.Member(i - 1)})
		}
	}
	return members, true
}

func memberOffset(layout *ir.DataLayout, aggregate *ir.Type, i uint64) uint64 {
	if aggregate.Kind == ir.StructKind {
		return layout.Struct(aggregate).Offsets[i]
	}
	return i * layout.Size(aggregate.Elem)
}

// splitAggregate replaces a load or store of a struct or array with one for each member.
func (s *splitter) splitAggregate(access *ir.Instr) bool {
	members, ok := membersOf(s.Module.DataLayout, semantics.AccessedType(access))
	if !ok {
		return false
	}
	s.applied("sroa.by-member", s.action("access", access), passes.Line("line", access), passes.Count("members", len(members), "member"))
	var loaded ir.Value = s.Module.Poison(semantics.AccessedType(access))
	for _, m := range members {
		build := bitBuilder{ir.Before(access).For(access, "to do its work for one member"), ir.NameOf(contentAfter(access)) + ".fca"}
		for _, index := range m.path {
			build.stem += "." + strconv.Itoa(int(index))
		}
		pointer := build.offset(access.Address(), m.offset, ".gep")
		if access.Op == ir.Load {
			load := build.Load(m.typ, pointer, build.name(".load"))
			load.SetAlign(alignAt(access.Align(), m.offset))
			loaded = build.InsertValue(loaded, load, build.name(".insert"), m.path...)
			continue
		}
		part := build.ExtractValue(access.Operand(0), build.name(".extract"), m.path...)
		build.Store(part, pointer).SetAlign(alignAt(access.Align(), m.offset))
		if v := simplify.Instr(part, nil).Value; v != nil {
			part.ReplaceWith(v)
		}
	}
	access.ReplaceWith(loaded)
	return true
}
