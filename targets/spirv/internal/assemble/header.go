package assemble

import (
	"slices"
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/isel"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

func (a *analysis) addHeader() {
	m := a.run.Module
	addressing := "Physical" + strconv.Itoa(types.SizeBits(m))
	a.add(0, grammar.OpMemoryModel, instrinfo.Enumerant("AddressingModel", addressing), instrinfo.Enumerant("MemoryModel", "OpenCL"))
	language, version := "OpenCL_CPP", uint64(100000)
	if named := m.Named("opencl.ocl.version"); named != nil && len(named.Nodes) > 0 {
		parts := numbersOf(named.Nodes[0].Elems, 3, 0)
		language, version = "OpenCL_C", (parts[0]*100+parts[1])*1000+parts[2]
	}
	a.add(0, grammar.OpSource, instrinfo.Enumerant("SourceLanguage", language), instrinfo.Word(version))
	stated := m.Named("spirv.ExecutionMode")
	for _, f := range m.Funcs() {
		if isel.IsKernel(f) {
			a.addEntryPoint(f)
			a.addModes(f, stated == nil && m.Named("opencl.enable.FP_CONTRACT") == nil)
		}
	}
	if stated != nil {
		for _, node := range stated.Nodes {
			a.addStatedMode(node)
		}
	}
}

func valueOf(md ir.Metadata) ir.Value {
	if wrapped, ok := md.(*ir.ValueMD); ok {
		return wrapped.Value()
	}
	return nil
}

// numbersOf reads n integers, and gives otherwise for those that are missing.
func numbersOf(elems []ir.Metadata, n int, otherwise uint64) []uint64 {
	numbers := make([]uint64, n)
	for i := range numbers {
		if numbers[i] = otherwise; i < len(elems) && ir.IntOf(valueOf(elems[i])) != nil {
			numbers[i] = ir.IntOf(valueOf(elems[i])).Uint64()
		}
	}
	return numbers
}

// addEntryPoint lists every global variable that the kernel reaches, as version 1.4 demands.
func (a *analysis) addEntryPoint(f *ir.Func) {
	kernel := f.Global()
	operands := []mir.Operand{instrinfo.Enumerant("ExecutionModel", "Kernel"), mir.Global(kernel), instrinfo.String(isel.Symbol(kernel))}
	var variables []passes.Arg
	seen := map[*ir.Global]bool{kernel: true}
	for pending := []*ir.Global{kernel}; len(pending) > 0; pending = pending[1:] {
		for _, g := range a.refers[pending[0]] {
			if seen[g] {
				continue
			}
			if seen[g], pending = true, append(pending, g); g.Kind == ir.VarGlobal {
				operands, variables = append(operands, mir.Global(g)), append(variables, passes.Value("", g))
			}
		}
	}
	in := a.add(kernel.Origin, grammar.OpEntryPoint, operands...)
	if len(variables) > 0 {
		instrinfo.Explain(a.run, in, passes.Fact, AnalysisPass+".interface", passes.Value("kernel", kernel), passes.List("variables", variables...))
	}
}

func (a *analysis) addMode(f *ir.Func, mode string, numbers ...uint64) *mir.Instr {
	if mode == "LocalSize" && slices.ContainsFunc(numbers, func(size uint64) bool { return uint32(size) == 0 }) {
		refuse(a.run.Module, f.Global().Origin, "work-group size of 0")
	}
	operands := []mir.Operand{mir.Global(f.Global()), instrinfo.Enumerant("ExecutionMode", mode)}
	for _, n := range numbers {
		operands = append(operands, instrinfo.Word(n))
	}
	key := instrinfo.KeyOf(grammar.OpExecutionMode, nil, operands[:2])
	if a.kept[key] == nil {
		a.kept[key] = a.add(f.Global().Origin, grammar.OpExecutionMode, operands...)
	} else if !slices.Equal(a.kept[key].Operands, operands) {
		refuse(a.run.Module, f.Global().Origin, "kernel %.80v with two values of %s", f, mode)
	}
	return a.kept[key]
}

func (a *analysis) addModes(f *ir.Func, contractionOff bool) {
	attached := f.Global().Attachments
	if node := attached.Get("reqd_work_group_size"); node != nil {
		a.addMode(f, "LocalSize", numbersOf(node.Elems, 3, 1)...)
	}
	if node := attached.Get("work_group_size_hint"); node != nil {
		a.addMode(f, "LocalSizeHint", numbersOf(node.Elems, 3, 1)...)
	}
	if node := attached.Get("intel_reqd_sub_group_size"); node != nil {
		a.addMode(f, "SubgroupSize", numbersOf(node.Elems, 1, 1)...)
	}
	if node := attached.Get("vec_type_hint"); node != nil && len(node.Elems) > 0 && valueOf(node.Elems[0]) != nil {
		t := valueOf(node.Elems[0]).Type()
		if code, err := strconv.ParseUint(opcall.Lookup("0 i8\n1 i16\n2 i32\n3 i64\n4 half\n5 float\n6 double", t.Scalar().String()), 10, 8); err == nil {
			a.addMode(f, "VecTypeHint", t.Len<<16|code)
		}
	}
	if contractionOff {
		instrinfo.Explain(a.run, a.addMode(f, "ContractionOff"), passes.Fact, AnalysisPass+".contraction", passes.Value("kernel", f.Global()))
	}
}

// addStatedMode reads an entry of !spirv.ExecutionMode: a kernel, a mode and its literals.
func (a *analysis) addStatedMode(node *ir.MDNode) {
	numbers := numbersOf(node.Elems, max(len(node.Elems), 2), 0)
	mode := grammar.Find("ExecutionMode").ByValue(uint32(numbers[1]))
	var f *ir.Func
	if len(node.Elems) >= 2 {
		f = ir.FuncOf(valueOf(node.Elems[0]))
	}
	const known = "mode LocalSize LocalSizeHint VecTypeHint ContractionOff Initializer Finalizer SubgroupSize SubgroupsPerWorkgroup"
	if f == nil || !isel.IsKernel(f) || mode == nil || opcall.Lookup(known, mode.Name) == "" || len(mode.Operands) != len(numbers)-2 {
		refuse(a.run.Module, node.Origin, "entry of !spirv.ExecutionMode")
	}
	a.addMode(f, mode.Name, numbers[2:]...)
}
