package scalar

// sroa splits each alloca of the entry block into the pieces that are used apart, and promotes the
// pieces as mem2reg does. It needs every access to be at a known offset, and the address not to escape.
// Copies and fills are split along with it. It leaves the graph alone.
//
//	%p = alloca { i32, i32 }
//	%y = getelementptr i8, ptr %p, i64 4   =>   uses of %v become %n
//	store i32 %n, ptr %y
//	%v = load i32, ptr %y

import (
	"slices"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/internal/semantics"
	"github.com/passlens/passlens/passes/internal/transform"
)

func sroaPass() *passes.Pass {
	return &passes.Pass{
		Name: "sroa", Class: "SROAPass", Scope: passes.FunctionScope, Fidelity: passes.OwnChoices,
		Purpose: "Splits structs and arrays on the stack into scalars, and turns those into SSA values.",
		Options: []passes.Option{
			{Name: "preserve-cfg", Purpose: "Leave the graph alone."},
			{Name: "modify-cfg", Purpose: "Allow new branches. LLVM makes them for some loads through a select; passlens never does."},
		},
		OnFunc: onFunc(sroa),
	}
}

// splitter is one round over the allocas.
type splitter struct {
	*job
	pending  worklist[*ir.Instr]
	ready    worklist[*ir.Instr] // to be promoted
	refusals map[*ir.Instr]refusal
}

func sroa(j *job) {
	// Promoting a variable that held another's address may free that one.
	for {
		s := &splitter{job: j, refusals: map[*ir.Instr]refusal{}}
		allocas := slices.DeleteFunc(slices.Collect(j.f.Entry().Instrs()), func(in *ir.Instr) bool { return in.Op != ir.Alloca })
		// One that is only copied waits until the other ends of the copies have shown where its fields are.
		for _, copiedOnly := range []bool{false, true} {
			for _, alloca := range allocas {
				if isOnlyCopied(alloca) == copiedOnly {
					s.pending.push(alloca)
				}
			}
		}
		for alloca := range s.pending.drain {
			if alloca.Block() != nil && !s.ready.has(alloca) {
				s.visit(alloca)
			}
		}
		if len(s.ready.items) > 0 {
			j.promote(s.ready.items)
			continue
		}
		for in := range j.f.Entry().Instrs() {
			if r, refused := s.refusals[in]; refused {
				j.missed(r.code, r.args...)
			}
		}
		return
	}
}

func isOnlyCopied(alloca *ir.Instr) bool {
	return !alloca.HasUser(func(in *ir.Instr) bool { return !in.IsLifetimeMarker() && !semantics.IsMemoryIntrinsic(in) })
}

func (s *splitter) refuse(alloca *ir.Instr, code string, use *ir.Instr) {
	s.refusals[alloca] = refusal{code, []passes.Arg{s.value("alloca", alloca), s.action("use", use), passes.Line("line", use)}}
}

func (s *splitter) visit(alloca *ir.Instr) {
	size, known := semantics.AllocaSize(alloca)
	plain := known && size == s.Module.DataLayout.Size(alloca.ElemType()) && !alloca.Has(ir.InAlloca|ir.SwiftError)
	if (!plain || !alloca.ElemType().IsAggregate()) && transform.PromotionBlocker(alloca) == nil {
		s.ready.push(alloca)
		return
	}
	if !plain {
		s.refuse(alloca, "sroa.no-size", alloca)
		return
	}
	uses := findSlices(alloca, size)
	if uses.blocker != nil {
		s.refuse(alloca, uses.why, uses.blocker)
		return
	}
	if s.untangle(uses) {
		s.pending.push(alloca)
		return
	}
	pieces := partition(alloca, uses.slices)
	// A piece that leaves out only the padding of a type would have that type, and its padding, again.
	if len(pieces) == 1 && !pieces[0].inRegister && (pieces[0].size() == size || pieces[0].typ == alloca.ElemType()) {
		s.refuse(alloca, "sroa.indivisible", pieces[0].obstacle)
		return
	}
	s.rewrite(alloca, uses, pieces)
}

