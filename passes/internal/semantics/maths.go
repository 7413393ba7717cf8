package semantics

import (
	"math"
	"strings"

	"github.com/passlens/passlens/ir"
)

// LeavesErrno reports whether call is of a C maths function, with constants for which it cannot fail.
func LeavesErrno(call *ir.Instr) bool {
	name, single := libraryName(call), call.Type().Kind == ir.FloatKind
	if name == "" || call.HasFnAttr("strictfp") {
		return false
	}
	if single {
		if name, single = strings.CutSuffix(name, "f"); !single {
			return false
		}
	} else if call.Type().Kind != ir.DoubleKind {
		return false
	}
	var args []float64
	for _, arg := range call.Args() {
		c := ir.ConstOf(arg, ir.FloatConst)
		if c == nil || c.Type() != call.Type() {
			return false
		}
		x, _ := c.Float64()
		args = append(args, x)
	}
	switch len(args) {
	case 1:
		return inDomain(name, args[0], single)
	case 2:
		return pairInDomain(name, args[0], args[1])
	}
	return false
}

func inDomain(name string, x float64, single bool) bool {
	// A NaN is outside no range, and no function fails on it.
	within := func(low, high, singleLow, singleHigh float64) bool {
		if single {
			low, high = singleLow, singleHigh
		}
		return !(x < low) && !(x > high)
	}
	switch name {
	case "atan":
		return true
	case "sin", "cos", "tan":
		return !math.IsInf(x, 0)
	case "log", "log2", "log10":
		return !(x <= 0)
	case "sqrt":
		return !(x < 0)
	case "asin", "acos":
		return within(-1, 1, -1, 1)
	case "exp":
		return within(-745, 709, -103, 88)
	case "exp2":
		return within(-1074, 1023, -149, 127)
	case "sinh", "cosh":
		return within(-710, 710, -89, 89)
	}
	return false
}

func pairInDomain(name string, x, y float64) bool {
	switch name {
	case "atan2":
		return x != 0 || y != 0
	case "fmod", "remainder":
		return math.IsNaN(x) || math.IsNaN(y) || !math.IsInf(x, 0) && y != 0
	case "pow":
		const smallestNormal = 0x1p-1022
		size := math.Abs(math.Pow(x, y))
		return size >= smallestNormal && size <= math.MaxFloat64 || x == 0 && y > 0
	}
	return false
}
