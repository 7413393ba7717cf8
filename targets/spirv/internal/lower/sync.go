package lower

// OpenCL's functions that work-items share: barriers, atomics and the functions of groups.

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
)

// translate looks v up in a table: at once if it is a constant, and else with selects.
func (b builtin) translate(v ir.Value, table ...int64) ir.Value {
	if known := ir.IntOf(v); known != nil {
		return b.word(table[min(known.Uint64(), uint64(len(table)-1))])
	}
	var result ir.Value = b.word(table[len(table)-1])
	for key, value := range table[:len(table)-1] {
		result = b.choose(b.compare(ir.EQ, v, b.like(v, int64(key))), b.word(value), result)
	}
	return result
}

// scope translates the memory_scope that is argument i, if there is one.
func (b builtin) scope(i int, otherwise int64) ir.Value {
	if i >= len(b.args) {
		return b.word(otherwise)
	}
	return b.translate(b.args[i], opcall.Invocation, opcall.Workgroup, opcall.Device, opcall.CrossDevice, opcall.Subgroup)
}

// order translates the memory_order that is argument i, if there is one.
func (b builtin) order(i int) ir.Value {
	if i >= len(b.args) {
		return b.word(opcall.SequentiallyConsistent)
	}
	return b.translate(b.args[i], 0, opcall.Acquire, opcall.Acquire, opcall.Release, opcall.AcquireRelease, opcall.SequentiallyConsistent)
}

// fenced adds the memories that the first argument names, with flags such as CLK_LOCAL_MEM_FENCE, to an order.
func (b builtin) fenced(order ir.Value) ir.Value {
	flags := b.args[0]
	buffers := b.binary(ir.Shl, b.binary(ir.And, flags, b.word(3)), b.word(8))
	images := b.binary(ir.Shl, b.binary(ir.And, flags, b.word(4)), b.word(9))
	return b.binary(ir.Or, b.binary(ir.Or, buffers, images), order)
}

// wordsFrom reports whether there are at least n arguments, and all from there on are i32.
func (b builtin) wordsFrom(n int) bool {
	for _, arg := range b.args[min(n, len(b.args)):] {
		if arg.Type() != b.m.IntType(32) {
			return false
		}
	}
	return len(b.args) >= n
}

func (b builtin) barrier() ir.Value {
	if len(b.args) == 0 || !b.wordsFrom(0) {
		return nil
	}
	switch t := b.in.Type(); b.name {
	case "barrier", "work_group_barrier":
		return b.try("OpControlBarrier", t, b.word(opcall.Workgroup), b.scope(1, opcall.Workgroup), b.fenced(b.word(opcall.SequentiallyConsistent)))
	case "atomic_work_item_fence":
		return b.try("OpMemoryBarrier", t, b.scope(2, opcall.Workgroup), b.fenced(b.order(1)))
	}
	return nil
}

// LLVM leaves atomic_inc, atomic_min and the like to a library, and so they are not here.
const atomics = `
OpAtomicIAdd atom_add atomic_add atomic_fetch_add
OpAtomicISub atom_sub atomic_sub atomic_fetch_sub
OpAtomicAnd atom_and atomic_and atomic_fetch_and
OpAtomicOr atom_or atomic_or atomic_fetch_or
OpAtomicXor atom_xor atomic_xor atomic_fetch_xor
OpAtomicExchange atomic_exchange
OpAtomicStore atomic_store
OpAtomicLoad atomic_load
OpAtomicFlagTestAndSet atomic_flag_test_and_set
OpAtomicFlagClear atomic_flag_clear
`

func (b builtin) atomic() ir.Value {
	name, t := strings.TrimSuffix(b.name, "_explicit"), b.in.Type()
	relaxed, group := b.word(0), b.word(opcall.Workgroup)
	switch {
	case name == "atomic_init" && b.has("N:vPT"):
		return b.Store(b.args[1], b.args[0])
	case (name == "atom_cmpxchg" || name == "atomic_cmpxchg") && b.has("I:TPTT"):
		return b.op("OpAtomicCompareExchange", t, b.args[0], group, relaxed, relaxed, b.args[2], b.args[1])
	case strings.HasPrefix(name, "atomic_compare_exchange_") && b.has("I:*PPT*") && b.wordsFrom(3):
		return b.compareExchange()
	}
	op, operands := opcall.Lookup(atomics, name), 2
	if op == "OpAtomicLoad" || strings.HasPrefix(op, "OpAtomicFlag") {
		operands = 1
	}
	if op == "" || !b.wordsFrom(operands) {
		return nil
	}
	args := []ir.Value{b.args[0], b.scope(operands+1, opcall.Device), b.order(operands)}
	if isOpenCL1 := len(name) <= len("atomic_add"); isOpenCL1 {
		args[1], args[2] = group, relaxed
	}
	args = append(args, b.args[1:operands]...)
	if t.IsFloat() && op == "OpAtomicIAdd" {
		op = "OpAtomicFAddEXT"
	}
	if op == "OpAtomicFlagTestAndSet" {
		return b.truth(b.try(op, b.m.IntType(1), args...))
	}
	return b.try(op, t, args...)
}

