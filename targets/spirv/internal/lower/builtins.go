package lower

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// BuiltinsPass begins the codes of the remarks that Builtins makes.
const BuiltinsPass = "spirv-lower-builtins"

// Builtins rewrites the calls of OpenCL's and of the __spirv_ built-in functions, which are known by their
// mangled names. A call whose types are not the built-in's is of a function of the user's, and stays.
func Builtins(run *passes.Run) {
	rewrite(run, func(r *rewriter) {
		if r.in.Op != ir.Call || r.in.CalledFunc() == nil || r.in.CalledFunc().HasBody() {
			return
		}
		b, ok := demangle(r.in.CalledFunc().Name())
		if !ok {
			return
		}
		b.rewriter = r
		last := r.in.Prev()
		if v := b.lower(); v != nil {
			r.remark(BuiltinsPass, b.name)
			r.replace(v)
			return
		}
		for r.in.Prev() != last {
			r.in.Prev().Erase()
		}
		if b.isUntranslated() {
			run.Unsupported(r.in, "built-in '%.80s', or these arguments for it", b.name)
		}
		run.Remark(passes.Missed, BuiltinsPass+".import", passes.Named("call", r.in, b.name), passes.Line("line", r.in))
	}, func() {})
}

// builtin is a call that may be of a built-in. Its methods give nil for what they do not know.
type builtin struct {
	*rewriter
	name string
	// params is the mangling of the parameters' types.
	params string
}

func demangle(symbol string) (b builtin, ok bool) {
	mangled, isMangled := strings.CutPrefix(symbol, "_Z")
	if !isMangled {
		known := symbol == "printf" || symbol == samplerInitializer
		for _, prefix := range [...]string{"__spirv_", "__enqueue_kernel"} {
			known = known || strings.HasPrefix(symbol, prefix)
		}
		return builtin{name: symbol}, known || strings.HasPrefix(symbol, "__") && strings.Contains(symbol, "_pipe")
	}
	rest := strings.TrimLeft(mangled, digits)
	length, err := strconv.Atoi(mangled[:len(mangled)-len(rest)])
	if err != nil || length > len(rest) {
		return b, false
	}
	return builtin{name: rest[:length], params: rest[length:]}, true
}

const digits = "0123456789"

// isUnsigned looks at the mangling of the first parameter, since IR's integers have no sign.
func (b builtin) isUnsigned() bool {
	params := b.params
	if vector, ok := strings.CutPrefix(params, "Dv"); ok {
		params = strings.TrimLeft(vector, digits+"_")
	}
	return params != "" && strings.Contains("hjmty", params[:1])
}

// sign is "S" or "U", for the first parameter.
func (b builtin) sign() string {
	if b.isUnsigned() {
		return "U"
	}
	return "S"
}

func (b builtin) has(signature opcall.Signature) bool {
	_, ok := signature.Bind(b.in)
	return ok
}

// try is like op, but gives nil if there is no such instruction or it cannot have these types.
func (b builtin) try(name string, result *ir.Type, args ...ir.Value) ir.Value {
	call, ok := opcall.Named(name)
	if ok {
		trial := b.in.Func().NewInstr(ir.Call, result, b.Origin, append(args[:len(args):len(args)], b.in.Callee())...)
		_, ok = call.Signature.Bind(trial)
		trial.Erase()
	}
	if !ok {
		return nil
	}
	return b.op(name, result, args...)
}

// isUntranslated reports whether the name is one that LLVM would make instructions of, so that an import of it would not link.
func (b builtin) isUntranslated() bool {
	if rest, ok := strings.CutPrefix(b.name, "__spirv_"); ok {
		op, _, _ := strings.Cut(rest, "_")
		return op == "ocl" || strings.HasPrefix(op, "BuiltIn") || grammar.Find("Op").ByName("Op"+op) != nil
	}
	const beginnings = `read_image write_image get_image_num_ sub_group_ballot sub_group_non_uniform sub_group_clustered
		sub_group_shuffle sub_group_elect sub_group_inverse sub_group_rotate sub_group_broadcast_first intel_sub_group
		ndrange_ __enqueue_kernel get_default_queue retain_event release_event create_user_event is_valid_event
		set_user_event_status capture_event_profiling_info`
	for beginning := range strings.FieldsSeq(beginnings) {
		if strings.HasPrefix(b.name, beginning) {
			return true
		}
	}
	return strings.HasPrefix(b.name, "__") && strings.Contains(b.name, "_pipe")
}

func (b builtin) lower() ir.Value {
	if name, ok := strings.CutPrefix(b.name, "__spirv_"); ok {
		return b.spirv(name)
	}
	families := [...]func(builtin) ir.Value{
		builtin.workItem, builtin.barrier, builtin.atomic, builtin.group, builtin.relation,
		builtin.conversion, builtin.image, builtin.math,
	}
	for _, family := range families {
		if v := family(b); v != nil {
			return v
		}
	}
	return nil
}

