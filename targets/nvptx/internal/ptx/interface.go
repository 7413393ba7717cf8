package ptx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Interface is how a module looks from outside: its kernels, its symbols and the layout of parameters.
// It describes the module as it was when the Interface was made.
type Interface struct {
	layout      *ir.DataLayout
	annotations map[*ir.Global][]annotation
	escaped     map[*ir.Global]bool
	symbols     map[*ir.Global]string
	taken       map[string]bool
}

// annotation is one key and value of !nvvm.annotations, the old form of the "nvvm." attributes.
type annotation struct {
	key   string
	value ir.Metadata
}

// NewInterface reads the whole module, so a pass makes one and keeps it.
func NewInterface(m *ir.Module) *Interface {
	x := &Interface{layout: m.DataLayout, annotations: map[*ir.Global][]annotation{}, escaped: escapedGlobals(m)}
	x.symbols, x.taken = symbolsOf(m)
	named := m.Named("nvvm.annotations")
	if named == nil {
		return x
	}
	for _, node := range named.Nodes {
		for i := 1; i+1 < len(node.Elems); i += 2 {
			g, isGlobal := valueIn(node.Elems[0]).(*ir.Global)
			if key, ok := node.Elems[i].(ir.MDString); ok && isGlobal {
				x.annotations[g] = append(x.annotations[g], annotation{string(key), node.Elems[i+1]})
			}
		}
	}
	return x
}

func valueIn(md ir.Metadata) ir.Value {
	if wrapped, ok := md.(*ir.ValueMD); ok {
		return wrapped.Value()
	}
	return nil
}

// numbersIn lists a number, or those of a tuple.
func numbersIn(md ir.Metadata) (numbers []uint64) {
	elems := []ir.Metadata{md}
	if tuple, ok := md.(*ir.MDNode); ok && tuple != nil {
		elems = tuple.Elems
	}
	for _, elem := range elems {
		if c := ir.IntOf(valueIn(elem)); c != nil {
			numbers = append(numbers, c.Uint64())
		}
	}
	return numbers
}

// Annotated lists the numbers that !nvvm.annotations gives g under a key.
func (x *Interface) Annotated(g *ir.Global, key string) (numbers []uint64) {
	for _, a := range x.annotations[g] {
		if a.key == key {
			numbers = append(numbers, numbersIn(a.value)...)
		}
	}
	return numbers
}

// IsKernel reports whether the host launches f.
func (x *Interface) IsKernel(f *ir.Func) bool {
	return f.CallConv == "ptx_kernel" || slices.Contains(x.Annotated(f.Global(), "kernel"), 1)
}

// IsGridConstant reports whether a parameter is marked as shared by all threads and never written.
func (x *Interface) IsGridConstant(p *ir.Param) bool {
	_, marked := p.Attrs().GetQuoted("nvvm.grid_constant")
	return marked || slices.Contains(x.Annotated(p.Func().Global(), "grid_constant"), uint64(p.Index()+1))
}

// Slot is the place of one parameter or result in the .param space.
type Slot struct {
	Size, Align uint64
	// Scalar says that it is declared as one number, and not as an array of bytes.
	Scalar bool
}

// Declaration declares the slot under a name, with no semicolon.
func (s Slot) Declaration(name string) string {
	if s.Scalar {
		return ".param .b" + strconv.FormatUint(8*s.Size, 10) + " " + name
	}
	return ".param .align " + strconv.FormatUint(s.Align, 10) + " .b8 " + name + "[" + strconv.FormatUint(max(s.Size, 1), 10) + "]"
}

// Signature has the slots of a function or a call.
type Signature struct {
	// Result is nil for void.
	Result *Slot
	Params []Slot
}

// Fits reports whether PTX can declare each slot.
func (s Signature) Fits() bool {
	isVast := func(slot Slot) bool { return slot.Size >= 1<<31 || slot.Align >= 1<<31 }
	return (s.Result == nil || !isVast(*s.Result)) && !slices.ContainsFunc(s.Params, isVast)
}

// SignatureOf lays out a function's parameters and result.
func (x *Interface) SignatureOf(f *ir.Func) Signature {
	// Nothing outside the module depends on such a function's layout, so its slots suit vector loads.
	roomy := f.Global().Linkage.IsLocal() && !x.escaped[f.Global()]
	return x.signature(f.Type().Elem, f.Type().Fields, f.Attrs(), x.Annotated(f.Global(), "align"), x.IsKernel(f), roomy)
}