// compareExchange takes the expected value by address, and leaves the one that it found there.
func (b builtin) compareExchange() ir.Value {
	t := b.args[2].Type()
	expected := b.Load(t, b.args[1], "")
	found := b.try("OpAtomicCompareExchange", t, b.args[0], b.scope(5, opcall.Device), b.order(3), b.order(4), b.args[2], expected)
	if found == nil {
		return nil
	}
	b.Store(found, b.args[1])
	return b.truth(b.compare(ir.EQ, found, expected))
}

func (b builtin) group() ir.Value {
	t, scope := b.in.Type(), b.word(opcall.Workgroup)
	name, ok := strings.CutPrefix(b.name, "work_group_")
	if !ok {
		name, ok = strings.CutPrefix(b.name, "sub_group_")
		scope = b.word(opcall.Subgroup)
	}
	switch {
	case !ok || len(b.args) == 0:
		return b.asyncCopy()
	case (name == "all" || name == "any") && b.has("I:wT"):
		op := "OpGroupA" + name[1:]
		return b.truth(b.op(op, b.m.IntType(1), scope, b.compare(ir.NE, b.args[0], b.like(b.args[0], 0))))
	case name == "broadcast" && (b.has("n:TTw") || b.has("n:TTz") || b.has("n:TTzz") || b.has("n:TTzzz")):
		return b.op("OpGroupBroadcast", t, scope, b.args[0], b.vector(b.args[1:]...))
	}
	for number, kind := range [...]string{"reduce_", "scan_inclusive_", "scan_exclusive_"} {
		operation := opcall.Lookup("Add "+kind+"add\nMin "+kind+"min\nMax "+kind+"max", name)
		switch {
		case operation == "":
			continue
		case t.Scalar().IsFloat():
			operation = "F" + operation
		case operation == "Add":
			operation = "IAdd"
		default:
			operation = b.sign() + operation
		}
		return b.try("OpGroup"+operation, t, append([]ir.Value{scope, b.word(int64(number))}, b.args...)...)
	}
	return nil
}

func (b builtin) asyncCopy() ir.Value {
	t, args, scope := b.in.Type(), b.args, b.word(opcall.Workgroup)
	switch elem := b.pointedTo(); {
	case b.name == "wait_group_events":
		return b.try("OpGroupWaitEvents", t, append([]ir.Value{scope}, args...)...)
	case elem == nil:
	case b.name == "async_work_group_copy" && b.has("-:E**zE"):
		return b.try("OpGroupAsyncCopy", t, scope, args[0], args[1], args[2], b.like(args[2], 1), args[3], b.m.Poison(elem))
	case b.name == "async_work_group_strided_copy" && len(args) == 5:
		return b.try("OpGroupAsyncCopy", t, scope, args[0], args[1], args[2], args[3], args[4], b.m.Poison(elem))
	}
	return nil
}

// pointedTo is what the first parameter points to, as in PU3AS3Dv4_f, or nil.
func (b builtin) pointedTo() *ir.Type {
	params, ok := strings.CutPrefix(b.params, "PU3AS")
	if !ok {
		return nil
	}
	params, lanes := strings.TrimLeft(params, digits), 1
	if vector, ok := strings.CutPrefix(params, "Dv"); ok {
		var count string
		count, params, _ = strings.Cut(vector, "_")
		lanes, _ = strconv.Atoi(count)
	}
	var t *ir.Type
	if params != "" {
		name := opcall.Lookup("8 c a h\n16 s t\n32 i j\n64 l m\nfloat f\ndouble d\nhalf D", params[:1])
		if bits, err := strconv.Atoi(name); err == nil {
			t = b.m.IntType(bits)
		} else if name != "" {
			t = b.m.PrimitiveNamed(name)
		}
	}
	if t != nil && lanes > 1 {
		t = b.m.VectorType(uint64(lanes), t, false)
	}
	return t
}
