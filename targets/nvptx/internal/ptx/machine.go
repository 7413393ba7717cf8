package ptx

import "github.com/passlens/passlens/mir"

// VRFrame names the physical register that holds the generic address of the frame. PTX calls it %SP.
//
// In machine IR an address is two operands: a base, and an immediate offset. The base is a register, a symbol or a frame index.
const VRFrame = "vrframe"

// VRFrameLocal holds the frame's address in the local space, and is %SPL. A frame index that has
// LocalAddress as its target flags is relative to it.
const (
	VRFrameLocal = "vrframelocal"
	LocalAddress = "nvptx-local"
)

// The classes of virtual register, by LLVM's names. Like PTX's own types, they say only how many bits there are.
const (
	Predicate = "b1"
	Bits16    = "b16"
	Bits32    = "b32"
	Bits64    = "b64"
)

// Shape is the Info of an instruction whose operands are not written as a plain list. An opcode's name is its mnemonic.
// In a Shape, ! stands for that, ? for the next operand, @ for the next two as an address, and ^ for the @ of a guard.
type Shape string

// The opcodes that are no instructions of PTX.
var (
	// CallStart and CallEnd enclose a call, with the slots that are declared for it.
	CallStart = &mir.Opcode{Name: "CALLSEQ_START", Traits: mir.SideEffects}
	CallEnd   = &mir.Opcode{Name: "CALLSEQ_END", Traits: mir.SideEffects}
	// Declare has the text of a declaration or another directive as its symbol.
	Declare = &mir.Opcode{Name: "DECLARE", Traits: mir.SideEffects}
)

// NoReturn is the first level that has the directive .noreturn.
var NoReturn = Level{SM: 30, PTX: 64}
