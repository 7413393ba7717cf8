package ptx

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
)

// ResultName is what a function calls the slot of its result.
const ResultName = "func_retval0"

// Symbol is a global's name in PTX. That of a global which other modules can name is never changed,
// and so may not be an identifier.
func (x *Interface) Symbol(g *ir.Global) string { return x.symbols[g] }

// ParamName is what f calls the slot of a parameter.
func (x *Interface) ParamName(f *ir.Func, index int) string {
	return x.SlotName(x.Symbol(f.Global()) + "_param_" + strconv.Itoa(index))
}

// SlotName is name, made longer if it would hide a global.
func (x *Interface) SlotName(name string) string {
	for x.taken[name] {
		name += "$"
	}
	return name
}

// IsReserved reports whether PTX, or what is printed for every function, has a use for a name.
func IsReserved(name string) bool {
	return name == "WARP_SZ" || name == ResultName || strings.HasPrefix(name, "__local_depot") || strings.HasPrefix(name, "$L__")
}

// FuncBehind is the function that v is, or that it is an alias of. Otherwise it is nil.
func FuncBehind(v ir.Value) *ir.Func {
	g, _ := v.(*ir.Global)
	for g != nil && g.Kind == ir.AliasGlobal {
		g, _ = ir.StripPointerCasts(g.Init).(*ir.Global)
	}
	if g == nil {
		return nil
	}
	return g.Func()
}

// IsIdentifier reports whether PTX allows a name.
func IsIdentifier(name string) bool {
	return name != "" && name != "_" && name != "$" && !ascii.IsDigit(name[0]) && mend(name) == name && !IsReserved(name)
}

// mend replaces each byte that PTX does not allow, as LLVM does.
func mend(name string) string {
	var mended strings.Builder
	for _, c := range []byte(name) {
		if ascii.IsWord(c) || c == '$' {
			mended.WriteByte(c)
		} else {
			mended.WriteString("_$_")
		}
	}
	return mended.String()
}

func symbolsOf(m *ir.Module) (symbols map[*ir.Global]string, taken map[string]bool) {
	symbols, taken = map[*ir.Global]string{}, map[string]bool{}
	var renamed []*ir.Global
	for _, g := range m.Globals() {
		// A leading 1 asks that the name be used as it is.
		if name := strings.TrimPrefix(g.Name(), "\x01"); name != "" && (IsIdentifier(name) || !g.Linkage.IsLocal()) {
			symbols[g], taken[name] = name, true
		} else {
			renamed = append(renamed, g)
		}
	}
	unnamed, clashes := 0, 0
	for _, g := range renamed {
		base := mend(g.Name())
		if base == "" {
			unnamed++
			base = "__unnamed_" + strconv.Itoa(unnamed)
		} else if !IsIdentifier(base) {
			base = "_$_" + base
		}
		name := base
		for taken[name] {
			clashes++
			name = base + strconv.Itoa(clashes)
		}
		symbols[g], taken[name] = name, true
	}
	return symbols, taken
}