// spirv lowers the functions that are named after instructions. A suffix such as _Rint2_sat gives the result's type and decorations.
func (b builtin) spirv(name string) ir.Value {
	t := b.in.Type()
	if variable, ok := strings.CutPrefix(name, "BuiltIn"); ok {
		return b.readVariable(variable)
	}
	if extended, ok := strings.CutPrefix(name, "ocl_"); ok {
		extended, _, _ = strings.Cut(extended, "_R")
		return b.try(opcall.Extended+extended, t, b.args...)
	}
	op, suffixes, _ := strings.Cut(name, "_")
	switch op {
	case "GenericCastToPtr":
		if b.has("-:GG") && b.args[0].Type().AddrSpace == types.Generic && t.AddrSpace != types.Generic {
			return b.Cast(ir.AddrSpaceCast, b.args[0], t, "")
		}
		fallthrough
	case "GenericCastToPtrExplicit":
		return b.try("OpGenericCastToPtrExplicit", t, b.args[:min(1, len(b.args))]...)
	case "AtomicCompareExchangeWeak": // version 1.4 no longer has it
		op = "AtomicCompareExchange"
	case "Select":
		if len(b.args) == 3 && t.IsFirstClass() && b.args[1].Type() == t && b.args[2].Type() == t {
			if condition := b.args[0]; condition.Type().IsBool() || condition.Type() == b.bools(t) {
				return b.choose(condition, b.args[1], b.args[2])
			}
		}
	case "Any", "All":
		if len(b.args) == 1 && b.args[0].Type().Scalar().IsInt() && !b.args[0].Type().Scalar().IsBool() {
			b.args[0] = b.compare(ir.NE, b.args[0], b.like(b.args[0], 0))
		}
	}
	if v := b.try("Op"+op+decorations(suffixes), t, b.args...); v != nil || !t.Scalar().IsInt() || len(b.args) == 0 {
		return v
	}
	// C++ has no vector of bool, and uses one of char.
	return b.truth(b.try("Op"+op, b.bools(t), b.args...))
}

// decorations turns suffixes such as "sat_rte" into those that opcall knows.
func decorations(suffixes string) (text string) {
	for suffix := range strings.SplitSeq(suffixes, "_") {
		if suffix == "sat" {
			text += ".sat"
		} else if mode := strings.ToUpper(suffix); grammar.Find("FPRoundingMode").ByName(mode) != nil {
			text += "." + mode
		}
	}
	return text
}

// truth gives a bool the call's type: true is 1, and in a vector -1.
func (b builtin) truth(v ir.Value) ir.Value {
	t := b.in.Type()
	switch {
	case v == nil || !t.Scalar().IsInt() || !t.SameShape(v.Type()):
		return nil
	case t.IsVector():
		return b.resize(ir.SExt, v, t)
	}
	return b.resize(ir.ZExt, v, t)
}

// BuiltInPrefix begins the name of a global that stands for a built-in variable.
const BuiltInPrefix = "__spirv_BuiltIn"

const workItemFunctions = `
GlobalInvocationId get_global_id
LocalInvocationId get_local_id
WorkgroupId get_group_id
GlobalOffset get_global_offset
GlobalSize get_global_size
WorkgroupSize get_local_size
EnqueuedWorkgroupSize get_enqueued_local_size
NumWorkgroups get_num_groups
WorkDim get_work_dim
GlobalLinearId get_global_linear_id
LocalInvocationIndex get_local_linear_id
SubgroupSize get_sub_group_size
SubgroupMaxSize get_max_sub_group_size
NumSubgroups get_num_sub_groups
NumEnqueuedSubgroups get_enqueued_num_sub_groups
SubgroupId get_sub_group_id
SubgroupLocalInvocationId get_sub_group_local_id
SubgroupEqMask get_sub_group_eq_mask
SubgroupGeMask get_sub_group_ge_mask
SubgroupGtMask get_sub_group_gt_mask
SubgroupLeMask get_sub_group_le_mask
SubgroupLtMask get_sub_group_lt_mask
`

func (b builtin) workItem() ir.Value { return b.readVariable(opcall.Lookup(workItemFunctions, b.name)) }

// readVariable reads a built-in variable, or one axis of it. Past the third axis a size is 1 and an id is 0.
func (b builtin) readVariable(name string) ir.Value {
	t := b.in.Type()
	switch {
	case name == "" || !strings.Contains(workItemFunctions, "\n"+strings.TrimSuffix(name, "KHR")+" "):
		return nil
	case b.has("i:T"):
		return b.Load(t, b.variable(name, t), "")
	case !b.has("I:Tw"):
		return nil
	}
	axis, beyond := b.args[0], b.m.Zero(t)
	if strings.HasSuffix(name, "Size") || name == "NumWorkgroups" {
		beyond = b.m.Int(t, 1)
	}
	known := ir.IntOf(axis)
	if known != nil && known.Uint64() >= 3 {
		return beyond
	}
	axes := b.m.VectorType(3, b.m.IntType(types.SizeBits(b.m)), false)
	v := b.resize(ir.ZExt, b.Instr(ir.ExtractElement, axes.Elem, "", b.Load(axes, b.variable(name, axes), ""), axis), t)
	if known == nil {
		v = b.choose(b.compare(ir.ULT, axis, b.word(3)), v, beyond)
	}
	return v
}

func (b builtin) variable(name string, t *ir.Type) *ir.Global {
	b.made = append(b.made, "BuiltIn "+name)
	g := b.m.Lookup(BuiltInPrefix + name)
	if g != nil && g.Kind == ir.VarGlobal && g.ValueType == t {
		return g
	}
	if g != nil {
		b.run.Unsupported(b.in, "use of the built-in variable %s as both %v and %v", name, g.ValueType, t)
	}
	g = b.m.NewGlobal(BuiltInPrefix+name, b.m.PtrType(types.Input))
	g.Define(ir.VarGlobal, t)
	g.Constant, g.Origin = true, b.in.Origin()
	return g
}