// slice is one access of a run of an alloca's bytes.
type slice struct {
	byteRange
	ir.Use
	// divisible is set for an access that can be done in parts: a copy, a fill, or an integer that covers everything.
	divisible bool
}

// byteRange includes begin and not end.
type byteRange struct{ begin, end uint64 }

func (r byteRange) size() uint64 { return r.end - r.begin }

func (r byteRange) clip(other byteRange) byteRange {
	return byteRange{max(r.begin, other.begin), min(r.end, other.end)}
}

// allocaUses is everything that is done with an alloca's address.
type allocaUses struct {
	slices []slice
	// pointers are the alloca and those made from it, each after its operand.
	pointers []*ir.Instr
	// hints say something about the address, or touch no bytes.
	hints []ir.Use
	// choices are phis and selects of the address that are only loaded from.
	choices []*ir.Instr
	// blocker is a use that rules out splitting, and why is the code of the remark.
	blocker *ir.Instr
	why     string
}

func findSlices(alloca *ir.Instr, size uint64) *allocaUses {
	uses, offsets := &allocaUses{pointers: []*ir.Instr{alloca}}, []int64{0}
	for i := 0; i < len(uses.pointers); i++ {
		for _, use := range uses.pointers[i].Uses() {
			step, derived := derivation(use)
			if derived {
				uses.pointers, offsets = append(uses.pointers, use.User), append(offsets, offsets[i]+step)
			} else if uses.why = uses.add(use, offsets[i], size); uses.why != "" {
				uses.blocker = use.User
				return uses
			}
		}
	}
	// A copy within the alloca may overlap itself, so it is kept whole.
	ends := map[*ir.Instr]int{}
	for _, s := range uses.slices {
		ends[s.User]++
	}
	for i, s := range uses.slices {
		uses.slices[i].divisible = s.divisible && ends[s.User] == 1
	}
	return uses
}

// derivation is what a use adds to a pointer, if all it does is add a constant.
func derivation(use ir.Use) (step int64, ok bool) {
	switch in := use.User; {
	case !in.Type().IsPtr():
		return 0, false
	case in.Op == ir.GetElementPtr:
		return in.Module().DataLayout.Offset(in.ElemType(), in.Operands()[1:])
	default:
		return 0, in.Op == ir.BitCast || in.Op == ir.AddrSpaceCast
	}
}

// add files a use of the pointer at an offset, or returns the code of a remark that says why it cannot.
func (uses *allocaUses) add(use ir.Use, offset int64, size uint64) (why string) {
	in, layout := use.User, use.User.Module().DataLayout
	var length uint64
	var divisible bool
	switch {
	case in.Op == ir.Load, in.Op == ir.Store && use.Index == 1:
		t := semantics.AccessedType(in)
		length = semantics.LocationOf(in).Size
		divisible = in.IsSimple() && t.IsInt() && isPlainBits(layout, t) && length == size
	case semantics.IsMemoryIntrinsic(in) && use.Index < 2:
		if ir.IntOf(in.Operand(2)) == nil {
			return "sroa.variable"
		}
		length, divisible = ir.IntOf(in.Operand(2)).Uint64(), ir.IsZero(in.Operand(3))
	case transform.IsHint(in):
	case (in.Op == ir.Phi || in.Op == ir.Select) && canLoadEachChoice(in):
		if !slices.Contains(uses.choices, in) {
			uses.choices = append(uses.choices, in)
		}
		return ""
	case in.Op == ir.GetElementPtr:
		return "sroa.variable"
	default:
		return "sroa.escapes"
	}
	switch {
	case length == 0:
		uses.hints = append(uses.hints, use)
	case offset < 0 || uint64(offset) > size || length > size-uint64(offset):
		return "sroa.outside"
	default:
		uses.slices = append(uses.slices, slice{byteRange{uint64(offset), uint64(offset) + length}, use, divisible})
	}
	return ""
}
