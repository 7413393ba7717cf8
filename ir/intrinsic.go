package ir

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir/internal/intrinsics"
)

// recogniseIntrinsic makes a function with an intrinsic's name and signature that intrinsic.
func (f *Func) recogniseIntrinsic() {
	if known := intrinsics.Find(f.Name()); known != nil {
		if _, ok := mangledName(known, f.Type()); ok {
			f.intrinsic = known.Name
		}
	}
}

// IntrinsicName is LLVM's name, with suffixes for its overloaded types, for the intrinsic that has
// a name like this and type t. ok is false if the intrinsic is unknown or cannot have that type.
func IntrinsicName(name string, t *Type) (full string, ok bool) {
	if known := intrinsics.Find(name); known != nil {
		return mangledName(known, t)
	}
	return "", false
}

// DeclareIntrinsic finds or adds the declaration of a known intrinsic with type t, and LLVM's attributes.
func (m *Module) DeclareIntrinsic(name string, t *Type, origin Origin) *Func {
	full, ok := IntrinsicName(name, t)
	if !ok {
		panic("ir: no intrinsic " + name + " has the type " + t.text)
	}
	if g := m.Lookup(full); g != nil && g.ValueType == t {
		return g.fn
	}
	f := m.NewFunc(full, t, origin)
	f.ResetIntrinsicAttrs()
	return f
}

// ResetIntrinsicAttrs gives an intrinsic LLVM's attributes in place of any that were written.
func (f *Func) ResetIntrinsicAttrs() {
	known := intrinsics.Find(f.intrinsic)
	attrs := Attrs{Fn: f.module.tableAttrs(known.Attrs), Ret: f.module.tableAttrs(known.Slots[0].Attrs)}
	for _, slot := range known.Slots[1:] {
		attrs.Params = append(attrs.Params, f.module.tableAttrs(slot.Attrs))
	}
	f.SetAttrs(attrs)
}

// tableAttrs reads the few forms of attribute that the table has.
func (m *Module) tableAttrs(text string) *AttrSet {
	var attrs []Attr
	for text != "" {
		end := strings.IndexAny(text+" ", " (")
		attr, argument := Attr{Name: text[:end]}, ""
		switch text = text[end:]; {
		case strings.HasPrefix(text, "("):
			argument, text, _ = strings.Cut(text[1:], ")")
		case attr.Name == "align":
			argument, text, _ = strings.Cut(text[1:], " ")
		}
		switch attr.Name {
		case "align":
			attr.Int, _ = strconv.ParseUint(argument, 10, 64)
		case "memory":
			attr.Int = uint64(tableMemory(argument))
		case "range":
			width, bounds, _ := strings.Cut(argument[1:], " ")
			bits, _ := strconv.Atoi(width)
			attr.Type, attr.Text = m.IntType(bits), bounds
		}
		attrs, text = append(attrs, attr), strings.TrimLeft(text, " ")
	}
	return m.AttrSetOf(attrs...)
}

func tableMemory(text string) (effects Memory) {
	for part := range strings.SplitSeq(text, ", ") {
		for access := range Reads | Writes + 1 {
			if part == access.String() {
				effects = Everywhere(access)
			} else if name, ok := strings.CutSuffix(part, ": "+access.String()); ok {
				location, _ := LocationNamed(name)
				effects = effects.With(location, access)
			}
		}
	}
	return effects
}

func mangledName(known *intrinsics.Intrinsic, t *Type) (string, bool) {
	if known.Variadic != t.Variadic || len(known.Slots) != len(t.Fields)+1 {
		return "", false
	}
	var overloads [10]*Type
	for i, actual := range append([]*Type{t.Elem}, t.Fields...) {
		if !matchesPattern(known.Slots[i].Pattern, actual, &overloads) {
			return "", false
		}
	}
	name := known.Name
	for _, overload := range overloads {
		if overload != nil {
			name += "." + mangle(overload)
		}
	}
	return name, true
}

func matchesPattern(pattern string, t *Type, overloads *[10]*Type) bool {
	if strings.Contains(pattern, "+") {
		members := strings.Split(pattern, "+")
		if t.Kind != StructKind || t.named || len(t.Fields) != len(members) {
			return false
		}
		for i, member := range members {
			if !matchesPattern(member, t.Fields[i], overloads) {
				return false
			}
		}
		return true
	}
	switch {
	case pattern == "_":
		return true
	case pattern[0] == '$':
		overload := &overloads[pattern[1]-'0']
		if *overload == nil {
			*overload = t
		}
		kind := pattern[2:]
		return *overload == t && (kind == "" || kind == "i" && t.Scalar().IsInt() || kind == "f" && t.Scalar().IsFloat() ||
			kind == "v" && t.IsVector() || kind == "p" && t.IsPtr())
	case t.IsVector():
		elem, ok := strings.CutPrefix(pattern, "v"+strconv.FormatUint(t.Len, 10))
		return ok && elem != "" && matchesPattern(elem, t.Elem, overloads)
	case t.IsPtr():
		return pattern == mangle(t)
	}
	return pattern == t.text
}

// mangle spells a type for the name of an intrinsic.
func mangle(t *Type) string {
	members := func(separator string) (text string) {
		for _, field := range t.Fields {
			text += separator + mangle(field)
		}
		return text
	}
	switch t.Kind {
	case PtrKind:
		return "p" + strconv.FormatUint(uint64(t.AddrSpace), 10)
	case ArrayKind:
		return "a" + strconv.FormatUint(t.Len, 10) + mangle(t.Elem)
	case VectorKind:
		if t.Scalable {
			return "nxv" + strconv.FormatUint(t.Len, 10) + mangle(t.Elem)
		}
		return "v" + strconv.FormatUint(t.Len, 10) + mangle(t.Elem)
	case StructKind:
		if t.named {
			return "s_" + t.Name + "s"
		}
		return "sl_" + members("") + "s"
	case FuncKind:
		if t.Variadic {
			return "f_" + mangle(t.Elem) + members("") + "varargf"
		}
		return "f_" + mangle(t.Elem) + members("") + "f"
	case TargetKind:
		text := "t" + t.Name + members("_")
		for _, n := range t.Ints {
			text += "_" + strconv.FormatUint(uint64(n), 10)
		}
		return text + "t"
	case IntKind:
		return t.text
	}
	return map[TypeKind]string{
		VoidKind: "isVoid", MetadataKind: "Metadata", HalfKind: "f16", BFloatKind: "bf16", FloatKind: "f32", DoubleKind: "f64",
		X86FP80Kind: "f80", FP128Kind: "f128", PPCFP128Kind: "ppcf128", X86AMXKind: "x86amx",
	}[t.Kind]
}
