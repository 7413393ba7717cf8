package emit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// yamlString keeps a name from being read as a number or a truth value.
func yamlString(text string) string {
	if isIdentifier(text) && text[0] != '.' && !slices.Contains(strings.Fields("y n yes no on off true false null inf infinity nan"), strings.ToLower(text)) {
		return text
	}
	return "!str " + strconv.QuoteToASCII(strings.ToValidUTF8(text, "?"))
}

func (p *printer) metadata() {
	p.Line("")
	p.Line("\t.amdgpu_metadata")
	p.Line("---")
	kernels := slices.DeleteFunc(slices.Clone(p.run.Machine.Funcs), func(f *mir.Func) bool { return !gcn.Info(f).Entry })
	if p.Text("amdhsa.kernels:"); len(kernels) == 0 {
		p.Text(" []")
	}
	p.Line()
	for _, f := range kernels {
		p.kernelMetadata(f)
	}
	p.Line("amdhsa.target: ", p.targetID())
	p.Line("amdhsa.version: [1, 2]")
	p.Line("...")
	p.Line("\t.end_amdgpu_metadata")
}

func (p *printer) kernelMetadata(f *mir.Func) {
	info, u, kernarg, name := gcn.Info(f), p.total(f.IR), abi.KernargOf(f.IR), p.plainName(f.IR.Global())
	set := func(key string, n int) { p.Line("    .", key, ": ", strconv.Itoa(n)) }
	p.Line("  - .name: ", yamlString(name))
	p.Line("    .symbol: ", yamlString(name+".kd"))
	if p.Text("    .args:"); len(kernarg.Args) == 0 && kernarg.Hidden >= kernarg.Size {
		p.Text(" []")
	}
	p.Line()
	for i, arg := range kernarg.Args {
		p.argument(f.IR.Params()[i], arg)
	}
	p.hiddenArguments(f.IR, kernarg)
	p.launchMetadata(f.IR)
	_, mostItems := info.WorkGroupSizes(f.IR)
	set("group_segment_fixed_size", int(u.LocalBytes))
	set("kernarg_segment_align", int(kernarg.Align))
	set("kernarg_segment_size", int(kernarg.Size))
	set("max_flat_workgroup_size", mostItems)
	set("private_segment_fixed_size", int(u.stack))
	set("sgpr_count", u.sgprs+info.HiddenSGPRs(f.IR))
	set("sgpr_spill_count", u.Stored[gcn.Scalar])
	p.Line("    .uses_dynamic_stack: ", strconv.FormatBool(u.unbounded))
	set("vgpr_count", u.vgprs)
	set("vgpr_spill_count", u.Stored[gcn.Vector])
	set("wavefront_size", info.Lanes)
}

// launchMetadata hands on what the source says about the kernel's language and its work groups.
func (p *printer) launchMetadata(f *ir.Func) {
	if versions := f.Module().Named("opencl.ocl.version"); versions != nil && len(versions.Nodes) > 0 && p.numbers("language_version", versions.Nodes[0], 2) {
		p.Line("    .language: OpenCL C")
	}
	p.numbers("reqd_workgroup_size", f.Global().Attachments.Get("reqd_work_group_size"), 3)
	p.numbers("workgroup_size_hint", f.Global().Attachments.Get("work_group_size_hint"), 3)
	if uniform, _ := f.Attrs().Fn.GetQuoted("uniform-work-group-size"); uniform.Text == "true" {
		p.Line("    .uniform_work_group_size: 1")
	}
}

// numbers prints a node under a key if it has so many integers, and reports whether it has.
func (p *printer) numbers(key string, node *ir.MDNode, count int) bool {
	var list []string
	for i := 0; node != nil && i < len(node.Elems); i++ {
		if v, ok := node.Elems[i].(*ir.ValueMD); ok && ir.IntOf(v.Value()) != nil {
			list = append(list, strconv.FormatUint(ir.IntOf(v.Value()).Uint64(), 10))
		}
	}
	if len(list) == count {
		p.Line("    .", key, ": [", strings.Join(list, ", "), "]")
	}
	return len(list) == count
}

func (p *printer) beginArgument(offset, size uint64, kind string) {
	p.Text("      - { .offset: ").Int(int64(offset)).Text(", .size: ").Int(int64(size)).Text(", .value_kind: ", kind)
}

func (p *printer) argument(param *ir.Param, arg abi.KernelArg) {
	spaces := [...]string{abi.Flat: "generic", abi.Global: "global", 2: "region", abi.Local: "local", abi.Constant: "constant", abi.Private: "private"}
	switch t := param.Type(); {
	case !t.IsPtr() || arg.ByRef || int(t.AddrSpace) >= len(spaces):
		p.beginArgument(arg.Offset, arg.Size, "by_value")
	case t.AddrSpace == abi.Local:
		align, _ := param.Attrs().Get("align")
		p.beginArgument(arg.Offset, arg.Size, "dynamic_shared_pointer")
		p.Text(", .address_space: local, .pointee_align: ").Int(int64(max(align.Int, 1)))
	default:
		p.beginArgument(arg.Offset, arg.Size, "global_buffer")
		p.Text(", .address_space: ", spaces[t.AddrSpace])
	}
	if param.Name() != "" {
		p.Text(", .name: ", yamlString(param.Name()))
	}
	p.Line(" }")
}

// hidden has the arguments that the runtime adds. Some are there once for each axis.
// One with a promise is left out of a kernel that has "amdgpu-no-" and that.
var hidden = [...]struct {
	name               string
	offset, size, axes uint64
	promise            string
}{
	{"block_count", 0, 4, 3, ""}, {"group_size", 12, 2, 3, ""}, {"remainder", 18, 2, 3, ""}, {"global_offset", 40, 8, 3, ""},
	{"grid_dims", 64, 2, 1, ""}, {"hostcall_buffer", 80, 8, 1, "hostcall-ptr"}, {"multigrid_sync_arg", 88, 8, 1, "multigrid-sync-arg"},
	{"heap_v1", 96, 8, 1, "heap-ptr"}, {"default_queue", 104, 8, 1, "default-queue"}, {"completion_action", 112, 8, 1, "completion-action"},
	{"queue_ptr", 200, 8, 1, "queue-ptr"},
}

func (p *printer) hiddenArguments(f *ir.Func, kernarg abi.Kernarg) {
	for _, arg := range hidden {
		for axis := range arg.axes {
			name, offset := "hidden_"+arg.name, kernarg.Hidden+arg.offset+axis*arg.size
			if arg.axes > 1 {
				name += "_" + "xyz"[axis:axis+1]
			}
			if offset+arg.size <= kernarg.Size && !abi.Declines(f, arg.promise) {
				p.beginArgument(offset, arg.size, name)
				p.Line(" }")
			}
		}
	}
}
