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
	"github.com/passlens/passlens/targets/spirv/internal/words"
)

// requirements finds the capabilities and extensions of a module that is otherwise complete.
type requirements struct {
	*analysis
	*words.Index
	declared map[string]*mir.Instr
	// at is the instruction that is being looked at.
	at *mir.Instr
}

func (a *analysis) addRequirements() {
	module, items := a.encode(a.run.Machine)
	r := &requirements{analysis: a, Index: module.Parse(), declared: map[string]*mir.Instr{}}
	r.declare("Kernel", grammar.OpCapability)
	for i, it := range items {
		if r.at = it.in; r.at != nil {
			r.checkLimits(&r.Instrs[i])
			r.byType(&r.Instrs[i])
			r.byGrammar(&r.Instrs[i])
		}
	}
	if r.at = nil; !slices.ContainsFunc(a.run.Module.Funcs(), isel.IsKernel) {
		r.declare("Linkage", grammar.OpCapability)
	}
}

// declare adds an OpCapability or an OpExtension, unless it is there.
func (r *requirements) declare(name string, op grammar.Op) {
	if r.declared[name] != nil {
		return
	}
	operand := instrinfo.String(name)
	if op == grammar.OpCapability {
		operand = instrinfo.Enumerant("Capability", name)
		r.extend(grammar.Find("Capability").ByName(name))
	}
	var origin ir.Origin
	if r.at != nil {
		origin = r.at.Origin()
	}
	if r.declared[name] = r.add(origin, op, operand); origin != 0 {
		r.run.Remark(passes.Applied, AnalysisPass+".declared", passes.Code("name", name),
			passes.Named("instruction", r.at, r.at.Op.Name), passes.InputLine("line", r.run.Module.OriginLine(origin)))
	}
}

func (r *requirements) refuse(format string, args ...any) {
	if from := instrinfo.InfoOf(r.at).From; len(from) > 0 {
		r.run.Unsupported(from[0], format, args...)
	}
	refuse(r.run.Module, r.at.Origin(), format, args...)
}

// extend declares an entry's extension: if the version needs it or, as LLVM does, if it was asked for.
func (r *requirements) extend(e *grammar.Entry) {
	for _, extension := range e.Extensions {
		if instrinfo.Enabled(r.run.Target, extension) {
			r.declare(extension, grammar.OpExtension)
			return
		}
	}
	switch {
	case e.Version <= version:
	case len(e.Extensions) > 0:
		r.refuse("%s without --spirv-ext=+%s", r.at.Op.Name, e.Extensions[0])
	case len(e.Capabilities) == 0:
		r.refuse("%s in version 1.4 of SPIR-V", e.Name)
	}
}

// isForShaders reports whether a capability is or implies Shader.
func isForShaders(capability string) bool {
	return capability == "Shader" || slices.ContainsFunc(grammar.Find("Capability").ByName(capability).Capabilities, isForShaders)
}

// need declares one of the capabilities that enable an entry: the first of the core, if there is one for kernels.
func (r *requirements) need(e *grammar.Entry) {
	if len(e.Capabilities) > 0 && !slices.ContainsFunc(e.Capabilities, func(name string) bool { return r.declared[name] != nil }) {
		choices := slices.DeleteFunc(slices.Clone(e.Capabilities), isForShaders)
		if len(choices) == 0 {
			r.refuse("%s: only shaders have it", e.Name)
		}
		core := slices.IndexFunc(choices, func(name string) bool { return grammar.Find("Capability").ByName(name).Version <= version })
		r.declare(choices[max(core, 0)], grammar.OpCapability)
	}
	r.extend(e)
}

func (r *requirements) byGrammar(in *words.Parsed) {
	r.need(in.Op.Entry())
	for _, operand := range in.Operands {
		for _, e := range operand.Entries {
			r.need(e)
		}
	}
}

// byType has the needs that depend on a type, which the grammar does not tell.
func (r *requirements) byType(in *words.Parsed) {
	width := func(t words.Instr) string { return strconv.Itoa(int(t.Word(1))) }
	need := func(capability string) { r.declare(capability, grammar.OpCapability) }
	switch in.Op {
	case grammar.OpTypeInt, grammar.OpTypeFloat:
		if in.Word(1) != 32 {
			need(in.Op.String()[len("OpType"):] + width(in.Instr))
		}
	case grammar.OpTypeVector:
		if in.Word(2) > 4 {
			need("Vector16")
		}
	case grammar.OpTypePointer:
		if pointee := r.Defining(in.Word(2)); pointee.Op == grammar.OpTypeFloat && pointee.Word(1) == 16 {
			need("Float16Buffer")
		}
	case grammar.OpTypeSampler:
		need("ImageBasic")
	case grammar.OpTypeImage:
		if in.Word(8) == grammar.Value("AccessQualifier", "ReadWrite") {
			need("ImageReadWrite")
		}
		need("ImageBasic")
	case grammar.OpAtomicFAddEXT:
		need("AtomicFloat" + width(r.Defining(in.Type())) + "AddEXT")
	case grammar.OpAtomicFMinEXT, grammar.OpAtomicFMaxEXT:
		need("AtomicFloat" + width(r.Defining(in.Type())) + "MinMaxEXT")
	}
	value := r.Defining(in.Type())
	if in.Op == grammar.OpAtomicStore {
		value = r.TypeOf(in.Word(3))
	}
	if in.Op.Entry().Class == "Atomic" && value.Op == grammar.OpTypeInt && value.Word(1) == 64 {
		need("Int64Atomics")
	}
}

// checkLimits holds an instruction to the specification's universal limits.
func (r *requirements) checkLimits(in *words.Parsed) {
	most, what := words.MaxOperandWords, "words"
	count := len(in.Words)
	switch in.Op {
	case grammar.OpTypeFunction:
		count, most, what = count-2, 255, "parameters"
	case grammar.OpTypeStruct:
		count, most, what = count-1, 16383, "members"
	case grammar.OpPtrAccessChain, grammar.OpInBoundsPtrAccessChain, grammar.OpCompositeInsert:
		count, most, what = count-4, 255, "indices"
	case grammar.OpSwitch:
		count, most, what = len(in.Operands)/2-1, 16383, "cases"
	}
	if count > most {
		r.refuse("%v with %d %s: SPIR-V allows %d", in.Op, count, what, most)
	}
}
