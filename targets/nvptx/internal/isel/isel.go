// Package isel selects PTX instructions for IR, one IR instruction at a time.
//
// Vectors and aggregates are taken apart into scalars, and a scalar is one or more words: registers or
// constants of 1, 16, 32 or 64 bits. The bits of a word that an odd width leaves spare may hold anything,
// so a rule that they would disturb extends its operands first.
//
//	%q = udiv i24 %a, %b   ─►   and.b32 (%a)   and.b32 (%b)   div.u32
//
// It needs what the passes before it guarantee: no variadic function, and no copy of a variable length.
package isel

import (
	"slices"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/internal/phis"
	"github.com/passlens/passlens/targets/nvptx/internal/prepare"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// Pass is nvptx-isel.
func Pass() *passes.Pass {
	return &passes.Pass{
		Name: "nvptx-isel", Class: "NVPTX DAG->DAG Pattern Instruction Selection",
		Purpose: "Chooses PTX instructions for the IR, and makes a frame object of each alloca.",
		Scope:   passes.ModuleScope, Phase: passes.Selection, Fidelity: passes.OwnChoices, Required: true, OnModule: selectModule,
	}
}

// unit is what the functions of a module share.
type unit struct {
	run     *passes.Run
	module  *ir.Module
	layout  *ir.DataLayout
	target  ptx.Subtarget
	abi     *ptx.Interface
	opcodes map[mir.Opcode]*mir.Opcode
	fields  map[*ir.Type][]field
	rules   map[*ir.Func]rule
	// asmStatements numbers them, for ${:uid}.
	asmStatements int
}

// selector selects one function.
type selector struct {
	*unit
	f   *ir.Func
	out *mir.Func
	b   *mir.Builder
	// at is what is being selected.
	at        ir.Entity
	explained *ir.Instr
	// flushes says that arithmetic on floats treats subnormal numbers as zero.
	flushes bool

	values map[ir.Value][]scalar
	// places has the pointers that are a known offset from something. One that is not in values too is computed at each use.
	places map[ir.Value]place
	// runs has the machine blocks of each IR block, by its Index: a rule that loops or branches adds some.
	runs     [][]*mir.Block
	current  *ir.Block
	phis     map[*ir.Instr]*phi
	incoming phis.Inputs
}

func selectModule(r *passes.Run) {
	target := ptx.SubtargetOf(r.Module, r.Target.CPU, r.Target.Features)
	u := &unit{
		run: r, module: r.Module, layout: r.Module.DataLayout, target: target, abi: ptx.NewInterface(r.Module),
		opcodes: map[mir.Opcode]*mir.Opcode{}, fields: map[*ir.Type][]field{}, rules: map[*ir.Func]rule{},
	}
	if width := u.pointerWidth(ptx.Generic); u.layout.BigEndian || width != 32 && width != 64 {
		panic(diag.Unsupportedf(diag.Pos{}, "data layout for NVPTX, which is little-endian and has pointers of 32 or 64 bits"))
	}
	machine := mir.NewModule(r.Module)
	for _, f := range r.Module.Funcs() {
		if f.HasBody() && !f.Global().IsDeclaration() && f.Global().Linkage != ir.AvailableExternally {
			r.Enter(f)
			prepare.AlignForCopies(r, f)
			s := &selector{
				unit: u, f: f, out: machine.NewFunc(f), at: f.Entry(), flushes: flushesSubnormals(f),
				values: map[ir.Value][]scalar{}, places: map[ir.Value]place{}, phis: map[*ir.Instr]*phi{}, incoming: phis.Inputs{},
			}
			s.function()
		}
	}
	r.Machine = machine
}

func (s *selector) unsupported(format string, args ...any) { s.run.Unsupported(s.at, format, args...) }

// need refuses what the processor or the version of PTX is too old for.
func (s *selector) need(level ptx.Level, what string) {
	if s.target.Has(level) {
		return
	}
	err := diag.Unsupportedf(ir.PosOf(s.at), "%s on %s with PTX %s", what, s.target.CPU, s.target.Version())
	err.Hint = "It needs " + level.Flags(s.target.Level) + "."
	panic(err)
}

// explain says why an instruction became much code. It does so once, though a vector has many lanes.
func (s *selector) explain(code string, args ...passes.Arg) {
	if in, ok := s.at.(*ir.Instr); ok && in != s.explained {
		s.explained = in
		s.run.Remark(passes.Fact, code, append([]passes.Arg{passes.Value("value", in)}, args...)...)
	}
}

// lower makes the instructions from now on carry out e.
func (s *selector) lower(e ir.Entity) {
	s.at = e
	s.b.Lower(e)
}

// function goes in reverse postorder, so that a value is selected before any use but a phi's.
func (s *selector) function() {
	order := s.f.ReversePostorder()
	s.runs = make([][]*mir.Block, s.f.BlockLimit())
	for _, b := range order {
		s.runs[b.Index()] = []*mir.Block{s.out.LowerBlock(b)}
	}
	s.b = mir.AtEnd(s.head(s.f.Entry()))
	s.frame()
	for _, b := range order {
		s.placePhis(b)
	}
	var free []*ir.Instr
	for _, b := range order {
		s.current = b
		s.b.MoveTo(s.head(b), nil)
		if s.keepRolled(b); b == s.f.Entry() {
			s.parameters()
		}
		for in := range b.Instrs() {
			for _, record := range in.Records() {
				s.debugValue(record)
			}
			block, last := s.b.Block(), s.b.Block().Last()
			s.lower(in)
			if s.instruction(in); block.Last() == last && in.Op != ir.Phi && in.Op != ir.Alloca {
				free = append(free, in)
			}
		}
	}
	s.out.Blocks = nil
	for b := range s.f.Blocks() {
		s.out.Blocks = append(s.out.Blocks, s.runs[b.Index()]...)
	}
	s.out.Renumber()
	if s.module.Journal != nil {
		s.account(free)
	}
}

// account records what became of the instructions that took no code, so that they can still be followed.
func (s *selector) account(free []*ir.Instr) {
	definers := s.out.Definers()
	for _, in := range free {
		if words := wordsOf(s.values[in]); len(words) > 0 && !words[0].known {
			s.module.Journal.Replace(in, definers.Of(words[0].reg))
		} else if _, folded := s.places[in]; folded {
			for _, user := range in.Users() {
				s.module.Journal.Replace(in, user)
			}
		}
	}
}

func (s *selector) head(b *ir.Block) *mir.Block { return s.runs[b.Index()][0] }

func (s *selector) instruction(in *ir.Instr) {
	switch in.Op {
	case ir.Phi:
	case ir.Br, ir.Switch:
		s.branch(in)
	case ir.Ret:
		s.ret(in)
	case ir.Unreachable:
		// Without an end here, ptxas would see an edge into the next block, and might take threads to diverge there.
		s.emit("exit", mir.Terminator|mir.Barrier, "")
	case ir.Alloca:
		s.alloca(in)
	case ir.Load:
		s.load(in)
	case ir.Store:
		s.store(in)
	case ir.Fence:
		s.fence(in.Atomic())
	case ir.AtomicRMW:
		s.values[in] = s.modify(in.Atomic(), in.Operand(0), in.Operand(1), in.Align())
	case ir.CmpXchg:
		s.values[in] = s.compareAndSwap(in)
	case ir.Call:
		if in.Intrinsic() == "llvm.nvvm.internal.addrspace.wrap" {
			s.wrapParameter(in)
		} else {
			s.values[in] = s.call(in)
		}
	default:
		if !s.isFolded(in) {
			s.values[in] = s.operation(operation{in.Op, in.Type(), in.Operands(), in.ElemType(), in})
		}
	}
}

// operation is an instruction or a constant expression that only computes.
type operation struct {
	op       ir.Opcode
	t        *ir.Type
	operands []ir.Value
	elem     *ir.Type
	// in is nil for a constant expression.
	in *ir.Instr
}

func (s *selector) operation(o operation) []scalar {
	lanewise := func(rule func(args []scalar) scalar) []scalar { return s.lanewise(o.t, o.operands, rule) }
	switch op := o.op; {
	case op == ir.FNeg:
		return lanewise(func(args []scalar) scalar { return s.opposite(args[0]) })
	case op.IsBinary() && op.OnFloats():
		return lanewise(func(args []scalar) scalar { return s.floating(op, args[0], args[1]) })
	case op.IsBinary():
		return lanewise(func(args []scalar) scalar { return s.integer(op, args[0], args[1]) })
	case op == ir.ICmp:
		return lanewise(func(args []scalar) scalar { return s.whole(s.compare(o.in.Predicate(), args[0], args[1])) })
	case op == ir.FCmp:
		return lanewise(func(args []scalar) scalar { return s.whole(s.compareFloats(o.in.Predicate(), args[0], args[1])) })
	case op == ir.Select:
		return lanewise(func(args []scalar) scalar { return s.choice(args[0].words[0], args[1], args[2]) })
	case op == ir.BitCast:
		return s.regroup(s.value(o.operands[0]), s.leafTypes(o.t)...)
	case op.IsCast():
		return lanewise(func(args []scalar) scalar { return s.cast(op, args[0], o.operands[0].Type().Scalar(), o.t.Scalar()) })
	case op == ir.GetElementPtr:
		return lanewise(func(args []scalar) scalar { return s.elementAddress(o.elem, args) })
	case op == ir.Freeze:
		// Undef and poison are selected as 0, so every value is fixed already.
		return s.value(o.operands[0])
	case op == ir.ExtractValue:
		first := s.firstLeaf(o.operands[0].Type(), o.in.Indices())
		return s.value(o.operands[0])[first : first+len(s.leafTypes(o.t))]
	case op == ir.InsertValue:
		result := slices.Clone(s.value(o.operands[0]))
		copy(result[s.firstLeaf(o.t, o.in.Indices()):], s.value(o.operands[1]))
		return result
	case op == ir.ExtractElement:
		return s.extractElement(o.operands[0], o.operands[1])
	case op == ir.InsertElement:
		return s.insertElement(o.operands[0], o.operands[1], o.operands[2])
	case op == ir.ShuffleVector:
		return s.shuffle(o.operands[0], o.operands[1], o.operands[2])
	case op == ir.VAArg:
		s.unsupported("va_arg at instruction selection: run expand-variadics first")
	}
	s.unsupported("instruction %s for NVPTX", o.op)
	return nil
}

// lanewise applies a rule to each scalar of a result of type t. An operand that is one scalar goes to them all.
func (s *selector) lanewise(t *ir.Type, operands []ir.Value, rule func(args []scalar) scalar) []scalar {
	values := make([][]scalar, len(operands))
	for i, operand := range operands {
		values[i] = s.value(operand)
	}
	result := make([]scalar, len(s.leafTypes(t)))
	for lane := range result {
		args := make([]scalar, len(values))
		for i, v := range values {
			args[i] = v[min(lane, len(v)-1)]
		}
		result[lane] = rule(args)
	}
	return result
}
