package isel

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// alloca makes a variable at the head of the function, where SPIR-V wants them all.
func (s *selector) alloca(in *ir.Instr) value {
	count := ir.IntOf(in.Operand(0))
	if in.Block() != in.Func().Entry() && s.loops == nil {
		s.loops = analysis.FindLoops(in.Func())
	}
	switch {
	case count == nil || in.Block() != in.Func().Entry() && s.loops.Of(in.Block()) != nil:
		s.unsupported("alloca in a loop, or of a size that is not constant: each variable of SPIR-V is made once")
	case in.Type().AddrSpace != types.Private:
		s.unsupported("alloca in address space %d", in.Type().AddrSpace)
	}
	t := in.ElemType()
	if count.Uint64() > 1 {
		t = s.m.ArrayType(count.Uint64(), t)
	} else if t.IsPtr() {
		t, _ = types.Pointee(s.pointees.Of(in))
	}
	v := s.compute(grammar.OpVariable, types.PointerTo(s.m, t, types.Private), s.storageClass(types.Private))
	variable := s.last
	if s.prologueEnd.Next() != variable {
		s.entry.Insert(variable, s.prologueEnd.Next())
	}
	s.prologueEnd = variable
	s.name(variable, in.Name())
	s.align(variable, in.Align())
	return v
}

func (s *selector) refuseVectorOfPointers(t *ir.Type) {
	if t.IsVector() {
		s.typeID(t)
	}
}

func (s *selector) accessChain(o operation) value {
	s.refuseVectorOfPointers(o.t)
	elem, indices := o.elem, o.operands[1:]
	if len(indices) == 0 {
		return s.copyOf(s.operand(o.operands[0]))
	}
	if elem.IsPtr() && o.in != nil {
		elem, _ = types.Pointee(s.pointees.Of(o.in))
	}
	chain, target := []value{s.address(o.operands[0], elem)}, elem
	for i, index := range indices {
		switch {
		case i == 0:
		case target.Kind == ir.StructKind:
			target = target.Fields[ir.IntOf(index).Uint64()]
		case target.IsVector() && target.Len == 1:
			s.unsupported("getelementptr into a vector of one element")
		default:
			target = target.Elem
		}
		chain = append(chain, s.number(s.operand(index), true))
	}
	op := grammar.OpPtrAccessChain
	if o.flags&ir.InBounds != 0 {
		op = grammar.OpInBoundsPtrAccessChain
	}
	return s.apply(op, types.PointerTo(s.m, target, o.t.AddrSpace), chain...)
}

// changeSpace casts a pointer to the address space of t, by way of the generic one.
func (s *selector) changeSpace(v value, t *ir.Type) value {
	s.refuseVectorOfPointers(t)
	pointee, from := types.Pointee(v.t)
	s.checkSpace(t.AddrSpace)
	switch to := t.AddrSpace; {
	case types.StorageClass(from) == types.StorageClass(to):
		return s.copyOf(v)
	case !types.IsWritable(from) || !types.IsWritable(to):
		s.unsupported("addrspacecast from %s to %s: a generic pointer cannot point to constant memory", types.StorageClass(from), types.StorageClass(to))
	case from != types.Generic:
		v = s.apply(grammar.OpPtrCastToGeneric, types.PointerTo(s.m, pointee, types.Generic), v)
	}
	if t.AddrSpace == types.Generic {
		return v
	}
	return s.apply(grammar.OpGenericCastToPtr, types.PointerTo(s.m, pointee, t.AddrSpace), v)
}

func (s *selector) checkWritable(address ir.Value) {
	if addrSpace := address.Type().AddrSpace; !types.IsWritable(addrSpace) {
		s.checkSpace(addrSpace)
		s.unsupported("write to %s memory, which is read-only", types.StorageClass(addrSpace))
	}
}

// memoryAccess is the operands that end a load, a store or a copy.
func memoryAccess(in *ir.Instr, volatile bool, align uint64) []mir.Operand {
	names := []string{"Aligned"}
	if volatile {
		names = []string{"Volatile", "Aligned"}
	}
	if in.Attachments().Get("nontemporal") != nil {
		names = append(names, "Nontemporal")
	}
	return []mir.Operand{instrinfo.Enumerant("MemoryAccess", names...), alignment(align)}
}