// SignatureOfCall lays out a call through a pointer, by the call's own types and attributes.
func (x *Interface) SignatureOfCall(call *ir.Instr) Signature {
	var types []*ir.Type
	for _, arg := range call.Args() {
		types = append(types, arg.Type())
	}
	return x.signature(call.Type(), types, call.Attrs(), numbersIn(call.Attachments().Get("callalign")), false, false)
}

// signature takes stated alignments packed as position<<16 | bytes, where the result has position 0.
func (x *Interface) signature(result *ir.Type, params []*ir.Type, attrs ir.Attrs, stated []uint64, kernel, roomy bool) (s Signature) {
	slotAt := func(position int, t *ir.Type, attrs *ir.AttrSet) Slot {
		slot := x.naturalSlot(t, attrs, kernel)
		if slot.Scalar {
			return slot
		}
		if roomy {
			slot.Align = max(slot.Align, 16)
		}
		if attrs.Has("byval") && !kernel {
			return slot
		}
		for _, packed := range stated {
			if int(packed>>16) == position && packed&0xffff != 0 {
				slot.Align = packed & 0xffff
			}
		}
		if stack, ok := attrs.Get("alignstack"); ok {
			slot.Align = stack.Int
		}
		return slot
	}
	if !result.IsVoid() {
		slot := slotAt(0, result, attrs.Ret)
		s.Result = &slot
	}
	for i, t := range params {
		s.Params = append(s.Params, slotAt(i+1, t, attrs.Param(i)))
	}
	return s
}

// largestAlign is the most that PTX allows a parameter.
const largestAlign = 128

func (x *Interface) naturalSlot(t *ir.Type, attrs *ir.AttrSet, kernel bool) Slot {
	if byval, ok := attrs.Get("byval"); ok {
		asked, _ := attrs.Get("align")
		return Slot{Size: x.layout.Size(byval.Type), Align: max(min(x.layout.Align(byval.Type), largestAlign), asked.Int)}
	}
	if !t.IsSized() {
		return Slot{Align: 1}
	}
	size := x.layout.Size(t)
	if size > 8 || !t.IsInt() && !t.IsPtr() && t.Kind != ir.FloatKind && t.Kind != ir.DoubleKind {
		return Slot{Size: size, Align: min(x.layout.Align(t), largestAlign)}
	}
	if !kernel {
		size = max(size, 4)
	}
	return Slot{Size: size, Align: size, Scalar: true}
}

// IsDirective reports whether a global, such as @llvm.used, speaks to the compiler and is not emitted.
func IsDirective(g *ir.Global) bool {
	return g.Section == "llvm.metadata" || strings.HasPrefix(g.Name(), "llvm.") || strings.HasPrefix(g.Name(), "nvvm.")
}

// escapedGlobals finds those whose address is used for more than a call of the right type.
func escapedGlobals(m *ir.Module) map[*ir.Global]bool {
	escaped := map[*ir.Global]bool{}
	walk := NewWalk(func(g *ir.Global) { escaped[g] = true })
	for _, g := range m.Globals() {
		if g.Init != nil && !IsDirective(g) {
			walk.Value(g.Init)
		}
	}
	for _, f := range m.Funcs() {
		for in := range f.Instrs() {
			count := in.NumOperands()
			if in.Op.IsCall() && in.CalledFunc() != nil {
				count--
			}
			for i := range count {
				walk.Value(in.Operand(i))
			}
		}
	}
	return escaped
}

// Walk finds the globals that values name, and looks into each constant once.
type Walk struct {
	found func(*ir.Global)
	seen  map[*ir.Const]bool
}

// NewWalk calls found for each mention of a global.
func NewWalk(found func(*ir.Global)) *Walk { return &Walk{found, map[*ir.Const]bool{}} }

// Value walks v, if it is a constant or a global.
func (w *Walk) Value(v ir.Value) {
	switch v := v.(type) {
	case *ir.Global:
		w.found(v)
	case *ir.Const:
		if len(v.Elems) > 0 && !w.seen[v] {
			w.seen[v] = true
			for _, elem := range v.Elems {
				w.Value(elem)
			}
		}
	}
}

// IsSystemCall reports whether a global is one of the functions that the driver provides. They have no address.
func IsSystemCall(g *ir.Global) bool {
	switch g.Name() {
	case "malloc", "free", "vprintf", "__assertfail":
		return g.Func() != nil && g.IsDeclaration()
	}
	return false
}
