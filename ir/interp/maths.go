package interp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/internal/arith"
)

// unmangled splits a C++ or OpenCL name such as _Z3minii into the function's name and its parameters' codes.
func unmangled(name string) (plain, params string) {
	rest, ok := strings.CutPrefix(name, "_Z")
	after := strings.TrimLeft(rest, "0123456789")
	length, err := strconv.Atoi(rest[:len(rest)-len(after)])
	if !ok || err != nil || length > len(after) {
		return name, ""
	}
	return after[:length], after[length:]
}

// mathsFunction finds a function on numbers by its name in C, OpenCL, LLVM or a GPU's device library.
func mathsFunction(f *ir.Func) builtin {
	t := f.Type()
	name, params := unmangled(f.Name())
	if f.Intrinsic() != "" {
		name = strings.TrimPrefix(f.Intrinsic(), "llvm.")
	}
	for _, prefix := range []string{"__nv_", "__ocml_", "native_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	name, _, _ = strings.Cut(name, "_f")

	var compute arith.Lanewise
	var arity int
	switch result := t.Elem.Scalar(); {
	case len(t.Fields) == 0, t.Variadic, result.Kind == ir.PPCFP128Kind, t.Fields[0] != t.Elem:
	case result.IsInt() && params != "" && (name == "min" || name == "max"):
		compute, arity = arith.Intrinsic(signedness(params)+name), 2
	case result.IsFloat() && name == "powi" && len(t.Fields) == 2 && isNarrow(t.Fields[1]):
		return func(c call) value { return c.lanewise(t.Elem, t.Elem, integerPower(t.Fields[1].Bits), c.args[:2]...) }
	case result.IsFloat() && strings.HasPrefix(name, "ldexp") && len(t.Fields) == 2 && t.Fields[1].IsInt() && t.Fields[1].Bits == 32:
		return func(c call) value { return c.lanewise(t.Elem, t.Elem, arith.Ldexp, c.args[:2]...) }
	case result.IsFloat():
		// C has a suffix for float and long double.
		if compute, arity = floatFunction(name); compute == nil && (strings.HasSuffix(name, "f") || strings.HasSuffix(name, "l")) {
			compute, arity = floatFunction(name[:len(name)-1])
		}
	}
	if compute == nil || len(t.Fields) != arity || slices.ContainsFunc(t.Fields, func(u *ir.Type) bool { return u != t.Elem && u != t.Elem.Scalar() }) {
		return nil
	}
	return func(c call) value { return c.lanewise(t.Elem, t.Elem, compute, c.args[:arity]...) }
}

// signedness is "u" or "s", by the code of a mangled function's last scalar parameter.
func signedness(params string) string {
	if params = strings.TrimRight(params, "S_0123456789"); params != "" && strings.Contains("hjmty", params[len(params)-1:]) {
		return "u"
	}
	return "s"
}

func floatFunction(name string) (compute arith.Lanewise, arity int) {
	switch name {
	case "sqrt", "fabs", "floor", "ceil", "trunc", "round", "rint", "nearbyint":
		return arith.Intrinsic(name), 1
	case "copysign":
		return arith.Intrinsic(name), 2
	case "fmin", "fmax", "min", "max":
		return arith.Intrinsic(strings.TrimPrefix(name, "f") + "num"), 2
	case "fmod":
		return arith.Wrapping(ir.FRem), 2
	case "fma":
		return arith.Intrinsic(name), 3
	case "mad":
		return arith.Intrinsic("fmuladd"), 3
	}
	// These are computed as doubles, and their last digit may differ from a C library's, or between machines.
	unary := map[string]func(float64) float64{
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "exp": math.Exp, "exp2": math.Exp2,
		"log": math.Log, "log2": math.Log2, "log10": math.Log10, "cbrt": math.Cbrt,
		"rsqrt": func(x float64) float64 { return 1 / math.Sqrt(x) },
	}[name]
	if unary != nil {
		return func(t, _ *ir.Type, args []arith.Num) (arith.Num, arith.Status) {
			return arith.FromFloat64(t, unary(arith.Float64(t, args[0]))), arith.Defined
		}, 1
	}
	if binary := map[string]func(x, y float64) float64{"pow": math.Pow, "atan2": math.Atan2, "hypot": math.Hypot}[name]; binary != nil {
		return func(t, _ *ir.Type, args []arith.Num) (arith.Num, arith.Status) {
			return arith.FromFloat64(t, binary(arith.Float64(t, args[0]), arith.Float64(t, args[1]))), arith.Defined
		}, 2
	}
	return nil, 0
}

// integerPower multiplies by squaring, as the compiler's runtime library does.
func integerPower(exponentBits int) arith.Lanewise {
	return func(t, _ *ir.Type, args []arith.Num) (arith.Num, arith.Status) {
		exponent, one := arith.SignExtend(args[1].Lo, exponentBits), arith.FromFloat64(t, 1)
		result, square := one, args[0]
		for n := uint64(max(exponent, -exponent)); n > 0; n >>= 1 {
			if n&1 == 1 {
				result, _ = arith.Binary(ir.FMul, 0, t, result, square)
			}
			square, _ = arith.Binary(ir.FMul, 0, t, square, square)
		}
		if exponent < 0 {
			return arith.Binary(ir.FDiv, 0, t, one, result)
		}
		return result, arith.Defined
	}
}
