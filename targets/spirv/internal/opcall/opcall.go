// Package opcall is about the IR calls that stand for one SPIR-V instruction each. Built-ins and
// intrinsics are rewritten into these, so selection needs one rule for them all:
//
//	call i32 @spirv.OpAtomicIAdd(ptr addrspace(1) %p, i32 2, i32 0, i32 1)
//	call float @spirv.ocl.sqrt(float %x)               ; an extended instruction of OpenCL.std
//	call i8 @spirv.OpConvertFToS.sat.RTE(float %x)     ; with decorations
//
// A number after a further dot only tells overloads apart.
package opcall

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
)

const (
	prefix = "spirv."
	// Extended goes in front of the name of an instruction of OpenCL.std.
	Extended = "ocl."
)

// Call is what a call stands for.
type Call struct {
	Op grammar.Op
	// Extended is set if Op is OpExtInst.
	Extended  *grammar.Entry
	Signature Signature
	Saturated bool
	// Rounding is an FPRoundingMode, or nil.
	Rounding *grammar.Entry
}

// Named describes an instruction such as "OpDot" or "ocl.sqrt". ok is false if it has no signature here.
func Named(name string) (call Call, ok bool) {
	name, extended := strings.CutPrefix(name, Extended)
	name, suffixes, _ := strings.Cut(name, ".")
	if extended {
		call = Call{Op: grammar.OpExtInst, Extended: grammar.Find("OpenCL.std").ByName(name), Signature: find(extendedSignatures, name)}
		return call, call.Signature != ""
	}
	entry := grammar.Find("Op").ByName(name)
	if entry == nil {
		return call, false
	}
	call = Call{Op: grammar.Op(entry.Value), Signature: find(coreSignatures, name[len("Op"):])}
	if entry.Class == "Conversion" && strings.Contains(name, "Convert") {
		for suffix := range strings.SplitSeq(suffixes, ".") {
			call.Saturated = call.Saturated || suffix == "sat"
			if mode := grammar.Find("FPRoundingMode").ByName(suffix); mode != nil {
				call.Rounding = mode
			}
		}
	}
	return call, call.Signature != ""
}

// Of describes the instruction that in stands for, if it is such a call. Its types are not checked.
func Of(in *ir.Instr) (call Call, ok bool) {
	if in.Op != ir.Call || in.CalledFunc() == nil || in.CalledFunc().HasBody() {
		return call, false
	}
	name, ok := strings.CutPrefix(in.CalledFunc().Name(), prefix)
	if !ok {
		return call, false
	}
	return Named(name)
}

// String is the instruction's name, as in OpDot or OpExtInst sqrt.
func (c Call) String() string {
	if c.Extended != nil {
		return "OpExtInst " + c.Extended.Name
	}
	return c.Op.String()
}

// Declarations makes each function once.
type Declarations map[declaration]*ir.Func

type declaration struct {
	name string
	t    *ir.Type
}

// Call builds a call of an instruction that Named knows.
func (d Declarations) Call(b *ir.Builder, name string, result *ir.Type, args ...ir.Value) *ir.Instr {
	params := make([]*ir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type()
	}
	key := declaration{name, b.Module().FuncType(result, params, false)}
	if d[key] == nil {
		d[key] = b.Module().NewFunc(prefix+name, key.t, b.Origin)
	}
	return b.Call(d[key], "", args...)
}

// Lookup finds a name in a table of lines, each a value and then the names that have it.
func Lookup(table, name string) string {
	for line := range strings.Lines(table) {
		if !strings.Contains(line, name) {
			continue
		}
		value, names, _ := strings.Cut(strings.TrimSpace(line), " ")
		for candidate := range strings.FieldsSeq(names) {
			if candidate == name {
				return value
			}
		}
	}
	return ""
}

func find(table, name string) Signature { return Signature(Lookup(table, name)) }

const extendedSignatures = `
f:TT acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erfc erf exp exp2 exp10 expm1
f:TT fabs floor lgamma log log2 log10 log1p logb rint round rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma trunc
f:TT half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt half_sin half_sqrt
f:TT half_tan native_cos native_exp native_exp2 native_exp10 native_log native_log2 native_log10 native_recip
f:TT native_rsqrt native_sin native_sqrt native_tan degrees radians sign
f:TTT atan2 atan2pi copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder
f:TTT half_divide half_powr native_divide native_powr fmax_common fmin_common step
f:TTTT fma mad fclamp mix smoothstep
f:TTP fract modf sincos
f:TTQ frexp lgamma_r
f:TTTQ remquo
f:iT ilogb
f:TTi ldexp pown rootn
f:Tu nan
c:TTT cross
g:sT length fast_length
g:sTT distance fast_distance
g:TT normalize fast_normalize
i:TT s_abs u_abs clz ctz popcount
i:TTT s_abs_diff u_abs_diff s_add_sat u_add_sat s_hadd u_hadd s_rhadd u_rhadd s_max u_max s_min u_min
i:TTT s_mul_hi u_mul_hi rotate s_sub_sat u_sub_sat
i:TTTT s_clamp u_clamp s_mad_hi u_mad_hi s_mad_sat u_mad_sat
i:DTT s_upsample u_upsample
w:TTT s_mul24 u_mul24
w:TTTT s_mad24 u_mad24
V:Tzql vloadn
V:vTzp vstoren
1:TzH vload_half
2:TzHl vload_halfn vloada_halfn
3:vTzh vstore_half
3:vTzhr vstore_half_r
4:vTzh vstore_halfn vstorea_halfn
4:vTzhr vstore_halfn_r vstorea_halfn_r
W:Teu shuffle
W:Teeu shuffle2
-:wc* printf
n:TTTT bitselect
n:TTTu select
`

const coreSignatures = `
i:TT BitCount BitReverse
v:sTT Dot
f:bT IsNan IsInf IsFinite IsNormal SignBitSet
f:bTT Ordered Unordered FOrdEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FOrdLessThanEqual FOrdGreaterThan FOrdGreaterThanEqual
b:BT Any All
f:xT ConvertFToS ConvertFToU
i:yT ConvertSToF ConvertUToF
i:xT SatConvertSToU SatConvertUToS
i:XT SConvert UConvert
f:YT FConvert
-:GG GenericCastToPtrExplicit
N:TPSm AtomicLoad
N:vPSaT AtomicStore
N:TPSMT AtomicExchange
I:TPSMUTT AtomicCompareExchange
I:TPSM AtomicIIncrement AtomicIDecrement
I:TPSMT AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr AtomicXor
F:TPSMT AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT
-:BkSM AtomicFlagTestAndSet
-:vkSa AtomicFlagClear
-:vSSM ControlBarrier
-:vSM MemoryBarrier
-:BSB GroupAll GroupAny
n:TSTn GroupBroadcast
i:TSoT GroupIAdd GroupSMin GroupUMin GroupSMax GroupUMax
f:TSoT GroupFAdd GroupFMin GroupFMax
n:ESPPzzEt GroupAsyncCopy
-:vSwj GroupWaitEvents
5:TIC ImageRead
5:vICT ImageWrite
5:TIRCd ImageSampleExplicitLod
-:ZI ImageQuerySize
-:ZIw ImageQuerySizeLod
-:RLLL ConstantSampler
S:TLT SpecConstant
-:** SpecConstantComposite
`
