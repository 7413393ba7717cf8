package ir

import (
	"slices"
	"strconv"
)

// Module is a unit of compilation. It is not safe for concurrent use.
type Module struct {
	SourceFilename string
	Triple         string
	DataLayout     *DataLayout
	// Asm is the module-level assembly, line by line.
	Asm           []string
	NamedMetadata []*NamedMetadata
	// Journal, if it is set, is told how entities come of each other.
	Journal *Journal

	data       []*Global // variables, aliases and ifuncs
	funcs      []*Func
	topLevel   *Func
	symbols    map[string]*Global
	lastSuffix int
	numSerials int
	numNodes   int
	room       room

	types    typeTable
	consts   constTable
	attrSets map[string]*AttrSet
	origins  originTable
	source   *sourceMap
	// groupNumbers are the numbers that the input gave its attribute groups.
	groupNumbers map[*AttrSet]int
	// nodeNumberLimit is above the numbers that the input gave its metadata.
	nodeNumberLimit int
}

// NewModule is empty, and has the default data layout.
func NewModule() *Module {
	return &Module{
		DataLayout:   newDataLayout(""),
		symbols:      map[string]*Global{},
		types:        newTypeTable(),
		consts:       constTable{scalars: map[scalarKey]*Const{}, compounds: map[compoundKey]*Const{}},
		attrSets:     map[string]*AttrSet{},
		origins:      originTable{byKey: map[string]Origin{}},
		groupNumbers: map[*AttrSet]int{},
	}
}

// Funcs are the functions, declared or defined, in order. The list must not be changed.
// Adding, moving and erasing functions leave a list that was handed out as it is.
func (m *Module) Funcs() []*Func { return m.funcs }

// Globals is a new list of the variables, aliases, ifuncs and functions, in that order.
func (m *Module) Globals() []*Global {
	globals := slices.Clone(m.data)
	slices.SortStableFunc(globals, func(a, b *Global) int { return int(a.Kind) - int(b.Kind) })
	for _, f := range m.funcs {
		globals = append(globals, f.global)
	}
	return globals
}

// Lookup finds a global by its name with no sigil, or returns nil.
func (m *Module) Lookup(name string) *Global { return m.symbols[name] }

// MoveFuncsAfter places the functions that were made last straight after another.
func (m *Module) MoveFuncsAfter(count int, prev *Func) {
	at, first := slices.Index(m.funcs, prev)+1, len(m.funcs)-count
	m.funcs = slices.Concat(m.funcs[:at], m.funcs[first:], m.funcs[at:first])
}

// NumberGlobals gives the globals that have no name their numbers, in the order of the text.
func (m *Module) NumberGlobals() {
	n := 0
	for _, g := range m.Globals() {
		if g.name == "" {
			g.text = "@" + strconv.Itoa(n)
			n++
		}
	}
}

// Named finds named metadata such as "llvm.module.flags", or returns nil.
func (m *Module) Named(name string) *NamedMetadata {
	for _, named := range m.NamedMetadata {
		if named.Name == name {
			return named
		}
	}
	return nil
}

// Flag is the value of a module flag, or nil.
func (m *Module) Flag(name string) Metadata {
	if flags := m.Named("llvm.module.flags"); flags != nil {
		for _, flag := range flags.Nodes {
			if len(flag.Elems) == 3 && flag.Elems[1] == MDString(name) {
				return flag.Elems[2]
			}
		}
	}
	return nil
}
