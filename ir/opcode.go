package ir

// Opcode says what an instruction or a constant expression does.
//
// Operands are in the order of the text, with these exceptions and additions:
//
//	Br            the condition, if there is one; its blocks are the targets
//	Switch        the value and then the cases; its blocks are the default and then the cases'
//	Call, Invoke  the arguments, the bundles' inputs, and last the callee
//	Invoke        its blocks are the normal and the unwind target
//	Alloca        the number of elements, always
//	Phi           one value for each of its blocks
//	LandingPad    the clauses; one of array type is a filter
//	CatchSwitch   the parent pad; its blocks are the unwind target, if it has Unwinds, and the handlers
//	CatchPad, CleanupPad  the parent and then the arguments
type Opcode uint8

// The opcodes.
const (
	Invalid Opcode = iota
	Ret
	Br
	Switch
	IndirectBr
	Invoke
	Resume
	Unreachable
	CleanupRet
	CatchRet
	CatchSwitch
	CallBr
	FNeg
	Add
	FAdd
	Sub
	FSub
	Mul
	FMul
	UDiv
	SDiv
	FDiv
	URem
	SRem
	FRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	Alloca
	Load
	Store
	GetElementPtr
	Fence
	CmpXchg
	AtomicRMW
	Trunc
	ZExt
	SExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	FPTrunc
	FPExt
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast
	CleanupPad
	CatchPad
	ICmp
	FCmp
	Phi
	Call
	Select
	VAArg
	ExtractElement
	InsertElement
	ShuffleVector
	ExtractValue
	InsertValue
	LandingPad
	Freeze
	numOpcodes
)

type traits uint16

const (
	terminator traits = 1 << iota
	binaryOp
	castOp
	callOp
	ehPad
	commutative
	onFloats
	constExpr // may stand in a constant expression
)

var opcodes = [numOpcodes]struct {
	name   string
	traits traits
	flags  Flags // those written straight after the opcode
}{
	Ret:            {"ret", terminator, 0},
	Br:             {"br", terminator, 0},
	Switch:         {"switch", terminator, 0},
	IndirectBr:     {"indirectbr", terminator, 0},
	Invoke:         {"invoke", terminator | callOp, 0},
	Resume:         {"resume", terminator, 0},
	Unreachable:    {"unreachable", terminator, 0},
	CleanupRet:     {"cleanupret", terminator, 0},
	CatchRet:       {"catchret", terminator, 0},
	CatchSwitch:    {"catchswitch", terminator | ehPad, 0},
	CallBr:         {"callbr", terminator | callOp, 0},
	FNeg:           {"fneg", onFloats, FastMath},
	Add:            {"add", binaryOp | commutative | constExpr, NUW | NSW},
	FAdd:           {"fadd", binaryOp | commutative | onFloats, FastMath},
	Sub:            {"sub", binaryOp | constExpr, NUW | NSW},
	FSub:           {"fsub", binaryOp | onFloats, FastMath},
	Mul:            {"mul", binaryOp | commutative, NUW | NSW},
	FMul:           {"fmul", binaryOp | commutative | onFloats, FastMath},
	UDiv:           {"udiv", binaryOp, Exact},
	SDiv:           {"sdiv", binaryOp, Exact},
	FDiv:           {"fdiv", binaryOp | onFloats, FastMath},
	URem:           {"urem", binaryOp, 0},
	SRem:           {"srem", binaryOp, 0},
	FRem:           {"frem", binaryOp | onFloats, FastMath},
	Shl:            {"shl", binaryOp, NUW | NSW},
	LShr:           {"lshr", binaryOp, Exact},
	AShr:           {"ashr", binaryOp, Exact},
	And:            {"and", binaryOp | commutative, 0},
	Or:             {"or", binaryOp | commutative, Disjoint},
	Xor:            {"xor", binaryOp | commutative | constExpr, 0},
	Alloca:         {"alloca", 0, InAlloca | SwiftError},
	Load:           {"load", 0, 0},
	Store:          {"store", 0, 0},
	GetElementPtr:  {"getelementptr", constExpr, InBounds | NUSW | NUW},
	Fence:          {"fence", 0, 0},
	CmpXchg:        {"cmpxchg", 0, Weak | Volatile},
	AtomicRMW:      {"atomicrmw", 0, Volatile},
	Trunc:          {"trunc", castOp | constExpr, NUW | NSW},
	ZExt:           {"zext", castOp, NNeg},
	SExt:           {"sext", castOp, 0},
	FPToUI:         {"fptoui", castOp, 0},
	FPToSI:         {"fptosi", castOp, 0},
	UIToFP:         {"uitofp", castOp, NNeg},
	SIToFP:         {"sitofp", castOp, 0},
	FPTrunc:        {"fptrunc", castOp, FastMath},
	FPExt:          {"fpext", castOp, FastMath},
	PtrToInt:       {"ptrtoint", castOp | constExpr, 0},
	PtrToAddr:      {"ptrtoaddr", castOp | constExpr, 0},
	IntToPtr:       {"inttoptr", castOp | constExpr, 0},
	BitCast:        {"bitcast", castOp | constExpr, 0},
	AddrSpaceCast:  {"addrspacecast", castOp | constExpr, 0},
	CleanupPad:     {"cleanuppad", ehPad, 0},
	CatchPad:       {"catchpad", ehPad, 0},
	ICmp:           {"icmp", 0, SameSign},
	FCmp:           {"fcmp", onFloats, FastMath},
	Phi:            {"phi", 0, FastMath},
	Call:           {"call", callOp, FastMath},
	Select:         {"select", 0, FastMath},
	VAArg:          {"va_arg", 0, 0},
	ExtractElement: {"extractelement", constExpr, 0},
	InsertElement:  {"insertelement", constExpr, 0},
	ShuffleVector:  {"shufflevector", constExpr, 0},
	ExtractValue:   {"extractvalue", 0, 0},
	InsertValue:    {"insertvalue", 0, 0},
	LandingPad:     {"landingpad", ehPad, 0},
	Freeze:         {"freeze", 0, 0},
}

