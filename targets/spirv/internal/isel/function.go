package isel

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/needed"
	"github.com/passlens/passlens/targets/spirv/internal/opcall"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

func (m *module) function(f *ir.Func) {
	made, blocks := m.run.Machine.NewFunc(f), map[*ir.Block]*mir.Block{}
	for b := range f.Blocks() {
		if f.Dominators().Reachable(b) {
			blocks[b] = made.LowerBlock(b)
		}
	}
	s := m.newSelector(made.Blocks[0])
	s.blocks = blocks
	s.signature(f)
	for _, p := range f.Params() {
		if s.cause = p; p.NumUses() > 0 {
			s.values[p] = s.trim(s.values[p])
		}
	}
	isNeeded := needed.In(f)
	var phis []*ir.Instr
	// In this order every value but a phi's operand is selected before its users.
	for _, b := range f.ReversePostorder() {
		s.block = blocks[b]
		for in := range b.Instrs() {
			switch s.cause = in; {
			case !isNeeded[in.ID()]:
				s.run.Remark(passes.Applied, Pass+".unused", passes.Value("value", in))
			case in.Op == ir.Phi:
				phis = append(phis, in)
				fallthrough
			default:
				s.instr(in)
			}
		}
	}
	definers := made.Definers()
	for _, phi := range phis {
		s.completePhi(phi, definers.Of(s.values[phi].Reg))
	}
}

// signature makes a function's OpFunction and parameters.
func (s *selector) signature(f *ir.Func) {
	g := f.Global()
	if s.origin = g.Origin; f.Type().Variadic {
		s.unsupported("variadic function %.80v", f)
	}
	s.refuseDecorations(g.Attachments)
	about := func(p *ir.Param) {
		if f.HasBody() {
			s.cause = p
		}
	}
	params := make([]*ir.Type, len(f.Params()))
	for i, p := range f.Params() {
		about(p)
		params[i] = s.pointees.Of(p)
		s.typeID(params[i])
	}
	s.cause = nil
	result := s.pointees.ResultOf(f)
	s.compute(grammar.OpFunction, result, functionControl(f), s.typeID(s.m.FuncType(result, params, false)))
	function := s.last
	if instrinfo.InfoOf(function).Global = g; f.HasBody() {
		s.start = function
	}
	s.name(function, g.Name())
	s.link(function, g)
	for i, p := range f.Params() {
		about(p)
		s.values[p] = s.compute(grammar.OpFunctionParameter, params[i])
		s.describeParam(s.last, p)
	}
	s.prologueEnd = s.entry.Last()
}

func functionControl(f *ir.Func) mir.Operand {
	var names []string
	if f.HasAttr("noinline") {
		names = append(names, "DontInline")
	} else if f.HasAttr("alwaysinline") {
		names = append(names, "Inline")
	}
	// LLVM reads these two the other way round from the specification. With no access at all, both readings are true.
	if f.Attrs().Fn.Memory().Anywhere() == 0 {
		names = append(names, "Pure", "Const")
	}
	return instrinfo.Enumerant("FunctionControl", names...)
}

const parameterAttributes = `
Zext zeroext
Sext signext
ByVal byval
Sret sret
NoAlias noalias
NoWrite readonly
NoReadWrite readnone
`

func (s *selector) describeParam(in *mir.Instr, p *ir.Param) {
	if s.name(in, p.Name()); s.cause != nil {
		s.explainPointer(in, p)
	}
	for _, attr := range p.Attrs().All() {
		switch name := opcall.Lookup(parameterAttributes, attr.Name); {
		case attr.Quoted:
		case name != "":
			s.decorate(in, "FuncParamAttr", instrinfo.Enumerant("FunctionParameterAttribute", name))
		case attr.Name == "align":
			s.align(in, attr.Int)
		}
	}
}

func (s *selector) explainPointer(in *mir.Instr, v ir.Local) {
	if v.Type().IsPtr() && s.run.Recording() {
		info := instrinfo.InfoOf(in)
		info.Why = append(info.Why, s.pointees.Explain(s.run, v))
	}
}

func (s *selector) instr(in *ir.Instr) {
	s.refuseDecorations(in.Attachments())
	if in.Op.IsTerminator() {
		s.terminator(in)
		return
	}
	s.last = nil
	v := s.selectValue(in)
	if s.last != nil {
		s.last.Flags = spellFlags(in.Flags())
		instrinfo.InfoOf(s.last).Widened = types.IsWidened(in.Type())
	}
	if in.Type().IsVoid() {
		return
	}
	// These may bring an integer whose spare bits are not zeros.
	if in.Op == ir.Load || in.Op == ir.Call || in.Op == ir.ExtractValue {
		v = s.trim(v)
	}
	if s.values[in] = s.recast(v, s.pointees.Of(in)); s.last != nil {
		s.explainPointer(s.last, in)
	}
}

func (s *selector) selectValue(in *ir.Instr) value {
	switch in.Op {
	case ir.Phi:
		t := s.pointees.Of(in)
		if isHandle(t) {
			s.unsupported("phi of images or samplers")
		}
		id := s.typeID(t)
		v := s.result(mir.Phi, t)
		instrinfo.InfoOf(s.last).Type = id.Reg
		return v
	case ir.Alloca:
		return s.alloca(in)
	case ir.Load, ir.Store:
		return s.access(in)
	case ir.AtomicRMW, ir.CmpXchg, ir.Fence:
		return s.atomic(in)
	case ir.Call:
		return s.call(in)
	}
	return s.operate(operation{
		op: in.Op, t: in.Type(), operands: in.Operands(), flags: in.Flags(), elem: in.ElemType(), in: in,
	})
}

// completePhi gives a PHI one value for each predecessor. What a value needs is made at the end of that block.
func (s *selector) completePhi(phi *ir.Instr, made *mir.Instr) {
	s.cause = phi
	seen := map[*mir.Block]bool{nil: true}
	for i, from := range phi.IncomingBlocks() {
		if pred := s.blocks[from]; !seen[pred] {
			seen[pred], s.block, s.next = true, pred, pred.Last()
			made.Operands = append(made.Operands, s.operandAs(phi.Operand(i), s.values[phi].t).Operand, mir.Label(pred))
		}
	}
}

func (s *selector) terminator(in *ir.Instr) {
	var labels []mir.Operand
	for _, succ := range in.Successors() {
		labels = append(labels, mir.Label(s.blocks[succ]))
		s.block.AddSucc(s.blocks[succ])
	}
	switch {
	case in.IsJump():
		s.emit(grammar.OpBranch, labels...)
	case in.Op == ir.Br:
		s.emit(grammar.OpBranchConditional, s.operand(in.Operand(0)).Operand, labels[0], labels[1])
	case in.Op == ir.Switch:
		key := s.number(s.operand(in.Operand(0)), false)
		operands := []mir.Operand{key.Operand, labels[0]}
		for i, label := range labels[1:] {
			c, _ := in.Case(i)
			operands = append(operands, instrinfo.Number(c, c.Uint64()), label)
		}
		s.emit(grammar.OpSwitch, operands...)
	case in.Op == ir.Ret && in.NumOperands() > 0:
		s.emit(grammar.OpReturnValue, s.operandAs(in.Operand(0), s.pointees.ResultOf(in.Func())).Operand)
	case in.Op == ir.Ret:
		s.emit(grammar.OpReturn)
	case in.Op == ir.Unreachable:
		s.emit(grammar.OpUnreachable)
	default:
		s.unsupported("instruction '%v' in SPIR-V", in.Op)
	}
}
