package ir

import (
	"iter"
	"slices"
	"strconv"
)

// Func is a function, with or without a body. As a value it is its Global.
type Func struct {
	// After changing one of these or a field of the Global, call Touch.
	CallConv                      CallConv
	GC                            string
	Prefix, Prologue, Personality Value

	module    *Module
	global    *Global
	intrinsic string
	attrs     Attrs
	params    []*Param

	first, last *Block
	numIDs      int32
	numBlocks   int32
	names       map[string]struct{}
	lastSuffix  int
	version     int
	dominators  *DomTree
}

// NewFunc declares a function at the end of the module. If the name is taken, a number is added to it.
func (m *Module) NewFunc(name string, t *Type, origin Origin) *Func {
	g := m.NewGlobal(name, m.PtrType(m.DataLayout.ProgramAddrSpace))
	g.Origin = origin
	return g.DefineFunc(t)
}

// DefineFunc makes g a function with no body yet, at the end of the module.
func (g *Global) DefineFunc(t *Type) *Func {
	f := &Func{module: g.module, global: g, params: make([]*Param, len(t.Fields))}
	for i, paramType := range t.Fields {
		p := &Param{index: i}
		p.entity, p.typ = f.newEntity(g.Origin), paramType
		f.params[i] = p
	}
	g.fn = f
	g.Define(FuncGlobal, t)
	f.recogniseIntrinsic()
	return f
}

// TopLevel owns the ids of machine code that belongs to no function. It is in no list of the module,
// and its String is "globals".
func (m *Module) TopLevel() *Func {
	if m.topLevel == nil {
		m.topLevel = &Func{module: m, global: &Global{module: m, text: "globals"}}
	}
	return m.topLevel
}

// NewID reserves an id for an entity of the function's machine code.
func (f *Func) NewID() int { return int(f.newEntity(0).id) }

// Module is the module that it is in.
func (f *Func) Module() *Module { return f.module }

// Global is the function as a value, with its linkage and the like.
func (f *Func) Global() *Global { return f.global }

// Name has no sigil.
func (f *Func) Name() string { return f.global.name }

// String is the name as the IR spells it, with its @.
func (f *Func) String() string { return f.global.String() }

// Type is the function type.
func (f *Func) Type() *Type { return f.global.ValueType }

// Intrinsic is LLVM's name for it without type suffixes, or empty if it is an ordinary function.
func (f *Func) Intrinsic() string { return f.intrinsic }

// Params must not be changed.
func (f *Func) Params() []*Param { return f.params }

// ReplaceEllipsis gives a variadic function one more parameter in place of its "...". Calls are left as they are.
func (f *Func) ReplaceEllipsis(t *Type, name string) *Param {
	p := &Param{index: len(f.params)}
	p.entity, p.typ = f.newEntity(f.global.Origin), t
	p.SetName(name)
	f.params = append(slices.Clip(f.params), p)
	f.global.ValueType = f.module.FuncType(f.Type().Elem, append(slices.Clip(f.Type().Fields), t), false)
	f.Touch()
	return p
}

// Attrs are those of the function, its result and its parameters.
func (f *Func) Attrs() Attrs { return f.attrs }

// SetAttrs replaces all attributes.
func (f *Func) SetAttrs(attrs Attrs) {
	if !f.attrs.equal(attrs) {
		f.attrs = attrs
		f.Touch()
	}
}

// HasAttr reports whether it has a function attribute.
func (f *Func) HasAttr(name string) bool { return f.attrs.Fn.Has(name) }

// Subprogram is its !dbg, or nil.
func (f *Func) Subprogram() *MDNode { return f.global.Attachments.Get("dbg") }

// HasBody is false for a declaration.
func (f *Func) HasBody() bool { return f.first != nil }

// Entry is the first block, or nil.
func (f *Func) Entry() *Block { return f.first }

// Blocks yields the blocks in the order of the text. The loop may erase or move the one it is given, but not the next.
func (f *Func) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for b := f.first; b != nil; {
			next := b.next
			if !yield(b) {
				return
			}
			b = next
		}
	}
}

// Instrs yields every instruction in the order of the text, as Block.Instrs does.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		// Where it is not inlined, as in much of the engine, a loop over an iterator allocates. These do not.
		for b := f.first; b != nil; {
			nextBlock := b.next
			for in := b.first; in != nil; {
				next := in.next
				if !yield(in) {
					return
				}
				in = next
			}
			b = nextBlock
		}
	}
}

// IDLimit is above every id so far. It is the length of a side table indexed by ID.
func (f *Func) IDLimit() int { return int(f.numIDs) + 1 }

// BlockLimit is the length of a side table indexed by Block.Index.
func (f *Func) BlockLimit() int { return int(f.numBlocks) }

// Version rises with every edit of the function.
func (f *Func) Version() int { return f.version }

// Touch records an edit. Methods that edit call it themselves.
func (f *Func) Touch() { f.version++ }

func (f *Func) touchGraph() {
	f.version++
	f.dominators = nil
}

func (f *Func) newEntity(origin Origin) entity {
	f.numIDs++
	return entity{fn: f, id: f.numIDs, origin: origin}
}

// claimName makes a name unique as LLVM does, with one counter for the whole function.
func (f *Func) claimName(name string) string {
	if name == "" {
		return ""
	}
	if f.names == nil {
		f.names = map[string]struct{}{}
	}
	for unique := name; ; unique = name + strconv.Itoa(f.lastSuffix) {
		before := len(f.names)
		if f.names[unique] = struct{}{}; len(f.names) > before {
			return unique
		}
		f.lastSuffix++
	}
}

// ReversePostorder lists the blocks that the entry reaches, each before its successors, back edges aside.
func (f *Func) ReversePostorder() []*Block {
	type visit struct {
		block *Block
		next  int
	}
	seen := make([]bool, f.numBlocks)
	order := make([]*Block, f.numBlocks)
	start := len(order)
	seen[f.first.index] = true
	for stack := []visit{{f.first, 0}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		succs := top.block.Succs()
		if top.next == len(succs) {
			start--
			order[start], stack = top.block, stack[:len(stack)-1]
			continue
		}
		succ := succs[top.next]
		top.next++
		if !seen[succ.index] {
			seen[succ.index] = true
			stack = append(stack, visit{succ, 0})
		}
	}
	return order[start:]
}
