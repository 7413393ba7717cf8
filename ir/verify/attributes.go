package verify

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

type attrsOnType struct {
	set *ir.AttrSet
	t   *ir.Type
}

// Of each of these groups, a set may have one attribute at most.
var (
	exclusiveOnValues = [][]string{
		{"byval", "inalloca", "preallocated", "sret", "nest", "byref"}, {"byval", "inalloca", "preallocated", "inreg", "nest", "byref"},
		{"readnone", "readonly", "writeonly"}, {"zeroext", "signext", "noext"}, {"inalloca", "readonly"}, {"sret", "returned"},
		{"writable", "readnone"}, {"writable", "readonly"},
	}
	exclusiveOnFuncs = [][]string{
		{"noinline", "alwaysinline"}, {"optnone", "optsize"}, {"optnone", "minsize"}, {"optnone", "optdebug"},
		{"optdebug", "optsize"}, {"optdebug", "minsize"}, {"sanitize_realtime", "sanitize_realtime_blocking"},
	}
)

func (v *verifier) exclusive(set *ir.AttrSet, groups [][]string) {
	for _, group := range groups {
		first := ""
		for _, name := range group {
			switch {
			case !set.Has(name):
			case first != "":
				v.fail("the attributes %s and %s rule each other out", first, name)
			default:
				first = name
			}
		}
	}
}

func (v *verifier) valueAttrs(set *ir.AttrSet, t *ir.Type) {
	if set == nil || v.fitting[attrsOnType{set, t}] {
		return
	}
	v.exclusive(set, exclusiveOnValues)
	for _, a := range set.All() {
		info, _ := ir.AttrNamed(a.Name)
		switch {
		case a.Quoted:
		case !info.Fits(t), a.Name == "range" && a.Type != t.Scalar():
			v.fail("the attribute %s does not suit the type %s", a, t)
		case a.Name == "immarg":
			v.require(len(v.m.RemoveAttrs(set, "range").All()) == 1, "immarg rules out other attributes")
		case info.Argument == ir.TypeArgument && a.Name != "elementtype" && !a.Type.IsSized():
			v.fail("the type in %s has no size", a)
		case a.Name == "byval" || a.Name == "byref" || a.Name == "inalloca":
			v.require(v.m.DataLayout.Size(a.Type) < 1<<32, "an argument in memory must be smaller than 4 GiB")
		}
	}
	v.fitting[attrsOnType{set, t}] = true
}

// signatureAttrs checks those of a function or a call. params include a call's variadic arguments.
func (v *verifier) signatureAttrs(attrs ir.Attrs, result *ir.Type, params []*ir.Type) {
	v.valueAttrs(attrs.Ret, result)
	seen := make([]string, 0, 6)
	for i, t := range params {
		set := attrs.Param(i)
		v.valueAttrs(set, t)
		for _, a := range set.All() {
			switch a.Name {
			case "nest", "returned", "sret", "swiftself", "swiftasync", "swifterror":
				if slices.Contains(seen, a.Name) {
					v.fail("only one parameter can be %s", a.Name)
				}
				seen = append(seen, a.Name)
				v.require(a.Name != "sret" || i < 2, "only the first or the second parameter can be sret")
				v.require(a.Name != "returned" || ir.ValidCast(ir.BitCast, t, result) || t == result, "a returned parameter must have the result's type")
			case "inalloca":
				v.require(i == len(params)-1, "only the last parameter can be inalloca")
			}
		}
	}
	if attrs.Fn == nil {
		return
	}
	if size, ok := attrs.Fn.Get("allocsize"); ok {
		for number := range strings.SplitSeq(size.Text, ",") {
			i, _ := strconv.Atoi(number)
			v.require(i < len(params) && params[i].IsInt(), "allocsize must name integer parameters")
		}
	}
	if !v.fitting[attrsOnType{attrs.Fn, nil}] {
		v.funcAttrs(attrs.Fn)
		v.fitting[attrsOnType{attrs.Fn, nil}] = true
	}
}

func (v *verifier) funcAttrs(set *ir.AttrSet) {
	v.exclusive(set, exclusiveOnFuncs)
	v.require(!set.Has("optnone") || set.Has("noinline"), "optnone needs noinline")
	if kind, ok := set.Get("allockind"); ok {
		actions := strings.Count(kind.Text, "alloc") + strings.Count(kind.Text, "free")
		v.require(actions == 1, "allockind needs exactly one of alloc, realloc and free")
	}
	if scale, ok := set.Get("vscale_range"); ok {
		from, to, _ := strings.Cut(scale.Text, ",")
		low, _ := strconv.Atoi(from)
		high, _ := strconv.Atoi(to)
		v.require(low > 0 && low&(low-1) == 0 && high&(high-1) == 0 && (high == 0 || low <= high), "vscale_range needs powers of two, in order")
	}
	if pointer, ok := set.GetQuoted("frame-pointer"); ok {
		v.require(strings.Contains(" all non-leaf non-leaf-no-reserve none reserved ", " "+pointer.Text+" "), `this is not a value of "frame-pointer"`)
	}
}
