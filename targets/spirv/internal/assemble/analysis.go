// Package assemble makes one SPIR-V module of the machine functions: Analyse gathers what stands outside
// functions and numbers the ids, and Print writes the module as text and as a binary.
package assemble

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
)

// AnalysisPass begins the codes of the remarks that Analyse makes.
const AnalysisPass = "spirv-module-analysis"

// numbering is the ids that are not registers' numbers. It is the machine module's Info.
type numbering struct {
	labels  map[*mir.Block]uint32
	globals map[*ir.Global]*mir.Reg
	bound   uint32
}

type analysis struct {
	run *passes.Run
	numbering
	top *mir.Block
	// kept has the instruction that stands for all that are like it, and same its result for each of theirs.
	kept map[instrinfo.Key]*mir.Instr
	same map[*mir.Reg]*mir.Reg
	// refers has the globals that each function or variable names.
	refers map[*ir.Global][]*ir.Global
}

// Analyse moves types, constants, names and decorations out of the functions and merges those that are
// alike. It adds the header, with the capabilities that the module needs, and makes each register's number its id.
func Analyse(run *passes.Run) {
	a := &analysis{
		run: run, top: run.Machine.TopLevel(), numbering: numbering{labels: map[*mir.Block]uint32{}, globals: map[*ir.Global]*mir.Reg{}},
		kept: map[instrinfo.Key]*mir.Instr{}, same: map[*mir.Reg]*mir.Reg{}, refers: map[*ir.Global][]*ir.Global{},
	}
	standard := a.add(0, grammar.OpExtInstImport, mir.Def(a.top.Parent().NewReg(instrinfo.IDClass)), instrinfo.String("OpenCL.std"))
	a.top.Insert(standard, a.top.First())
	a.gather(a.top.Parent())
	for _, f := range run.Machine.Funcs {
		run.Enter(f.IR)
		moved, merged := a.gather(f)
		run.Remark(passes.Applied, AnalysisPass+".hoisted", passes.Code("function", f.String()),
			passes.Count("moved", moved+merged, "instruction"), passes.Count("merged", merged, ""))
	}
	run.Leave()
	a.addHeader()
	a.sort()
	a.number()
	run.Machine.Info = &a.numbering
	a.addRequirements()
	a.sort()
	run.Remark(passes.Fact, AnalysisPass+".numbered", passes.Count("ids", int(a.bound-1), "id"), passes.Count("bound", int(a.bound), ""))
}

func (a *analysis) add(origin ir.Origin, op grammar.Op, operands ...mir.Operand) *mir.Instr {
	in := a.top.Parent().NewInstr(instrinfo.Opcode(op), origin, operands...)
	a.top.Insert(in, nil)
	return in
}

func refuse(m *ir.Module, origin ir.Origin, format string, args ...any) {
	var pos diag.Pos
	if line := m.OriginLine(origin); line > 0 {
		pos = diag.Pos{Line: line, Column: 1}
	}
	panic(diag.Unsupportedf(pos, format, args...))
}

// isUnique reports whether two instructions with the same operands still mean different things, because of their decorations.
func isUnique(op grammar.Op) bool {
	return op == grammar.OpAsmINTEL || op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstant
}

// mostCauses is how much of the IR a merged instruction remembers.
const mostCauses = 8

// gather moves f's header instructions to the top level, and counts those that are new there and those that are not.
func (a *analysis) gather(f *mir.Func) (moved, merged int) {
	for in := range f.Instrs() {
		op, info, result := instrinfo.OpOf(in), instrinfo.InfoOf(in), in.Result()
		operands := in.Operands
		if result != nil {
			// For now the numbers need only differ from function to function.
			a.bound++
			result.Number, operands = int(a.bound), operands[1:]
		}
		for i, o := range operands {
			if other := a.same[o.Reg]; other != nil {
				operands[i].Reg = other
			} else if o.Kind == mir.GlobalOperand {
				a.refers[f.IR.Global()] = append(a.refers[f.IR.Global()], o.Global)
			}
		}
		if info.Global != nil {
			a.globals[info.Global], a.refers[info.Global] = result, info.Refers
		}
		if !instrinfo.IsHeader(op) && !instrinfo.IsInlineAsmDefinition(op) {
			continue
		}
		key := instrinfo.KeyOf(op, info.Struct, operands)
		if first := a.kept[key]; first != nil && !isUnique(op) {
			if merged++; result != nil {
				a.same[result] = first.Result()
			}
			if kept := instrinfo.InfoOf(first); len(kept.From) > 0 && len(kept.From) < mostCauses {
				kept.From = slices.Concat(kept.From, info.From)
			}
			in.ReplaceWith(first)
			continue
		}
		if a.kept[key] = in; f != a.top.Parent() {
			moved++
			a.kept[key] = a.add(in.Origin(), op, in.Operands...)
			a.kept[key].Info = info
			in.ReplaceWith(a.kept[key])
		}
	}
	return moved, merged
}

// section is the place of a top-level instruction in the specification's order.
func section(op grammar.Op) int {
	leading := [...]grammar.Op{
		grammar.OpCapability, grammar.OpExtension, grammar.OpExtInstImport, grammar.OpMemoryModel,
		grammar.OpEntryPoint, grammar.OpExecutionMode, grammar.OpSource, grammar.OpName,
	}
	switch at := slices.Index(leading[:], op); {
	case at >= 0:
		return at
	case instrinfo.IsDecoration(op):
		return len(leading)
	case instrinfo.IsTypeDeclaration(op) || instrinfo.IsConstant(op) || instrinfo.IsInlineAsmDefinition(op) || op == grammar.OpVariable:
		return len(leading) + 1 // in the order in which they came, since they name each other
	}
	return len(leading) + 2 // imported functions
}

func (a *analysis) sort() {
	var sections [][]*mir.Instr
	for in := range a.top.Instrs() {
		at := section(instrinfo.OpOf(in))
		for len(sections) <= at {
			sections = append(sections, nil)
		}
		sections[at] = append(sections[at], in)
	}
	for _, in := range slices.Concat(sections...) {
		a.top.Insert(in, nil)
	}
}

// number counts the ids in the order of the module.
func (a *analysis) number() {
	a.bound = 1
	walk(a.run.Machine, func(it item) {
		switch {
		case it.label != nil:
			a.labels[it.label] = a.bound
		case it.in != nil && it.in.Result() != nil:
			it.in.Result().Number = int(a.bound)
		default:
			return
		}
		a.bound++
	})
}
