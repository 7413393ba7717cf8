package lower

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/codegen"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// IntrinsicsPass begins the codes of the remarks that Intrinsics makes.
const IntrinsicsPass = "spirv-lower-intrinsics"

// Intrinsics rewrites LLVM's intrinsics, all but llvm.memcpy and the lifetime markers, and the few
// operations that selection has no rule for. Like LLVM's selection, it folds arithmetic on scalar constants.
func Intrinsics(run *passes.Run) {
	var loops []codegen.Transfer
	rewrite(run, func(r *rewriter) {
		switch transfer, isTransfer := codegen.TransferAt(r.in); {
		case isTransfer && r.needsLoop(transfer):
			loops = append(loops, transfer)
		case isTransfer:
		case r.in.Intrinsic() != "":
			r.intrinsic(strings.TrimPrefix(r.in.Intrinsic(), "llvm."))
		default:
			r.operation()
		}
	}, func() {
		codegen.ExpandTransfers(run, IntrinsicsPass, longestFill, loops)
		loops = nil
	})
}

func foldBinary(m *ir.Module, op ir.Opcode, x, y ir.Value) ir.Value {
	isNumber := func(v ir.Value) bool { return ir.IntOf(v) != nil || ir.ConstOf(v, ir.FloatConst) != nil }
	if !isNumber(x) || !isNumber(y) {
		return nil
	}
	return fold.Binary(m, op, x, y)
}

func (r *rewriter) operation() {
	switch in := r.in; {
	case in.Op.IsBinary():
		if folded := foldBinary(r.m, in.Op, in.Operand(0), in.Operand(1)); folded != nil {
			r.run.Remark(passes.Applied, IntrinsicsPass+".folded", passes.Value("value", in), passes.Value("constant", folded))
			r.replace(folded)
		}
	case in.Op == ir.BitCast:
		if v := r.castBools(in.Operand(0), in.Type()); v != nil {
			r.remark(IntrinsicsPass, "bitcast")
			r.replace(v)
		}
	}
}

// castBools packs a vector of i1 into an integer, or unpacks it: a bool has no bits in SPIR-V. It is nil for other casts.
func (r *rewriter) castBools(v ir.Value, to *ir.Type) ir.Value {
	areBools := func(t *ir.Type) bool { return t.IsVector() && t.Len > 1 && t.Elem.IsBool() && types.Lack(t) == "" }
	switch from := v.Type(); {
	case areBools(from) && to.IsInt():
		var packed ir.Value = r.m.Zero(to)
		for i := range from.Len {
			packed = r.binary(ir.Or, packed, r.choose(r.lane(v, i), r.m.Int(to, 1<<i), r.m.Zero(to)))
		}
		return packed
	case from.IsInt() && areBools(to):
		lanes := make([]ir.Value, to.Len)
		for i := range lanes {
			lanes[i] = r.compare(ir.NE, r.binary(ir.And, v, r.like(v, 1<<i)), r.like(v, 0))
		}
		return r.vector(lanes...)
	}
	return nil
}

// longestFill is the most bytes that a memset copies from a constant, unless they are zeros.
const longestFill = 1024

// needsLoop turns what it can into a memcpy, and makes the rest ready to become loops.
func (r *rewriter) needsLoop(t codegen.Transfer) bool {
	size, known := t.Size()
	to, from := t.Destination(), t.Source()
	switch {
	case t.Operation == "memcpy":
		return false
	case known && size == 0:
		r.replace(nil)
		return false
	case t.Operation == "memset" && known && ir.IntOf(from) != nil && (size <= longestFill || ir.IsZero(from) && size < 1<<32):
		r.run.Remark(passes.Applied, IntrinsicsPass+".fill", passes.Named("call", r.in, r.in.Intrinsic()), passes.Line("line", r.in), passes.Bytes("size", size))
		r.copyFrom(r.filling(ir.IntOf(from), size))
		return false
	case t.CrossesSpaces():
		spaces := []uint32{to.Type().AddrSpace, from.Type().AddrSpace}
		generic := slices.Index(spaces, types.Generic)
		if generic < 0 || spaces[1-generic] == types.Constant { // they cannot overlap
			r.copyFrom(from)
			return false
		}
		other := ir.Use{User: r.in, Index: 1 - generic}
		codegen.SetPointer(other, r.Cast(ir.AddrSpaceCast, other.Value(), r.m.PtrType(types.Generic), ""))
	}
	// The loop's index has the type of the length, and an index is signed.
	if length := r.args[2]; length.Type().Bits < 32 {
		codegen.SetPointer(ir.Use{User: r.in, Index: 2}, r.resize(ir.ZExt, length, r.m.IntType(32)))
	}
	return true
}