// access is a load or a store.
func (s *selector) access(in *ir.Instr) value {
	var data ir.Value = in
	if in.Op == ir.Store {
		data = in.Operand(0)
		s.checkWritable(in.Address())
	}
	plain, t := data.Type(), s.pointees.Of(data)
	if types.IsWidened(plain) && (plain.IsVector() || s.m.DataLayout.StoreSize(plain) != s.m.DataLayout.StoreSize(s.holder(plain))) {
		s.unsupported("%v of %v: no type of SPIR-V has its size", in.Op, plain)
	}
	// Null suits whatever pointers the address holds.
	if held, _ := types.Pointee(s.pointees.Of(in.Address())); plain.IsPtr() && ir.IsConstant(data) {
		if pointee, addrSpace := types.Pointee(held); pointee != nil && addrSpace == plain.AddrSpace {
			t = held
		}
	}
	if in.Atomic().Ordering != ir.NotAtomic {
		return s.atomic(in)
	}
	address, how := s.address(in.Address(), t), memoryAccess(in, in.Has(ir.Volatile), in.Align())
	if in.Op == ir.Load {
		return s.compute(grammar.OpLoad, t, append(ids(address), how...)...)
	}
	s.emit(grammar.OpStore, append(ids(address, s.operandAs(data, t)), how...)...)
	return value{}
}

func (s *selector) copyMemory(in *ir.Instr) {
	if ir.IsZero(in.Operand(2)) || ir.IsUndef(in.Operand(2)) {
		return
	}
	s.checkWritable(in.Operand(0))
	to, _ := in.ArgAttr(0, "align")
	from, _ := in.ArgAttr(1, "align")
	operands := ids(s.operand(in.Operand(0)), s.operand(in.Operand(1)), s.number(s.operand(in.Operand(2)), false))
	s.emit(grammar.OpCopyMemorySized, append(operands, memoryAccess(in, !ir.IsZero(in.Operand(3)), max(min(to.Int, from.Int), 1))...)...)
}

const atomicOperations = `
OpAtomicExchange xchg
OpAtomicIAdd add
OpAtomicISub sub
OpAtomicAnd and
OpAtomicOr or
OpAtomicXor xor
OpAtomicSMax max
OpAtomicSMin min
OpAtomicUMax umax
OpAtomicUMin umin
OpAtomicFAddEXT fadd fsub
OpAtomicFMaxEXT fmax
OpAtomicFMinEXT fmin
`

func (s *selector) scope(name string) value {
	switch name {
	case "singlethread":
		return s.word(opcall.Invocation)
	case "subgroup":
		return s.word(opcall.Subgroup)
	case "workgroup":
		return s.word(opcall.Workgroup)
	case "device":
		return s.word(opcall.Device)
	}
	return s.word(opcall.CrossDevice)
}

func (s *selector) semantics(ordering ir.Ordering) value {
	return s.word([...]int64{
		ir.Acquire: opcall.Acquire, ir.Release: opcall.Release, ir.AcqRel: opcall.AcquireRelease, ir.SeqCst: opcall.SequentiallyConsistent,
	}[ordering])
}

// atomic is any instruction that has an ordering.
func (s *selector) atomic(in *ir.Instr) value {
	atomic := in.Atomic()
	// The IR lets a cmpxchg be stronger when it fails than when it does not, and SPIR-V does not.
	if atomic.Failure == ir.SeqCst || atomic.Failure == ir.Acquire && atomic.Ordering == ir.Monotonic {
		atomic.Ordering = atomic.Failure
	}
	scope, semantics := s.scope(atomic.Scope), s.semantics(atomic.Ordering)
	if in.Op == ir.Fence {
		s.emit(grammar.OpMemoryBarrier, ids(scope, semantics)...)
		return value{}
	}
	t := in.Type()
	switch in.Op {
	case ir.Store:
		t = in.Operand(0).Type()
	case ir.CmpXchg:
		t = t.Fields[0]
	}
	if !t.IsInt() && !t.IsFloat() || t.IsBool() || types.IsWidened(t) || !types.IsWritable(in.Address().Type().AddrSpace) {
		s.unsupported("atomic %v of %v at a %v", in.Op, t, in.Address().Type())
	}
	operands := []value{s.address(in.Address(), t), scope, semantics}
	switch in.Op {
	case ir.Load:
		return s.apply(grammar.OpAtomicLoad, t, operands...)
	case ir.Store:
		s.emit(grammar.OpAtomicStore, ids(append(operands, s.operand(in.Operand(0)))...)...)
		return value{}
	case ir.CmpXchg:
		operands = append(operands, s.semantics(atomic.Failure), s.operand(in.Operand(2)), s.operand(in.Operand(1)))
		return s.result(instrinfo.CompareExchange, in.Type(), append(s.typeIDs(in.Type(), t, s.m.IntType(1)), ids(operands...)...)...)
	}
	name := opcall.Lookup(atomicOperations, atomic.Operation)
	if name == "" {
		s.unsupported("atomicrmw %s: SPIR-V has no such instruction", atomic.Operation)
	}
	operand := s.operand(in.Operand(1))
	if atomic.Operation == "fsub" {
		operand = s.apply(grammar.OpFNegate, t, operand)
	}
	return s.apply(grammar.Op(grammar.Value("Op", name)), t, append(operands, operand)...)
}
