package interp

import "github.com/passlens/passlens/ir"

// Unoptimised code keeps every variable in an alloca. One whose address is used for nothing but
// loading and storing it whole needs no object: its slot holds its value. That is several times
// quicker, and a pointer in such a variable does not forget its object.

// isVariable reports whether v is such an alloca.
func isVariable(v ir.Value) bool {
	alloca := ir.InstrOf(v, ir.Alloca)
	if alloca == nil || alloca.Block() != alloca.Func().Entry() || isCompound(alloca.ElemType()) {
		return false
	}
	if count := ir.IntOf(alloca.Operand(0)); count == nil || count.Uint64() != 1 {
		return false
	}
	for _, use := range alloca.Uses() {
		user := use.User
		loads := user.Op == ir.Load && user.Type() == alloca.ElemType()
		stores := user.Op == ir.Store && use.Index == 1 && user.Operand(0).Type() == alloca.ElemType()
		if !loads && !stores && (user.Op != ir.Call || !user.IsLifetimeMarker()) || user.Align() > alloca.Align() {
			return false
		}
	}
	return true
}

// specialiseVariable reports whether o is about a variable, and if so makes it work on the slot.
func (t *translator) specialiseVariable(o *op) bool {
	in := o.in
	switch {
	case t.variables[in]:
		o.kind, o.blank = resetVariableOp, &detail{unwritten: true}
		if startsDead(in) {
			o.blank = &detail{poison: true, cause: in, dead: true}
		}
	case in.Op == ir.Load && t.variables[in.Address()]:
		o.kind = loadVariableOp
	case in.Op == ir.Store && t.variables[in.Address()]:
		o.kind = storeVariableOp
	case in.IsLifetimeMarker() && t.variables[in.Operand(0)]:
		o.kind, o.result, o.blank = resetVariableOp, o.first, &detail{unwritten: true}
		if in.Intrinsic() == ir.LifetimeEnd {
			o.blank = &detail{poison: true, cause: in, dead: true}
		}
	default:
		return false
	}
	return true
}

// startsDead reports whether an alloca waits for llvm.lifetime.start.
func startsDead(alloca *ir.Instr) bool {
	for _, user := range alloca.Users() {
		if user.Intrinsic() == ir.LifetimeStart {
			return true
		}
	}
	return false
}

// readBlank is what a load gives from a variable that is unwritten or dead.
func (m *machine) readBlank(o *op, blank *detail) value {
	if blank.dead {
		return poisonFrom(blank.cause)
	}
	if m.outcome.Uninitialised == nil {
		m.outcome.Uninitialised = o.in
	}
	return value{}
}

func (m *machine) storeToDead(o *op) {
	variable := &object{source: o.in.Address()}
	m.undefined("a write of %s goes to %s outside its lifetime", countBytes(m.layout.StoreSize(o.from)), variable)
}
