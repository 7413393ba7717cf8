// Package isel selects AMDGPU instructions for IR.
//
// Every value is a list of 32-bit words, each a constant or a word of a virtual register. An operation
// whose words are all constants or in SGPRs is the same for every lane, and runs on the scalar unit if
// that can do it; any other runs on the vector unit. Only phis need the uniformity analysis to choose.
package isel

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/flow"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/internal/phis"
)

// Pass is amdgpu-isel.
func Pass() *passes.Pass {
	return &passes.Pass{
		Name: "amdgpu-isel", Class: "AMDGPU DAG->DAG Pattern Instruction Selection",
		Phase: passes.Selection, Scope: passes.ModuleScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose:  "Chooses scalar instructions for what is the same in all lanes, and vector instructions for the rest.",
		OnModule: selectModule,
	}
}

type selector struct {
	*gcn.FuncInfo
	run        *passes.Run
	program    *abi.Program
	uniformity *flow.Uniformity
	layout     *ir.DataLayout
	f          *mir.Func
	notes      *code.Notes
	build      *mir.Builder
	// at is what is being selected.
	at ir.Entity

	values   []value // by id
	blocks   map[*ir.Block]*mir.Block
	allocas  map[ir.Value]*mir.FrameObject
	phis     map[*ir.Instr][]*mir.Instr
	incoming phis.Inputs
	inputs   map[string]value
	// structWords remembers counts, since a struct of two of a struct of two of ... has too many members to walk.
	structWords map[*ir.Type]int
	// ifEnds has the blocks in which a divergent if ends.
	ifEnds map[*ir.Block]bool
	// savedExec has the lanes to wake, by the block in which they meet again.
	savedExec map[*ir.Block]*mir.Reg
	// comparisons has how the scalar truth values of the current block were made.
	comparisons map[word]comparison
}

func selectModule(r *passes.Run) {
	r.Machine = mir.NewModule(r.Module)
	program := abi.Survey(r.Module)
	for _, f := range r.Module.Funcs() {
		if !f.HasBody() || f.Global().Linkage == ir.AvailableExternally {
			continue
		}
		r.Enter(f)
		s := &selector{
			run: r, program: program, uniformity: flow.FindUniformity(f),
			layout: r.Module.DataLayout, f: r.Machine.NewFunc(f), at: f.Entry(), values: make([]value, f.IDLimit()),
			blocks: map[*ir.Block]*mir.Block{}, allocas: map[ir.Value]*mir.FrameObject{}, phis: map[*ir.Instr][]*mir.Instr{},
			incoming: phis.Inputs{},
			inputs:   map[string]value{}, ifEnds: map[*ir.Block]bool{}, savedExec: map[*ir.Block]*mir.Reg{}, structWords: map[*ir.Type]int{},
		}
		s.FuncInfo = gcn.Attach(r.Target, s.f)
		s.function()
	}
}

func (s *selector) unsupported(format string, args ...any) { s.run.Unsupported(s.at, format, args...) }

func (s *selector) function() {
	s.check()
	s.describe()
	order := blockOrder(s.Func)
	for _, b := range order {
		s.blocks[b] = s.f.LowerBlock(b)
	}
	for _, b := range order {
		s.declarePhis(b)
	}
	s.build = mir.AtEnd(s.f.Blocks[0])
	s.receive()
	for _, b := range order {
		s.build, s.comparisons = mir.AtEnd(s.blocks[b]), map[word]comparison{}
		s.wakeLanes(b)
		for in := b.FirstNonPhi(); in != nil; in = in.Next() {
			s.at = in
			s.build.Lower(in)
			s.define(in, s.instruction(in))
		}
	}
	eraseDead(s.f)
	gcn.Publish(s.f)
	s.report()
}

func (s *selector) check() {
	switch conv := s.Func.CallConv; {
	case !slices.Contains(gcn.Processors(), s.CPU):
		s.unsupported("processor '%s' for code that is made from IR", s.CPU)
	case !s.HSA:
		s.unsupported("triple '%s' for code that is made from IR: the system must be amdhsa", s.run.Target.Triple)
	case s.layout.Bits(s.run.Module.PtrType(abi.Private)) != 32 || s.layout.Bits(s.run.Module.PtrType(abi.Local)) != 32 || s.layout.BigEndian:
		s.unsupported("data layout: it is not that of amdgcn")
	case !gcn.IsKernel(s.Func) && !isCallable(conv):
		s.unsupported("calling convention %s", conv)
	case s.Func.Type().Variadic:
		s.unsupported("function with variable arguments")
	}
	if branch := s.uniformity.Unstructured(s.Func); branch != nil {
		s.run.Unsupported(branch, "divergent branch in a function that is not structured: structurizecfg must come first")
	}
}

