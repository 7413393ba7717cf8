package coro

import (
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// ABI is a way to lower one coroutine. coro-split calls SetUp, then BuildFrame and, if the
// coroutine still has a suspend point, Split. To report bad input, a method calls Coroutine.Run.Fail.
type ABI interface {
	// Name is what the frame's picture calls the ABI.
	Name() string
	// SetUp checks the coroutine's intrinsics, and adds those that may be left out.
	SetUp()
	// Rematerialisable reports whether an instruction may be computed again after a suspend
	// point, to keep its result out of the frame.
	Rematerialisable(in *ir.Instr) bool
	// BuildFrame sets Coroutine.Frame, and moves there all that must outlive a suspend.
	BuildFrame()
	// Split makes the functions that continue the coroutine, and lists them in Coroutine.Parts.
	Split()
}

// CustomABI makes the ABI for a coroutine that begins with llvm.coro.begin.custom.abi.
// standard is the one that its llvm.coro.id stands for; embed it to change only a part.
type CustomABI func(c *Coroutine, standard ABI) ABI

// Coroutine is a function that is being split.
type Coroutine struct {
	Run  *passes.Run
	Func *ir.Func
	// ID and Begin are the calls of llvm.coro.id and llvm.coro.begin, or of their variants.
	ID, Begin *ir.Instr
	// Suspends are in the order of the states. A final one is last.
	Suspends []*ir.Instr
	Ends     []*ir.Instr
	Frame    Frame
	Parts    []*ir.Func

	m        *ir.Module
	abi      ABI
	standard standardABI
	promise  *ir.Instr
	// queries ask for the frame's size or alignment, and inRamp whether they run in the ramp.
	queries, inRamp []*ir.Instr
	awaits          []*ir.Instr
	// transfers are the calls that resume another coroutine in place of returning.
	transfers     []*ir.Instr
	swiftErrorOps []*ir.Instr
	// unwinding are the blocks of the parts that had an unwinding llvm.coro.end.
	unwinding []*ir.Block
	// suspending finds the states by the blocks of their suspends. It and paths are for building the frame.
	suspending stateIndex
	paths      *paths
	flooder    flooder
	// addressBlock works out the addresses of the frame's allocas. Each part begins with a copy of it.
	addressBlock *ir.Block
	// picture is nil unless the run is recorded.
	picture *picture
}

// Frame is the memory in which a coroutine keeps its state.
type Frame struct {
	Type *ir.Type
	// Size and Align are those that LLVM reports. llvm.coro.size gives the size of Type, which may differ.
	Size, Align uint64
	// Pointer is the frame's address in the ramp.
	Pointer ir.Value

	slots  []*slot // by offset
	slotOf map[ir.Local]*slot
}

// standardABI is what the steps that all ABIs share ask of the one that llvm.coro.id stands for.
type standardABI interface {
	ABI
	rules() frameRules
	// frameLaidOut is called as soon as Coroutine.Frame is set.
	frameLaidOut()
	// lowerEnd puts what ends the ramp or a part in front of a coro.end, which the caller then erases.
	lowerEnd(end *ir.Instr, frame ir.Value, inRamp bool)
	// dropFrame replaces Begin in a coroutine that has no suspend point.
	dropFrame()
}

// frameRules are how the frames of ABIs differ.
type frameRules struct {
	// header comes first, at fixed offsets; index, if there is one, goes wherever it fits.
	header []*slot
	index  *slot
	// maxAlign is the most alignment that the frame's memory is sure to have, or 0.
	maxAlign uint64
	// trustsScopes says that an alloca's lifetime markers decide whether it is in the frame.
	trustsScopes bool
	// roundsUp makes the size a multiple of the alignment.
	roundsUp bool
}

// commonABI is the part of ABI that the standard ones share.
type commonABI struct{ *Coroutine }

// Rematerialisable holds for what is cheap and depends on its operands alone.
func (commonABI) Rematerialisable(in *ir.Instr) bool {
	switch in.Op {
	case ir.GetElementPtr, ir.ICmp, ir.FCmp, ir.Select:
		return true
	}
	return in.Op.IsCast() || in.Op.IsBinary()
}

func (a commonABI) BuildFrame() { a.buildFrame() }

// requireSuspends checks that the suspend points are of the kind that goes with the coroutine's id.
func (a commonABI) requireSuspends(intrinsic string) {
	for _, suspend := range a.Suspends {
		if suspend.Intrinsic() != intrinsic {
			a.Run.Fail(suspend, "a coroutine that has %s suspends with %s, not %s", a.ID.Intrinsic(), intrinsic, suspend.Intrinsic())
		}
	}
}

// continuationABI is the part that retcon and async share: each suspend point gets a function of its own.
type continuationABI struct{ commonABI }

func (a continuationABI) dropFrame() { a.Begin.ReplaceWith(a.m.Poison(a.Begin.Type())) }

// placeFrame makes the ramp keep its frame at an address, and forgets what held only while it never returned.
func (a continuationABI) placeFrame(address ir.Value) {
	a.Begin.ReplaceUses(address)
	a.Frame.Pointer = address
	removeFnAttr(a.Func, "noreturn")
	attrs := a.Func.Attrs()
	attrs.Ret = a.m.RemoveAttrs(attrs.Ret, "noalias", "nonnull")
	a.Func.SetAttrs(attrs)
}
