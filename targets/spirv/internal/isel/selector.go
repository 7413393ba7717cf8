// Package isel selects SPIR-V instructions for IR whose built-ins and intrinsics have been lowered.
//
// As in LLVM, each function begins with the types and constants that it needs, and names and decorations
// follow what they are about; module analysis moves them all out. Global variables and imported
// functions go to the top level. What would not be valid SPIR-V is refused.
package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/analysis"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/spirv/internal/grammar"
	"github.com/passlens/passlens/targets/spirv/internal/instrinfo"
	"github.com/passlens/passlens/targets/spirv/internal/pointee"
	"github.com/passlens/passlens/targets/spirv/internal/types"
)

// Pass begins the codes of the remarks.
const Pass = "spirv-isel"

// Select sets run.Machine.
func Select(run *passes.Run, pointees *pointee.Types) {
	run.Machine = mir.NewModule(run.Module)
	shared := &module{run: run, m: run.Module, pointees: pointees, called: map[*ir.Func]bool{}}
	top := shared.newSelector(run.Machine.TopLevel())
	top.variables()
	for _, f := range run.Module.Funcs() {
		if f.HasBody() {
			run.Enter(f)
			shared.function(f)
		}
	}
	run.Leave()
	for _, f := range run.Module.Funcs() {
		if shared.called[f] && !f.HasBody() {
			top.signature(f)
			top.emit(grammar.OpFunctionEnd)
		}
	}
}

type module struct {
	run      *passes.Run
	m        *ir.Module
	pointees *pointee.Types
	called   map[*ir.Func]bool
}

// selector fills one function, or the top level.
type selector struct {
	*module
	f *mir.Func
	// Types and constants go in front of start, the OpFunction, in entry; variables go behind prologueEnd.
	entry              *mir.Block
	start, prologueEnd *mir.Instr
	blocks             map[*ir.Block]*mir.Block
	// loops is nil until it is needed.
	loops *analysis.Loops

	// Code goes into block, in front of next.
	block *mir.Block
	next  *mir.Instr
	// cause is what is being selected. It is nil for a global, which has only an origin.
	cause  ir.Entity
	origin ir.Origin
	// reason is set while instructions are made that only serve the cause. See ir.Link.Reason.
	reason string
	// folding says that operations are on constants, and become OpSpecConstantOp.
	folding bool
	// last is the instruction of the code that was made last.
	last *mir.Instr

	values    map[ir.Value]value
	types     map[*ir.Type]*mir.Reg
	constants map[constantKey]value
	declared  map[instrinfo.Key]*mir.Reg

	typeDepth, constantDepth int
}

// value is an id with its type.
type value struct {
	mir.Operand
	// t says what a pointer points to; a plain ptr points to i8.
	t    *ir.Type
	kind valueKind
}

type valueKind uint8

const (
	computed valueKind = iota
	fixed
	// specialisable is a constant whose value is settled when the module is loaded.
	specialisable
)

func (m *module) newSelector(entry *mir.Block) *selector {
	return &selector{
		module: m, f: entry.Parent(), entry: entry, block: entry, values: map[ir.Value]value{},
		types: map[*ir.Type]*mir.Reg{}, constants: map[constantKey]value{}, declared: map[instrinfo.Key]*mir.Reg{},
	}
}

func (s *selector) unsupported(format string, args ...any) {
	if s.cause != nil {
		s.run.Unsupported(s.cause, format, args...)
	}
	panic(diag.Unsupportedf(diag.Pos{Line: s.m.OriginLine(s.origin), Column: 1}, format, args...))
}

// insert makes an instruction for the cause. The first that has no reason takes over the cause's id.
func (s *selector) insert(block *mir.Block, next *mir.Instr, reason string, op *mir.Opcode, operands []mir.Operand) *mir.Instr {
	if s.cause == nil {
		in := s.f.NewInstr(op, s.origin, operands...)
		block.Insert(in, next)
		return in
	}
	b := mir.At(block, next).Lower(s.cause)
	if reason != "" {
		b.For(s.cause, reason)
	}
	in := b.Instr(op, operands...)
	instrinfo.InfoOf(in).From = []ir.Entity{s.cause}
	return in
}

func (s *selector) emit(op grammar.Op, operands ...mir.Operand) *mir.Instr {
	return s.emitAny(instrinfo.Opcode(op), operands...)
}

func (s *selector) emitAny(op *mir.Opcode, operands ...mir.Operand) *mir.Instr {
	s.last = s.insert(s.block, s.next, s.reason, op, operands)
	return s.last
}

// result makes an instruction that has these operands after its result.
func (s *selector) result(op *mir.Opcode, t *ir.Type, operands ...mir.Operand) value {
	r := s.f.NewReg(instrinfo.IDClass)
	s.emitAny(op, append([]mir.Operand{mir.Def(r)}, operands...)...)
	return value{Operand: mir.Use(r), t: t}
}

// compute makes an instruction whose result has type t.
func (s *selector) compute(op grammar.Op, t *ir.Type, operands ...mir.Operand) value {
	if s.folding {
		name := mir.Operand{Kind: mir.LiteralOperand, Text: strings.TrimPrefix(op.String(), "Op"), Imm: int64(op)}
		return s.declareValue(specialisable, grammar.OpSpecConstantOp, t, append([]mir.Operand{name}, operands...)...)
	}
	return s.result(instrinfo.Opcode(op), t, append([]mir.Operand{s.typeID(t)}, operands...)...)
}

