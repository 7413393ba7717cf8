package isel

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/lower"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// isEmitted is false for functions, and for the lists and strings that are only about other globals, such as llvm.used.
func isEmitted(g *ir.Global) bool {
	isList := strings.HasPrefix(g.Name(), "llvm.") && !strings.HasSuffix(g.Name(), "tors")
	return g.Kind != ir.FuncGlobal && g.Section != "llvm.metadata" && !isList
}

// variables declares each global variable after those whose addresses it holds.
func (s *selector) variables() {
	const entered, declared = 1, 2
	state := map[*ir.Global]int{}
	for _, root := range s.m.Globals() {
		for stack := []*ir.Global{root}; len(stack) > 0; {
			g := stack[len(stack)-1]
			if state[g] == declared || !isEmitted(g) {
				stack = stack[:len(stack)-1]
				continue
			}
			s.origin = g.Origin
			refers := globalsIn(g.Init)
			if state[g] == entered {
				s.variable(g, refers)
				state[g] = declared
				continue
			}
			state[g] = entered
			for _, other := range refers {
				if state[other] == entered {
					s.unsupported("initializer of %.80v: it leads back to %.80v, and SPIR-V cannot name a variable before it is declared", g, other)
				}
			}
			stack = append(stack, refers...)
		}
	}
}

func globalsIn(constant ir.Value) (globals []*ir.Global) {
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{constant}; len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; !seen[v] {
			switch seen[v] = true; v := v.(type) {
			case *ir.Global:
				globals = append(globals, v)
			case *ir.Const:
				pending = append(pending, v.Elems...)
			}
		}
	}
	return globals
}

func (s *selector) variable(g *ir.Global, refers []*ir.Global) {
	addrSpace := g.Type().AddrSpace
	switch {
	case g.Kind != ir.VarGlobal:
		s.unsupported("alias %.80v", g)
	case g.Linkage == ir.Appending || g.ThreadLocal != "":
		s.unsupported("%s%s variable %.80v", g.Linkage, g.ThreadLocal, g)
	case addrSpace == types.Private || addrSpace == types.Generic:
		s.unsupported("variable %.80v in address space %d: one that outlives a function is global (1), constant (2) or local (3)", g, addrSpace)
	case addrSpace == types.Input && g.Init != nil && !ir.IsUndef(g.Init):
		s.unsupported("initializer of the input variable %.80v", g)
	case !types.IsWritable(addrSpace) && g.ValueType.Contains(func(t *ir.Type) bool { return t.Scalar().IsBool() }):
		s.unsupported("i1 in the constant %.80v: a bool has no bits in SPIR-V", g)
	}
	s.refuseDecorations(g.Attachments)
	t := s.pointees.Of(g)
	operands := []mir.Operand{s.storageClass(addrSpace)}
	if g.Init != nil && !ir.IsUndef(g.Init) && !isImported(g) {
		contents, _ := types.Pointee(t)
		s.folding = true
		operands = append(operands, s.constant(g.Init, contents).Operand)
		s.folding = false
	}
	s.compute(grammar.OpVariable, t, operands...)
	in := s.last
	info := instrinfo.InfoOf(in)
	info.Global, info.Refers = g, refers
	if s.name(in, g.Name()); g.Constant {
		s.decorate(in, "Constant")
	}
	s.align(in, g.Align)
	s.link(in, g)
	if name, ok := strings.CutPrefix(g.Name(), lower.BuiltInPrefix); ok && grammar.Find("BuiltIn").ByName(name) != nil {
		s.decorate(in, "BuiltIn", instrinfo.Enumerant("BuiltIn", name))
	}
}

func (s *selector) refuseDecorations(attachments ir.Attachments) {
	for _, kind := range [...]string{"spirv.Decorations", "spirv.ParameterDecorations"} {
		if attachments.Get(kind) != nil {
			s.unsupported("!%s metadata", kind)
		}
	}
}

func (s *selector) align(in *mir.Instr, bytes uint64) {
	if bytes > 0 {
		s.decorate(in, "Alignment", alignment(bytes))
	}
}

// alignment cuts LLVM's greatest down to what a word holds.
func alignment(bytes uint64) mir.Operand { return instrinfo.Word(min(bytes, 1<<31)) }

func isImported(g *ir.Global) bool {
	return g.IsDeclaration() || g.Kind == ir.VarGlobal && g.Linkage == ir.AvailableExternally
}

// link says how other modules see a global. A kernel is reached through its entry point instead.
func (s *selector) link(in *mir.Instr, g *ir.Global) {
	linkage := "Export"
	switch {
	case isImported(g):
		linkage = "Import"
	case g.Linkage.IsLocal() || g.Linkage == ir.AvailableExternally || g.Visibility == "hidden" || g.Func() != nil && IsKernel(g.Func()):
		return
	case g.Linkage == ir.LinkOnceODR && instrinfo.Enabled(s.run.Target, instrinfo.LinkOnceODR):
		linkage = "LinkOnceODR"
	}
	s.decorate(in, "LinkageAttributes", s.text(Symbol(g)), instrinfo.Enumerant("LinkageType", linkage))
}

// Symbol is the name by which a global is linked, also if the IR only numbers it.
func Symbol(g *ir.Global) string {
	if g.Name() == "" {
		return "__unnamed_" + g.String()[1:]
	}
	return g.Name()
}

// IsKernel reports whether f is an entry point.
func IsKernel(f *ir.Func) bool { return f.CallConv == "spir_kernel" && f.HasBody() }
