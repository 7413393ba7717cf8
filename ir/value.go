package ir

import (
	"cmp"
	"slices"
)

// Value is an *Instr, a *Param, a *Const or a *Global.
type Value interface {
	Type() *Type
	// tracked is nil for the values that keep no list of their uses.
	tracked() *local
}

// Entity is a part of a function that can be followed through passes:
// an *Instr, a *Param, a *Block or a *DebugRecord.
type Entity interface {
	// ID is above 0, and unique within Func for ever.
	ID() int
	Func() *Func
	Origin() Origin
}

// Local is an *Instr or a *Param.
type Local interface {
	Value
	Entity
	Name() string
	SetName(name string)
	NumUses() int
	Uses() []Use
	Users() []*Instr
	HasUser(matches func(*Instr) bool) bool
	DebugUsers() []*DebugRecord
	ReplaceUses(with Value)
}

// Use is one operand of one instruction.
type Use struct {
	User  *Instr
	Index int
}

// Value is what is used.
func (u Use) Value() Value { return u.User.Operand(u.Index) }

// Block is where the value is needed: for a phi that is the predecessor, not the phi's block.
func (u Use) Block() *Block {
	if u.User.Op == Phi {
		return u.User.blocks[u.Index]
	}
	return u.User.block
}

// Set makes the operand v.
func (u Use) Set(v Value) { u.User.SetOperand(u.Index, v) }

// entity is what parameters, blocks, instructions and debug records share.
type entity struct {
	fn     *Func
	id     int32
	origin Origin
}

// ID is above 0, and unique within the function for ever.
func (e *entity) ID() int { return int(e.id) }

// Func is the function that it was made for. It stays the same after erasure.
func (e *entity) Func() *Func { return e.fn }

// Module is the module of its function.
func (e *entity) Module() *Module { return e.fn.module }

// Origin is the input lines that it comes from.
func (e *entity) Origin() Origin { return e.origin }

// SetOrigin replaces the origin.
func (e *entity) SetOrigin(origin Origin) {
	e.origin = origin
	e.fn.Touch()
}

// named is an entity with a place in its function's symbol table.
type named struct {
	entity
	name string
}

// Name has no sigil, and is empty for what the text numbers.
func (n *named) Name() string { return n.name }

// SetName renames it. If the name is taken, a number is added to it.
func (n *named) SetName(name string) {
	if name != n.name {
		delete(n.fn.names, n.name)
		n.name = n.fn.claimName(name)
		n.fn.Touch()
	}
}

// local is what instructions and parameters share.
type local struct {
	named
	typ *Type
	// uses is in no particular order; operand.slot points back into it.
	uses     []listedUse
	metadata []*ValueMD
}

func (l *local) tracked() *local { return l }

// Type is void for an instruction with no result.
func (l *local) Type() *Type { return l.typ }

// NumUses counts operands. Debug records and other metadata are not uses.
func (l *local) NumUses() int { return len(l.uses) }

// Uses is a new list, in the order of the users' ids.
func (l *local) Uses() []Use {
	uses := make([]Use, len(l.uses))
	for i, listed := range l.uses {
		uses[i] = listed.use()
	}
	slices.SortFunc(uses, func(a, b Use) int { return cmp.Or(int(a.User.id-b.User.id), a.Index-b.Index) })
	return uses
}

// Users is a new list with each user once, in the order of their ids.
func (l *local) Users() []*Instr {
	users := make([]*Instr, len(l.uses))
	for i, use := range l.uses {
		users[i] = use.user
	}
	slices.SortFunc(users, func(a, b *Instr) int { return int(a.id - b.id) })
	return slices.Compact(users)
}

// HasUser reports whether a user matches. It tries them in no particular order, but next time the last match first.
func (l *local) HasUser(matches func(*Instr) bool) bool {
	for slot, listed := range l.uses {
		if matches(listed.user) {
			l.listUse(slot, l.uses[0])
			l.listUse(0, listed)
			return true
		}
	}
	return false
}

// DebugUsers is a new list of the debug records that name the value, in the order of their ids.
func (l *local) DebugUsers() []*DebugRecord {
	var records []*DebugRecord
	for _, md := range l.metadata {
		if md.record != nil && md.record.Before() != nil {
			records = append(records, md.record)
		}
	}
	slices.SortFunc(records, func(a, b *DebugRecord) int { return int(a.id - b.id) })
	return slices.Compact(records)
}

// ReplaceUses makes every operand and debug record that names the value name another.
func (l *local) ReplaceUses(with Value) {
	if with.tracked() == l {
		return
	}
	if with.Type() != l.typ {
		panic("ir: a value of type " + l.typ.text + " is replaced with one of type " + with.Type().text)
	}
	l.fn.module.Journal.replaced(l, with)
	for len(l.uses) > 0 {
		l.uses[len(l.uses)-1].use().Set(with)
	}
	l.replaceMetadata(with)
}

func (l *local) replaceMetadata(with Value) {
	mentions := l.metadata
	l.metadata = nil
	for _, md := range mentions {
		md.point(with)
		l.fn.Touch()
	}
}

// Param is a parameter of a function.
type Param struct {
	local
	index int
}

// Index is its place among the parameters.
func (p *Param) Index() int { return p.index }

// Attrs are its attributes.
func (p *Param) Attrs() *AttrSet { return p.fn.attrs.Param(p.index) }

// NewPlaceholder stands for a value that is not made yet, until ReplaceUses is called on it.
func (f *Func) NewPlaceholder(t *Type) Local {
	p := &Param{index: -1}
	p.fn, p.typ = f, t
	return p
}

// NameOf is a value's name with no sigil; it is empty for constants and numbered values.
func NameOf(v Value) string {
	if v, ok := v.(interface{ Name() string }); ok {
		return v.Name()
	}
	return ""
}

// InstrOf is v if it is an instruction with the opcode, and otherwise nil.
func InstrOf(v Value, op Opcode) *Instr {
	if in, ok := v.(*Instr); ok && in.Op == op {
		return in
	}
	return nil
}

// StripPointerCasts looks through casts between pointers and through getelementptrs that add nothing.
func StripPointerCasts(v Value) Value {
	// In unreachable code a cast may be its own operand, so the walk is bounded.
	for range 1 << 10 {
		op, operands := Operation(v)
		switch {
		case !v.Type().IsPtr() || len(operands) == 0 || !operands[0].Type().IsPtr():
			return v
		case op == BitCast, op == AddrSpaceCast:
		case op == GetElementPtr && !slices.ContainsFunc(operands[1:], func(index Value) bool { return !IsZero(index) }):
		default:
			return v
		}
		v = operands[0]
	}
	return v
}

// Operation is the opcode and operands of an instruction or a constant expression. Otherwise it is Invalid.
func Operation(v Value) (Opcode, []Value) {
	switch v := v.(type) {
	case *Instr:
		return v.Op, v.Operands()
	case *Const:
		if v.Kind == ExprConst {
			return v.Expr.Op, v.Elems
		}
	}
	return Invalid, nil
}