// String is the keyword.
func (op Opcode) String() string { return opcodes[op].name }

// Opcodes lists every opcode.
func Opcodes() []Opcode {
	all := make([]Opcode, 0, numOpcodes)
	for op := Invalid + 1; op < numOpcodes; op++ {
		all = append(all, op)
	}
	return all
}

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return opcodes[op].traits&terminator != 0 }

// IsBinary reports whether op is arithmetic or logic on two operands of the result's type.
func (op Opcode) IsBinary() bool { return opcodes[op].traits&binaryOp != 0 }

// IsCast reports whether op converts its operand to another type.
func (op Opcode) IsCast() bool { return opcodes[op].traits&castOp != 0 }

// IsCall reports whether op is call, invoke or callbr.
func (op Opcode) IsCall() bool { return opcodes[op].traits&callOp != 0 }

// IsEHPad reports whether op must come first in a block that is entered by unwinding.
func (op Opcode) IsEHPad() bool { return opcodes[op].traits&ehPad != 0 }

// IsCommutative reports whether op's two operands may be swapped.
func (op Opcode) IsCommutative() bool { return opcodes[op].traits&commutative != 0 }

// OnFloats reports whether op is floating-point arithmetic or comparison.
func (op Opcode) OnFloats() bool { return opcodes[op].traits&onFloats != 0 }

// InConstants reports whether LLVM 22 has a constant expression for op.
func (op Opcode) InConstants() bool { return opcodes[op].traits&constExpr != 0 }

// LeadingFlags are the flags that may be written straight after op.
func (op Opcode) LeadingFlags() Flags { return opcodes[op].flags }

// Flags are an instruction's yes-or-no properties.
type Flags uint32

// The flags, in the order in which they are printed.
const (
	Reassoc Flags = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
	InBounds // implies NUSW, which is set with it
	NUSW
	NUW
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InAlloca
	SwiftError
	Weak
	Volatile
	Tail
	MustTail
	NoTail
	// Cleanup is for a landingpad.
	Cleanup
	// Unwinds says that a catchswitch has an unwind target.
	Unwinds

	FastMath = Reassoc | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal | Contract | ApproxFunc
	// PoisonFlags are the promises that make a result poison when they are broken.
	PoisonFlags = NoNaNs | NoInfs | InBounds | NUSW | NUW | NSW | Exact | Disjoint | NNeg | SameSign
	tailKinds   = Tail | MustTail | NoTail
)

var flagNames = [...]string{
	"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "inbounds", "nusw", "nuw", "nsw", "exact",
	"disjoint", "nneg", "samesign", "inalloca", "swifterror", "weak", "volatile", "tail", "musttail", "notail",
}

// FlagNamed is what a keyword such as nsw or fast stands for, or 0.
func FlagNamed(keyword string) Flags {
	switch keyword {
	case "fast":
		return FastMath
	case "inbounds":
		return InBounds | NUSW
	}
	for i, name := range flagNames {
		if name == keyword {
			return 1 << i
		}
	}
	return 0
}

// appendFlags puts a space before each flag.
func appendFlags(text []byte, flags Flags) []byte {
	if flags&FastMath == FastMath {
		text, flags = append(text, " fast"...), flags&^FastMath
	}
	if flags&InBounds != 0 {
		flags &^= NUSW
	}
	for i := 0; i < len(flagNames) && flags>>i != 0; i++ {
		if flags&(1<<i) != 0 {
			text = append(append(text, ' '), flagNames[i]...)
		}
	}
	return text
}