func (r *rewriter) copyFrom(source ir.Value) {
	call := r.CallIntrinsic("llvm.memcpy", r.m.Void(), "", r.args[0], source, r.args[2], r.args[3])
	if source == r.args[1] {
		call.SetAttrs(r.in.Attrs())
	}
	r.replace(call)
}

func (r *rewriter) filling(value *ir.Const, size uint64) *ir.Global {
	contents := r.m.Zero(r.m.ArrayType(size, value.Type()))
	if !ir.IsZero(value) {
		contents = r.m.Bytes(strings.Repeat(string([]byte{byte(value.Uint64())}), int(size)))
	}
	if r.variables[contents] == nil {
		g := r.m.NewGlobal("spirv.fill", r.m.PtrType(types.Constant))
		g.Define(ir.VarGlobal, contents.Type())
		g.Linkage, g.Constant, g.Init, g.Origin = ir.Private, true, contents, r.in.Origin()
		r.variables[contents] = g
	}
	return r.variables[contents]
}

// renamed has the intrinsics that are an extended instruction of another name.
const renamed = `
fma fmuladd
rint nearbyint roundeven
fmin minnum minimumnum
fmax maxnum maximumnum
pown powi
s_abs abs
s_min smin
s_max smax
u_min umin
u_max umax
clz ctlz
ctz cttz
s_add_sat sadd.sat
u_add_sat uadd.sat
s_sub_sat ssub.sat
u_sub_sat usub.sat
`

// hints say something to the optimiser only. Those of the first line give their first argument back.
const hints = `
same expect expect.with.probability annotation ptr.annotation arithmetic.fence launder.invariant.group strip.invariant.group
none assume donothing sideeffect var.annotation invariant.start invariant.end experimental.noalias.scope.decl fake.use prefetch
`

func (r *rewriter) intrinsic(name string) {
	hint := opcall.Lookup(hints, name)
	if name == "trap" && r.in.Next().Op == ir.Unreachable {
		hint = "none"
	}
	var v ir.Value
	if hint == "same" {
		v = r.args[0]
	}
	if hint != "" {
		r.run.Remark(passes.Applied, IntrinsicsPass+".hint", passes.Named("call", r.in, r.in.Intrinsic()), passes.Line("line", r.in))
		r.replace(v)
	} else if v = r.expand(name); v != nil {
		r.remark(IntrinsicsPass, r.in.Intrinsic())
		r.replace(v)
	}
}

// extended builds the instruction of OpenCL.std that an intrinsic is, or gives nil.
func (r *rewriter) extended(name string) ir.Value {
	args := r.args
	switch name {
	case "abs", "ctlz", "cttz": // the second says only what is poison
		args = args[:1]
	case "powi", "ldexp":
		if exponent := args[1].Type().Scalar(); exponent.Bits <= 32 {
			args[1] = r.spread(r.resize(ir.SExt, args[1], r.m.ShapedLike(args[1].Type(), r.m.IntType(32))), args[0].Type())
		}
	}
	if other := opcall.Lookup(renamed, name); other != "" {
		name = other
	}
	if _, ok := opcall.Named(opcall.Extended + name); !ok || strings.Contains(name, ".") || len(args) == 0 {
		return nil
	}
	return r.ocl(name, args...)
}