// describe fixes the registers that have a job, and notes what the later passes need.
func (s *selector) describe() {
	s.notes = &code.Notes{Values: map[*mir.Reg]ir.Value{}, Masks: map[*mir.Reg]*ir.Instr{}, LocalBytes: s.program.LocalBytes[s.Func]}
	s.Backend = s.notes
	if s.notes.LocalBytes > localMemory {
		s.run.Fail(s.at, "%v needs %d bytes of local memory, and there are %d", s.Func, s.notes.LocalBytes, localMemory)
	}
	callees := s.program.Callees[s.Func]
	if slices.Contains(callees, nil) {
		s.notes.CallsOut, callees = true, slices.Concat(callees, s.program.Callees[nil])
	}
	for _, callee := range callees {
		if callee != nil && !callee.Global().IsDeclaration() && callee.Global().Linkage != ir.AvailableExternally {
			s.notes.Callees = append(s.notes.Callees, callee)
		} else {
			s.notes.CallsOut = true
		}
	}
	if callees != nil {
		gcn.SetHasCalls(s.f)
	}
	s.Args = abi.EntryArgs(s.FuncInfo, s.program.Needs[s.Func])
	if !s.Entry {
		return
	}
	if kept, _ := s.Func.Attrs().Fn.GetQuoted("frame-pointer"); kept.Text == "all" || callees != nil && strings.HasPrefix(kept.Text, "non-leaf") {
		s.FP = gcn.FramePointer
	}
	if s.SP = gcn.StackPointer; !s.FlatScratch {
		if s.Resource = gcn.ScratchResource; callees == nil && s.SGPRLimit()/4*4-4 >= s.PreloadedSGPRs() {
			s.Resource = s.DefaultResource()
		}
	}
}

const localMemory = 65536

// define gives an IR value its words, and names the registers that were made for it.
func (s *selector) define(v ir.Local, words value) {
	if len(words) == 2 && !v.Type().IsVector() && !v.Type().IsAggregate() && words[0].reg != words[1].reg &&
		words[0].reg != nil && words[1].reg != nil && words[0].bank() == words[1].bank() {
		words = wordsOf(s.tuple(words, words[0].bank()).Reg)
	}
	s.values[v.ID()] = words
	for _, w := range words {
		if w.reg != nil && s.notes.Values[w.reg] == nil {
			s.notes.Values[w.reg] = v
		}
	}
}

func (s *selector) instruction(in *ir.Instr) value {
	switch in.Op {
	case ir.Br:
		s.branch(in)
	case ir.Ret, ir.Unreachable:
		s.leave(in)
	case ir.Alloca:
		s.alloca(in)
	case ir.Store:
		s.store(in)
	case ir.Fence:
		s.fence(in.Atomic(), true)
	case ir.Load:
		return s.load(in)
	case ir.AtomicRMW, ir.CmpXchg:
		return s.atomic(in)
	case ir.Call:
		return s.call(in)
	case ir.GetElementPtr:
		return s.elementPointer(in)
	case ir.Freeze:
		// An undefined constant is 0, and a register holds just one value.
		return s.get(in.Operand(0))
	case ir.BitCast:
		return s.unpack(in.Type(), s.pack(in.Operand(0).Type(), s.get(in.Operand(0))), 0)
	case ir.ExtractElement, ir.InsertElement, ir.ShuffleVector:
		return s.rearrange(in)
	case ir.ExtractValue, ir.InsertValue:
		return s.member(in)
	default:
		return s.elementwise(in, in.Operands(), s.scalarOperation)
	}
	return nil
}

func (s *selector) report() {
	var scalar, vector int
	for in := range s.f.Instrs() {
		if name := in.Op.Name; name[:2] == "S_" {
			scalar++
		} else if name[:2] == "V_" {
			vector++
		}
	}
	s.run.Remark(passes.Applied, "amdgpu-isel.selected", passes.Count("scalar", scalar, "scalar instruction"),
		passes.Count("vector", vector, "vector instruction"), passes.Count("lanes", s.Lanes, "lane"))
	for in := range s.Func.Instrs() {
		if words := s.values[in.ID()]; s.run.Recording() && !words.isScalar() && !s.uniformity.Divergent(in) &&
			!slices.ContainsFunc(in.Operands(), s.isInVector) {
			s.run.Remark(passes.Missed, "amdgpu-isel.uniform-in-vector", passes.Value("value", in))
		}
	}
}

func (s *selector) isInVector(v ir.Value) bool {
	local, ok := v.(ir.Local)
	return ok && (s.allocas[v] != nil || !s.values[local.ID()].isScalar())
}
