package ir

// Builder makes instructions at one place, and stamps each with an origin and a debug location.
// It does not fold. Methods that take a name make it unique; an empty name gives a numbered value.
type Builder struct {
	Origin   Origin
	DebugLoc *MDNode

	block *Block
	next  *Instr // nil at the end of the block
	// keepRecords leaves next's debug records behind what is built.
	keepRecords bool
	cause       Entity
	reason      string
}

// Before builds between an instruction's debug records and the instruction, with its origin and location.
func Before(next *Instr) *Builder {
	return &Builder{Origin: next.origin, DebugLoc: next.DebugLoc(), block: next.block, next: next}
}

// Ahead builds in front of an instruction and of its debug records, with its origin and location.
func Ahead(next *Instr) *Builder {
	b := Before(next)
	b.keepRecords = true
	return b
}

// AtEnd builds at the end of a block, with the origin and location of like.
func AtEnd(block *Block, like Entity) *Builder {
	b := &Builder{Origin: like.Origin(), block: block}
	if in, ok := like.(*Instr); ok {
		b.DebugLoc = in.DebugLoc()
	}
	return b
}

// For says that what is built from now on is invented for the sake of cause. It takes cause's
// origin, and the journal links the two. See Link.Reason.
func (b *Builder) For(cause Entity, reason string) *Builder {
	b.Origin, b.cause, b.reason = cause.Origin(), cause, reason
	return b
}

// Module is the module that is built in.
func (b *Builder) Module() *Module { return b.block.Module() }

// Insert places an instruction that is in no block.
func (b *Builder) Insert(in *Instr) *Instr {
	in.insert(b.block, b.next)
	if b.next != nil && !b.keepRecords && in.Op != Phi {
		in.attachRecords(b.next.takeRecords())
	}
	if b.cause != nil {
		b.Module().Journal.Derive(b.cause, in, b.reason)
	}
	return in
}

// Instr makes any instruction. The caller sets whatever else the opcode needs.
func (b *Builder) Instr(op Opcode, t *Type, name string, operands ...Value) *Instr {
	in := b.block.fn.NewInstr(op, t, b.Origin, operands...)
	if !t.IsVoid() {
		in.SetName(name)
	}
	in.Attach("dbg", b.DebugLoc)
	return b.Insert(in)
}

// Terminator makes a terminator with no result.
func (b *Builder) Terminator(op Opcode, targets []*Block, operands ...Value) *Instr {
	in := b.Instr(op, b.Module().Void(), "", operands...)
	for _, target := range targets {
		in.AddSuccessor(target)
	}
	return in
}

// Br jumps to a block.
func (b *Builder) Br(target *Block) *Instr { return b.Terminator(Br, []*Block{target}) }

// CondBr branches two ways.
func (b *Builder) CondBr(condition Value, yes, no *Block) *Instr {
	return b.Terminator(Br, []*Block{yes, no}, condition)
}

// Switch has no cases yet.
func (b *Builder) Switch(v Value, otherwise *Block) *Instr {
	return b.Terminator(Switch, []*Block{otherwise}, v)
}

// Ret returns one value, or none.
func (b *Builder) Ret(result ...Value) *Instr { return b.Terminator(Ret, nil, result...) }

// Unreachable ends a block that is never finished.
func (b *Builder) Unreachable() *Instr { return b.Terminator(Unreachable, nil) }

// Binary is arithmetic or logic.
func (b *Builder) Binary(op Opcode, x, y Value, name string) *Instr {
	return b.Instr(op, x.Type(), name, x, y)
}

// Compare is an icmp or an fcmp, as the predicate says.
func (b *Builder) Compare(p Predicate, x, y Value, name string) *Instr {
	op := ICmp
	if p <= FloatTrue {
		op = FCmp
	}
	in := b.Instr(op, b.Module().ShapedLike(x.Type(), b.Module().IntType(1)), name, x, y)
	in.predicate = p
	return in
}

// Select chooses between two values.
func (b *Builder) Select(condition, yes, no Value, name string) *Instr {
	return b.Instr(Select, yes.Type(), name, condition, yes, no)
}

// Cast converts a value.
func (b *Builder) Cast(op Opcode, v Value, to *Type, name string) *Instr {
	return b.Instr(op, to, name, v)
}

// Phi has no entries yet.
func (b *Builder) Phi(t *Type, name string) *Instr { return b.Instr(Phi, t, name) }

// Alloca makes room on the stack for one value, with its preferred alignment.
func (b *Builder) Alloca(t *Type, name string) *Instr {
	m := b.Module()
	in := b.Instr(Alloca, m.PtrType(m.DataLayout.AllocaAddrSpace), name, m.Int(m.IntType(32), 1))
	in.elemType, in.align = t, m.DataLayout.PreferredAlign(t)
	return in
}

// Load has the type's ABI alignment.
func (b *Builder) Load(t *Type, address Value, name string) *Instr {
	in := b.Instr(Load, t, name, address)
	in.align = b.Module().DataLayout.Align(t)
	return in
}

// Store has the type's ABI alignment.
func (b *Builder) Store(v, address Value) *Instr {
	in := b.Instr(Store, b.Module().Void(), "", v, address)
	in.align = b.Module().DataLayout.Align(v.Type())
	return in
}

// GEP is a getelementptr over elem. The operands are the pointer and then the indices.
func (b *Builder) GEP(flags Flags, elem *Type, name string, operands ...Value) *Instr {
	if flags&InBounds != 0 {
		flags |= NUSW
	}
	in := b.Instr(GetElementPtr, b.Module().GEPType(operands), name, operands...)
	in.flags, in.elemType = flags, elem
	return in
}

// ExtractValue takes a member out of an aggregate.
func (b *Builder) ExtractValue(aggregate Value, name string, indices ...uint32) *Instr {
	in := b.Instr(ExtractValue, IndexedType(aggregate.Type(), indices), name, aggregate)
	in.SetIndices(indices)
	return in
}

// InsertValue replaces a member of an aggregate.
func (b *Builder) InsertValue(aggregate, member Value, name string, indices ...uint32) *Instr {
	in := b.Instr(InsertValue, aggregate.Type(), name, aggregate, member)
	in.SetIndices(indices)
	return in
}

// Call calls a function with that function's convention.
func (b *Builder) Call(callee *Func, name string, args ...Value) *Instr {
	in := b.CallPointer(callee.Type(), callee.global, name, args...)
	in.SetCallConv(callee.CallConv)
	return in
}

// CallPointer calls any pointer as a function of type t.
func (b *Builder) CallPointer(t *Type, callee Value, name string, args ...Value) *Instr {
	in := b.Instr(Call, t.Elem, name, append(args[:len(args):len(args)], callee)...)
	in.elemType = t
	return in
}

// CallIntrinsic calls an intrinsic that is not variadic, and declares it if need be.
func (b *Builder) CallIntrinsic(intrinsic string, result *Type, name string, args ...Value) *Instr {
	params := make([]*Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type()
	}
	m := b.Module()
	return b.Call(m.DeclareIntrinsic(intrinsic, m.FuncType(result, params, false), b.Origin), name, args...)
}
