// Package grammar is Khronos's machine-readable grammar of SPIR-V: opcodes, operands, enumerants,
// what enables each, and the common extended instruction sets. `make spirv-grammar` generates it.
//
// After its notice, table.txt has a line "= NAME CATEGORY BASES..." for each kind of operand and each
// set of instructions. Each is followed by its entries in order of value, with empty last fields left off:
//
//	value|name,aliases|operands|class|version|capabilities|extensions
package grammar

import (
	_ "embed"
	"sort"
	"strconv"
	"strings"
	"sync"
)

//go:embed table.txt
var tableText string

// Op is an opcode of the core grammar.
type Op uint16

// Entry describes the opcode. It is nil if the grammar has no such opcode.
func (op Op) Entry() *Entry {
	if core := table().core; int(op) < len(core) {
		return core[op]
	}
	return nil
}

// String is the opcode's name, such as OpIAdd.
func (op Op) String() string {
	if e := op.Entry(); e != nil {
		return e.Name
	}
	return "OpUnknown" + strconv.Itoa(int(op))
}

// Category says how the words of an operand are read.
type Category string

// The categories of kinds.
const (
	ID        Category = "Id"
	Literal   Category = "Literal"
	ValueEnum Category = "ValueEnum"
	BitEnum   Category = "BitEnum"
	// Composite is a pair of other kinds.
	Composite Category = "Composite"
	// Instructions is the core grammar or an extended instruction set.
	Instructions Category = "Instructions"
)

// Kind is a kind of operand, or a set of instructions.
type Kind struct {
	Name     string
	Category Category
	// Bases are the halves of a Composite.
	Bases []*Kind
	// Entries are in order of value.
	Entries []Entry

	byName map[string]*Entry
}

// Entry is an instruction, an extended instruction or an enumerant.
type Entry struct {
	Name  string
	Value uint32
	// Operands are those of an instruction, or those that follow an enumerant.
	Operands []Operand
	// Class is the heading under which the specification lists an instruction, such as "Type-Declaration".
	Class string
	// Version is the first version that has this with no extension, as a header's word; or NoVersion.
	Version uint32
	// Any one of the Capabilities enables this. Those of a capability are the ones that it implies.
	Capabilities []string
	// Any one of the Extensions enables this before Version.
	Extensions []string
}

// NoVersion is the Version of what only extensions have.
const NoVersion = ^uint32(0)

// Version is the word that stands for a version in a module's header.
func Version(major, minor uint8) uint32 { return uint32(major)<<16 | uint32(minor)<<8 }

// Operand is a place in an instruction.
type Operand struct {
	Kind *Kind
	// An Optional operand may be absent. A Repeated one, which is also Optional, takes all the words that are left.
	Optional, Repeated bool
}

// HasType reports whether an instruction's first operand is the type of its result.
func (e *Entry) HasType() bool {
	return len(e.Operands) > 0 && e.Operands[0].Kind.Name == "IdResultType"
}

// HasResult reports whether an instruction defines an id.
func (e *Entry) HasResult() bool {
	return e.HasType() || len(e.Operands) > 0 && e.Operands[0].Kind.Name == "IdResult"
}

// Find returns a kind of operand ("StorageClass"), the core instructions ("Op"), an extended instruction
// set ("OpenCL.std") or the registered tools ("Generator"); or nil.
func Find(kind string) *Kind { return table().kinds[kind] }

// ByName returns the entry that has this name or alias, or nil. The kind may be nil.
func (k *Kind) ByName(name string) *Entry {
	if k == nil {
		return nil
	}
	return k.byName[name]
}

// ByValue returns the entry that has this value, or nil. The kind may be nil.
func (k *Kind) ByValue(value uint32) *Entry {
	if k == nil {
		return nil
	}
	i := sort.Search(len(k.Entries), func(i int) bool { return k.Entries[i].Value >= value })
	if i == len(k.Entries) || k.Entries[i].Value != value {
		return nil
	}
	return &k.Entries[i]
}

// Value is the number of an entry that the caller knows to exist, as in Value("Decoration", "BuiltIn").
func Value(kind, name string) uint32 {
	e := Find(kind).ByName(name)
	if e == nil {
		panic("grammar: " + kind + " has no " + name)
	}
	return e.Value
}

type kindTable struct {
	kinds map[string]*Kind
	// core is indexed by opcode.
	core []*Entry
}

var table = sync.OnceValue(func() kindTable {
	kinds := map[string]*Kind{}
	// An operand may name a kind whose own lines come later.
	kindNamed := func(name string) *Kind {
		if kinds[name] == nil {
			kinds[name] = &Kind{Name: name}
		}
		return kinds[name]
	}
	for _, part := range strings.Split(strings.TrimSpace(tableText), "\n= ")[1:] {
		rows := strings.Split(part, "\n")
		heading := strings.Fields(rows[0])
		kind := kindNamed(heading[0])
		kind.Category, kind.Entries, kind.byName = Category(heading[1]), make([]Entry, len(rows)-1), map[string]*Entry{}
		for _, base := range heading[2:] {
			kind.Bases = append(kind.Bases, kindNamed(base))
		}
		for i, row := range rows[1:] {
			for _, name := range kind.Entries[i].parse(row, kindNamed) {
				kind.byName[name] = &kind.Entries[i]
			}
		}
	}
	ops := kinds["Op"].Entries
	core := make([]*Entry, ops[len(ops)-1].Value+1)
	for i := range ops {
		core[ops[i].Value] = &ops[i]
	}
	return kindTable{kinds, core}
})

func (e *Entry) parse(row string, kindNamed func(string) *Kind) (names []string) {
	next := func() (field string) {
		field, row, _ = strings.Cut(row, "|")
		return field
	}
	nextList := func() []string { return strings.FieldsFunc(next(), func(r rune) bool { return r == ',' }) }
	value, _ := strconv.ParseUint(next(), 10, 32)
	names = nextList()
	e.Name, e.Value = names[0], uint32(value)
	for _, operand := range nextList() {
		name := strings.TrimRight(operand, "?*")
		e.Operands = append(e.Operands, Operand{Kind: kindNamed(name), Optional: name != operand, Repeated: operand == name+"*"})
	}
	e.Class = next()
	switch version := next(); version {
	case "":
		e.Version = Version(1, 0)
	case "None":
		e.Version = NoVersion
	default:
		e.Version = Version(version[0]-'0', version[2]-'0')
	}
	e.Capabilities = nextList()
	e.Extensions = nextList()
	return names
}
