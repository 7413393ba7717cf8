package lower

// OpenCL's functions of numbers: relations, conversions and the extended instructions.

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

const relations = `
OpFOrdEqual isequal
OpFUnordNotEqual isnotequal
OpFOrdGreaterThan isgreater
OpFOrdGreaterThanEqual isgreaterequal
OpFOrdLessThan isless
OpFOrdLessThanEqual islessequal
OpFOrdNotEqual islessgreater
OpOrdered isordered
OpUnordered isunordered
OpIsFinite isfinite
OpIsInf isinf
OpIsNan isnan
OpIsNormal isnormal
OpSignBitSet signbit
OpAny any
OpAll all
`

func (b builtin) relation() ir.Value {
	op := opcall.Lookup(relations, b.name)
	switch {
	case op == "":
		return nil
	case op != "OpAny" && op != "OpAll":
		return b.truth(b.try(op, b.bools(b.in.Type()), b.args...))
	case !b.has("i:wT"):
		return nil
	}
	// These ask about sign bits.
	signs := b.compare(ir.SLT, b.args[0], b.like(b.args[0], 0))
	if signs.Type().IsVector() {
		signs = b.try(op, b.m.IntType(1), signs)
	}
	return b.truth(signs)
}

// conversion lowers convert_TYPE[_sat][_rte], and the casts of generic pointers.
func (b builtin) conversion() ir.Value {
	if b.name == "to_global" || b.name == "to_local" || b.name == "to_private" {
		return b.try("OpGenericCastToPtrExplicit", b.in.Type(), b.args...)
	}
	name, ok := strings.CutPrefix(b.name, "convert_")
	if !ok || !b.has("n:xT") && !b.has("n:yT") {
		return nil
	}
	name, suffixes, _ := strings.Cut(name, "_")
	x, t, extra := b.args[0], b.in.Type(), decorations(suffixes)
	from, to := b.sign(), "S"
	if strings.HasPrefix(name, "u") {
		to = "U"
	}
	saturated, rounding := strings.HasPrefix(extra, ".sat"), strings.TrimPrefix(extra, ".sat")
	switch fromFloat, toFloat := x.Type().Scalar().IsFloat(), t.Scalar().IsFloat(); {
	case fromFloat && !toFloat:
		return b.op("OpConvertFTo"+to+extra, t, x)
	case toFloat && !fromFloat:
		return b.op("OpConvert"+from+"ToF"+rounding, t, x)
	case saturated && !fromFloat && from != to:
		return b.op("OpSatConvert"+from+"To"+to, t, x)
	case x.Type() == t:
		return x
	case fromFloat:
		return b.op("OpFConvert"+rounding, t, x)
	case saturated:
		return b.op("Op"+from+"Convert.sat", t, x)
	}
	return b.op("Op"+from+"Convert", t, x)
}

const floatNames = `
fmin_common min
fmax_common max
fclamp clamp
`

func (b builtin) math() ir.Value {
	name, t, args := b.name, b.in.Type(), slices.Clone(b.args)
	if len(args) == 0 || strings.Contains(name, ".") {
		return nil
	}
	switch name {
	case "dot":
		if b.has("F:TTT") {
			return b.Binary(ir.FMul, args[0], args[1], "")
		}
		return b.try("OpDot", t, args...)
	case "min", "max", "clamp", "fmin", "fmax", "mix", "step", "smoothstep", "ldexp": // these take scalars beside vectors
		for i, arg := range args {
			args[i] = b.spread(arg, t)
		}
	}
	if strings.HasPrefix(name, "vload") || strings.HasPrefix(name, "vstore") {
		return b.vectorAccess()
	}
	if other := opcall.Lookup(floatNames, name); other != "" && t.Scalar().IsFloat() {
		name = other
	} else if signed := strings.ToLower(b.sign()) + "_" + name; grammar.Find("OpenCL.std").ByName(signed) != nil {
		name = signed
	}
	return b.try(opcall.Extended+name, t, args...)
}

// vectorAccess lowers names such as vload4 and vstorea_half2_rtz. The length and the rounding become operands.
func (b builtin) vectorAccess() ir.Value {
	name, rounding, _ := strings.Cut(b.name, "_rt")
	stem, args := strings.TrimRight(name, digits), slices.Clone(b.args)
	if stem == name {
		stem = strings.Replace(stem, "a_half", "_half", 1) // one half is always aligned
	} else if stem += "n"; strings.HasPrefix(stem, "vload") {
		args = append(args, b.word(int64(types.Lanes(b.in.Type()))))
	}
	if mode := grammar.Find("FPRoundingMode").ByName("RT" + strings.ToUpper(rounding)); mode != nil {
		stem, args = stem+"_r", append(args, b.word(int64(mode.Value)))
	}
	return b.try(opcall.Extended+stem, b.in.Type(), args...)
}
