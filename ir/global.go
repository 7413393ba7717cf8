package ir

import (
	"slices"
	"strconv"
)

// GlobalKind tells the kinds of Global apart.
type GlobalKind uint8

// The kinds of global, in the order in which a module prints them.
const (
	// UndefinedGlobal is a name that is referred to, and not yet or no longer part of the module.
	UndefinedGlobal GlobalKind = iota
	VarGlobal
	AliasGlobal
	IFuncGlobal
	FuncGlobal
)

// Linkage is written as in the IR, except that external is empty.
type Linkage string

// The linkages.
const (
	External            Linkage = ""
	Private             Linkage = "private"
	Internal            Linkage = "internal"
	AvailableExternally Linkage = "available_externally"
	LinkOnce            Linkage = "linkonce"
	LinkOnceODR         Linkage = "linkonce_odr"
	WeakAny             Linkage = "weak"
	WeakODR             Linkage = "weak_odr"
	Common              Linkage = "common"
	Appending           Linkage = "appending"
	ExternWeak          Linkage = "extern_weak"
)

// IsLocal reports whether other modules cannot name the global.
func (l Linkage) IsLocal() bool { return l == Private || l == Internal }

// IsInterposable reports whether the linker may pick a definition that behaves differently.
func (l Linkage) IsInterposable() bool {
	return l == LinkOnce || l == WeakAny || l == Common || l == ExternWeak
}

// Comdat is a group of globals that the linker keeps or drops together.
type Comdat struct {
	Name string
	// Selection is "any", "exactmatch", "largest", "nodeduplicate" or "samesize".
	Selection string
}

// Global is a variable, function, alias or ifunc. As a value it is the address.
type Global struct {
	Kind      GlobalKind
	ValueType *Type
	Linkage   Linkage
	// Visibility, DLLStorage, ThreadLocal and UnnamedAddr are as they are written, or empty.
	Visibility, DLLStorage, ThreadLocal, UnnamedAddr string
	DSOLocal, Constant, ExternallyInitialized        bool
	// Init is a variable's initializer, an alias's target or an ifunc's resolver.
	Init                          Value
	Section, Partition, CodeModel string
	// Sanitizers are keywords such as no_sanitize_address.
	Sanitizers []string
	Comdat     *Comdat
	// Align is in bytes; 0 leaves it to the target.
	Align uint64
	// VarAttrs are those of a variable.
	VarAttrs    *AttrSet
	Attachments Attachments
	Origin      Origin

	module *Module
	typ    *Type
	fn     *Func
	name   string
	text   string
	serial int
}

// NewGlobal makes a global that is not yet defined. If the name is taken, a number is added to it.
// One with no name must be given a number by NumberGlobals.
func (m *Module) NewGlobal(name string, pointer *Type) *Global {
	m.numSerials++
	g := &Global{module: m, typ: pointer, serial: m.numSerials}
	g.SetName(name)
	return g
}

// Define adds g to the end of the module as a variable, alias or ifunc.
func (g *Global) Define(kind GlobalKind, valueType *Type) {
	g.Kind, g.ValueType = kind, valueType
	if kind == FuncGlobal {
		g.module.funcs = append(g.module.funcs, g.fn)
	} else {
		g.module.data = append(g.module.data, g)
	}
}

func (g *Global) tracked() *local { return nil }

// Type is a pointer type.
func (g *Global) Type() *Type { return g.typ }

// Module is the module that it is in.
func (g *Global) Module() *Module { return g.module }

// Func is nil unless g is a function.
func (g *Global) Func() *Func { return g.fn }

// Name has no sigil, and is empty for a numbered global.
func (g *Global) Name() string { return g.name }

// String is the name as the IR spells it, with its @.
func (g *Global) String() string { return g.text }

// SetName renames g. If the name is taken, a number is added to it.
// The functions that name g are not touched, so it is for globals that have not been listed yet.
func (g *Global) SetName(name string) {
	symbols := g.module.symbols
	delete(symbols, g.name)
	g.name = name
	if name == "" {
		return
	}
	for symbols[g.name] != nil {
		g.module.lastSuffix++
		g.name = name + "." + strconv.Itoa(g.module.lastSuffix)
	}
	symbols[g.name], g.text = g, Spell('@', g.name)
}

// IsDeclaration reports whether the definition is in another module.
func (g *Global) IsDeclaration() bool {
	if g.fn != nil {
		return !g.fn.HasBody()
	}
	return g.Init == nil
}

// EraseGlobals removes globals that nothing else refers to.
func (m *Module) EraseGlobals(globals ...*Global) {
	for _, g := range globals {
		g.Kind = UndefinedGlobal
		delete(m.symbols, g.name)
	}
	m.data = slices.DeleteFunc(slices.Clone(m.data), func(g *Global) bool { return g.Kind == UndefinedGlobal })
	m.funcs = slices.DeleteFunc(slices.Clone(m.funcs), func(f *Func) bool { return f.global.Kind == UndefinedGlobal })
}
