package verify

import (
	"maps"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

func (v *verifier) linkage(g *ir.Global) {
	v.atOrigin(g.Origin)
	declared := g.IsDeclaration()
	if declared && g.Linkage != ir.External && g.Linkage != ir.ExternWeak {
		v.fail("%s has %s linkage, so it needs a definition", g, g.Linkage)
	}
	v.require(g.Comdat == nil || !declared && g.Linkage != ir.AvailableExternally, "a declaration cannot be in a comdat")
	v.require(g.Linkage != ir.Appending || g.Kind == ir.VarGlobal && g.ValueType.Kind == ir.ArrayKind, "only an array variable can have appending linkage")
	v.require(g.DLLStorage != "dllexport" || g.Visibility != "hidden", "a dllexport symbol cannot be hidden")
	if g.DLLStorage == "dllimport" {
		v.require(g.Visibility == "", "a dllimport symbol must have default visibility")
		v.require(declared || g.Linkage == ir.AvailableExternally, "a dllimport symbol cannot be defined here")
	}
	v.require(g.Comdat == nil || g.Linkage != ir.Private || g.Comdat.Name != g.Name() || !isWindows(v.m), "a comdat's key cannot be private")
}

func isWindows(m *ir.Module) bool { return strings.Contains(m.Triple, "windows") }

func (v *verifier) global(g *ir.Global) {
	v.linkage(g)
	v.constant(g.Init)
	switch g.Kind {
	case ir.VarGlobal:
		v.variable(g)
	case ir.AliasGlobal:
		v.aliasTarget(g)
	case ir.IFuncGlobal:
		resolver := ir.FuncOf(throughAliases(g.Init))
		v.require(resolver != nil && resolver.HasBody() && resolver.Global().Linkage != ir.AvailableExternally, "an ifunc's resolver must be a function with a body")
		v.require(resolver.Type().Elem.IsPtr(), "an ifunc's resolver must return a pointer")
		v.require(!slices.Contains([]ir.Linkage{ir.AvailableExternally, ir.Common, ir.ExternWeak}, g.Linkage), "an ifunc cannot have this linkage")
	}
}

func throughAliases(value ir.Value) ir.Value {
	for seen := map[ir.Value]bool{}; !seen[value]; {
		seen[value] = true
		value = ir.StripPointerCasts(value)
		if g, ok := value.(*ir.Global); ok && g.Kind == ir.AliasGlobal {
			value = g.Init
		}
	}
	return value
}

func (v *verifier) variable(g *ir.Global) {
	t := g.ValueType
	v.require(!t.IsScalable(), "a global variable cannot have a scalable type")
	if g.Init == nil {
		return
	}
	v.require(g.Init.Type() == t, "the initializer does not have the variable's type")
	if !t.IsSized() {
		v.fail("%s has an initializer, but its type %s has no size", g, t)
	}
	if g.Linkage == ir.Common {
		v.require(ir.IsZero(g.Init) && !g.Constant && g.Comdat == nil, "a common variable is zero, not constant and in no comdat")
	}
	switch g.Name() {
	case "llvm.global_ctors", "llvm.global_dtors":
		v.require(g.Linkage == ir.Appending, "this variable must have appending linkage")
		entry := t.Elem
		v.require(entry.Kind == ir.StructKind && len(entry.Fields) == 3 && entry.Fields[0] == v.m.IntType(32) &&
			entry.Fields[1].IsPtr() && entry.Fields[2].IsPtr(), "each entry of this variable must be { i32, ptr, ptr }")
	case "llvm.used", "llvm.compiler.used":
		v.require(g.Linkage == ir.Appending && t.Elem.IsPtr(), "this variable must be an array of pointers with appending linkage")
		list := ir.ConstOf(g.Init, ir.AggregateConst)
		v.require(list != nil, "this variable must list globals")
		for _, member := range list.Elems {
			used, ok := ir.StripPointerCasts(member).(*ir.Global)
			v.require(ok && used.Name() != "", "this variable must list named globals")
		}
	}
}

func (v *verifier) aliasTarget(alias *ir.Global) {
	seen, mayLoop := map[*ir.Global]bool{}, false
	for pending := []ir.Value{alias.Init}; len(pending) > 0; {
		target := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		g, ok := target.(*ir.Global)
		if !ok {
			pending = append(pending, target.(*ir.Const).Elems...)
			continue
		}
		if external := alias.Linkage == ir.AvailableExternally; external != (g.Linkage == ir.AvailableExternally) || !external && g.IsDeclaration() {
			v.fail("an alias must point to a definition of its own kind, which %s is not", g)
		}
		if g.Kind == ir.AliasGlobal {
			v.require(g != alias, "this alias leads back to itself")
			v.require(!g.Linkage.IsInterposable(), "an alias cannot point to an alias that the linker may replace")
			if mayLoop = mayLoop || seen[g]; !seen[g] && !v.endedAliases[g] {
				seen[g], pending = true, append(pending, g.Init)
			}
		}
	}
	if v.endedAliases == nil {
		v.endedAliases = map[*ir.Global]bool{}
	}
	if seen[alias] = true; !mayLoop {
		maps.Copy(v.endedAliases, seen)
	}
}

// constant checks the globals that a constant names. value may be nil.
func (v *verifier) constant(value ir.Value) {
	switch value := value.(type) {
	case *ir.Global:
		if value.Kind == ir.UndefinedGlobal {
			v.fail("%s is not part of the module", value)
		}
		if f := value.Func(); f != nil && strings.HasPrefix(f.Name(), "llvm.") {
			v.fail("the intrinsic %s can only be called", f)
		}
	case *ir.Const:
		if value.Kind == ir.BlockAddressConst {
			v.require(value.Block != value.Block.Func().Entry(), "the address of an entry block cannot be taken")
		}
		if len(value.Elems) > 0 && !v.checked[value] {
			v.checked[value] = true
			for _, elem := range value.Elems {
				v.constant(elem)
			}
		}
	}
}

func (v *verifier) moduleFlags() {
	flags := v.m.Named("llvm.module.flags")
	if flags == nil {
		return
	}
	const require, last = 3, 8
	seen := map[ir.Metadata]bool{}
	for _, flag := range flags.Nodes {
		v.atOrigin(flag.Origin)
		v.require(len(flag.Elems) == 3, "a module flag has three operands")
		behaviour := intIn(flag.Elems[0])
		v.require(behaviour != nil && behaviour.Uint64() >= 1 && behaviour.Uint64() <= last, "a module flag begins with a number from 1 to 8")
		_, named := flag.Elems[1].(ir.MDString)
		v.require(named, "a module flag's second operand is its name")
		if behaviour.Uint64() != require {
			v.require(!seen[flag.Elems[1]], "this module flag is given twice")
			seen[flag.Elems[1]] = true
		}
	}
}

// intIn is the integer that metadata wraps, or nil.
func intIn(md ir.Metadata) *ir.Const {
	if wrapper, ok := md.(*ir.ValueMD); ok {
		return ir.IntOf(wrapper.Value())
	}
	return nil
}