// apply is compute for operands that are all values.
func (s *selector) apply(op grammar.Op, t *ir.Type, values ...value) value {
	return s.compute(op, t, ids(values...)...)
}

func ids(values ...value) []mir.Operand {
	operands := make([]mir.Operand, len(values))
	for i, v := range values {
		operands[i] = v.Operand
	}
	return operands
}

// copyOf stands for an operation that changes nothing in SPIR-V.
func (s *selector) copyOf(v value) value {
	if s.folding {
		return v
	}
	// A constant must not take the place of a computed value: there are rules, such as for sizes and scopes, that only constants can break.
	if v.kind == fixed {
		return s.apply(grammar.OpCopyObject, v.t, v)
	}
	return s.result(mir.Copy, v.t, v.Operand)
}

// define makes a type, a constant or the like in front of the function. identity is as Info.Struct.
func (s *selector) define(op grammar.Op, identity *ir.Type, operands []mir.Operand) *mir.Instr {
	class, reason := instrinfo.IDClass, "to give it an operand"
	if instrinfo.IsTypeDeclaration(op) {
		class, reason = instrinfo.TypeClass, "to declare a type that it needs"
	}
	in := s.insert(s.entry, s.start, reason, instrinfo.Opcode(op), append([]mir.Operand{mir.Def(s.f.NewReg(class))}, operands...))
	instrinfo.InfoOf(in).Struct = identity
	return in
}

// declare is like define, but makes nothing twice.
func (s *selector) declare(op grammar.Op, operands ...mir.Operand) mir.Operand {
	key := instrinfo.KeyOf(op, nil, operands)
	if s.declared[key] == nil {
		s.declared[key] = s.define(op, nil, operands).Result()
	}
	return mir.Use(s.declared[key])
}

func (s *selector) declareValue(kind valueKind, op grammar.Op, t *ir.Type, operands ...mir.Operand) value {
	return value{s.declare(op, append([]mir.Operand{s.typeID(t)}, operands...)...), t, kind}
}

// annotate puts a name or a decoration behind the instruction that it is about, and those that it has.
func (s *selector) annotate(target *mir.Instr, op grammar.Op, operands []mir.Operand) {
	after := target
	for next := after.Next(); next != nil && len(next.Operands) > 0 && next.Operands[0] == operands[0] && instrinfo.IsHeader(instrinfo.OpOf(next)); next = next.Next() {
		after = next
	}
	if in := s.insert(target.Block(), after.Next(), "to describe it", instrinfo.Opcode(op), operands); s.prologueEnd == after {
		s.prologueEnd = in
	}
}

func (s *selector) decorate(target *mir.Instr, decoration string, operands ...mir.Operand) {
	s.annotate(target, grammar.OpDecorate, instrinfo.Decoration(target.Result(), decoration, operands...))
}

func (s *selector) name(target *mir.Instr, name string) {
	if name != "" {
		s.annotate(target, grammar.OpName, []mir.Operand{mir.Use(target.Result()), s.text(name)})
	}
}

func (s *selector) text(text string) mir.Operand {
	if strings.Contains(text, "\x00") {
		s.unsupported("zero byte in a name or a string")
	}
	return instrinfo.String(text)
}

// explain remarks on the cause, and keeps the remark with an instruction.
func (s *selector) explain(in *mir.Instr, code string, args ...passes.Arg) {
	instrinfo.Explain(s.run, in, passes.Applied, Pass+code, args...)
}

// operand is v with the type that it has.
func (s *selector) operand(v ir.Value) value { return s.operandAs(v, s.pointees.Of(v)) }

// operandAs is v with a type that differs from its own at most in what pointers point to.
func (s *selector) operandAs(v ir.Value, t *ir.Type) value {
	if ir.IsConstant(v) {
		return s.constant(v, t)
	}
	return s.recast(s.values[v], t)
}

// address is v as a pointer to a type.
func (s *selector) address(v ir.Value, pointee *ir.Type) value {
	return s.operandAs(v, types.PointerTo(s.m, pointee, v.Type().AddrSpace))
}

// recast makes a pointer point to another type.
func (s *selector) recast(v value, t *ir.Type) value {
	if v.t == t || s.typeID(v.t) == s.typeID(t) {
		return value{v.Operand, t, v.kind}
	}
	outer := s.reason
	s.reason = "to give a pointer the type that it needs"
	cast := s.apply(grammar.OpBitcast, t, v)
	if s.reason = outer; !s.folding {
		s.explain(s.last, ".cast", passes.Line("line", s.cause), passes.Code("from", types.Spell(v.t)), passes.Code("to", types.Spell(t)))
	}
	return cast
}

// flagWords are the flags of IR that machine IR keeps, for spirv-decorate to judge.
const flagWords = "nnan ninf nsz arcp contract afn reassoc nuw nsw exact disjoint nneg samesign inbounds nusw"

func spellFlags(flags ir.Flags) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(flagWords), func(word string) bool {
		flag := ir.FlagNamed(word)
		return flags&flag != flag || word == "nusw" && flags&ir.InBounds != 0
	}), " ")
}
