import { tableOf } from "./table";

export const ir = tableOf(`
ret: Returns to the caller, with the function's result if it has one.
br: Jumps to a block, or to one of two by a condition.
switch: Jumps to the block whose case equals an integer, or else to the default.
indirectbr: Jumps to a block whose address was computed, which must be one of those listed.
invoke: Calls a function, and goes on in one block if it returns and in another if it throws.
callbr: Runs inline assembly that may jump to one of the listed blocks.
resume: Goes on unwinding with an exception that a landing pad had stopped.
unreachable: Promises that control never gets here; if it does, the behaviour is undefined.
landingpad: Begins the block that an exception enters, and gives the exception and which clause it matched.
catchswitch: Lists the handlers that may catch an exception, in the style of Windows.
catchpad: Begins one handler of a catchswitch, and says what it catches.
catchret: Ends a handler and its exception, and goes on in an ordinary block.
cleanuppad: Begins code that runs while an exception passes through, such as a destructor.
cleanupret: Ends a clean-up, and lets its exception unwind further.
add: Adds two integers, wrapping round; with nsw or nuw an overflow gives poison.
sub: Subtracts the second integer from the first, wrapping round; with nsw or nuw an overflow gives poison.
mul: Multiplies two integers and keeps the low bits; with nsw or nuw an overflow gives poison.
udiv: Divides unsigned integers, rounding down; dividing by zero is undefined behaviour.
sdiv: Divides signed integers, rounding towards zero; dividing by zero or overflowing is undefined behaviour.
urem: Gives the remainder of an unsigned division.
srem: Gives the remainder of a signed division, which has the sign of the dividend.
shl: Shifts bits to the left and fills with zeros; a count of the width or more gives poison.
lshr: Shifts bits to the right and fills with zeros; a count of the width or more gives poison.
ashr: Shifts bits to the right and fills with the sign bit; a count of the width or more gives poison.
and: Keeps the bits that are set in both integers.
or: Sets the bits that are set in either integer; disjoint promises that none is set in both.
xor: Sets the bits in which two integers differ; with -1 it inverts the other.
fneg: Flips the sign bit of a floating-point number.
fadd: Adds two floating-point numbers.
fsub: Subtracts the second floating-point number from the first.
fmul: Multiplies two floating-point numbers.
fdiv: Divides the first floating-point number by the second.
frem: Gives the remainder of a floating-point division, as C's fmod does.
alloca: Reserves memory on the stack until the function returns, and gives its address.
load: Reads a value of the given type from an address.
store: Writes a value to an address.
getelementptr: Works out the address of an element or a member from a pointer and indices, without touching memory.
fence: Orders this thread's accesses of memory before and after it, as other threads see them.
cmpxchg: Atomically stores a new value if memory holds the expected one, and gives the old value and whether it did.
atomicrmw: Atomically combines a value in memory with an operand, and gives the old value.
trunc: Narrows an integer by dropping its high bits.
zext: Widens an integer by filling with zeros.
sext: Widens an integer by repeating its sign bit.
fptoui: Converts a floating-point number to an unsigned integer, towards zero; one that does not fit gives poison.
fptosi: Converts a floating-point number to a signed integer, towards zero; one that does not fit gives poison.
uitofp: Converts an unsigned integer to the nearest floating-point number.
sitofp: Converts a signed integer to the nearest floating-point number.
fptrunc: Rounds a floating-point number to a narrower type.
fpext: Widens a floating-point number, which keeps its value.
ptrtoint: Gives a pointer's bits as an integer, from which a usable pointer may be made again.
ptrtoaddr: Gives a pointer's address as an integer, without the right to access what it points to.
inttoptr: Makes a pointer from an integer.
bitcast: Gives the same bits as another type of the same size.
addrspacecast: Converts a pointer to one for the same memory in another address space, which may change its bits.
icmp: Compares two integers or pointers; a predicate that begins with s is signed, and with u unsigned.
fcmp: Compares two floating-point numbers; with a NaN, predicates that begin with o are false and with u true.
phi: Takes the value that is listed for the block which control came from.
select: Picks the first or the second value by a condition, without branching.
freeze: Turns undef or poison into some fixed value, and passes any other value on.
call: Calls a function, and goes on with its result when it returns.
tail: Marks a call that does not touch the caller's stack variables, so that it may become a jump.
musttail: Marks a call that must become a jump, so that the stack does not grow.
notail: Marks a call that must not become a jump.
va_arg: Reads the next argument of a variadic function, and advances the list.
extractelement: Gives the element of a vector at an index.
insertelement: Gives a copy of a vector with one element replaced.
shufflevector: Builds a vector from the elements of two others, picked by a constant mask.
extractvalue: Gives one member of a struct or an array that is held as a value.
insertvalue: Gives a copy of a struct or an array with one member replaced.
`);

/** The opcodes of machine IR that belong to no machine. */
export const pseudos = tableOf(`
PHI: Takes the register that is listed for the block which control came from.
COPY: Copies a register; it vanishes if both sides get the same one.
IMPLICIT_DEF: Says that a register has some value from here on, and makes no code.
KILL: Tells liveness that a register is redefined or ends here, and makes no code.
BUNDLE: Holds the instructions after it together, so that no pass parts them.
REG_SEQUENCE: Builds a tuple of registers from one register for each part.
INSERT_SUBREG: Gives a copy of a tuple of registers with one part replaced.
SUBREG_TO_REG: Puts a register into a wider one, whose other bits are known already.
INLINEASM: Stands for inline assembly, with the registers that it reads, writes and destroys.
LIFETIME_START: Marks where a stack object comes into use, so that objects which are never in use together can share a slot.
LIFETIME_END: Marks where a stack object goes out of use.
DBG_VALUE DBG_VALUE_LIST DBG_INSTR_REF: Tells the debugger where a source variable is from here on, and makes no code.
DBG_PHI: Tells the debugger which register holds the value of a phi that is gone, and makes no code.
DBG_LABEL: Tells the debugger where a source label is, and makes no code.
CFI_INSTRUCTION: Tells an unwinder how the frame has changed, and makes no code.
CALLSEQ_START ADJCALLSTACKUP: Begins a call's sequence, in which its arguments are put in place.
CALLSEQ_END ADJCALLSTACKDOWN: Ends a call's sequence, and gives up the room of its arguments.
DECLARE: Holds a PTX declaration, such as that of a call's parameter, until the assembly is printed.
CMPXCHG: Stands for cmpxchg until it is expanded into SPIR-V's exchange, a comparison and the pair of both.
SAMPLE: Stands for reading an image through a sampler, until it is expanded into two instructions that must stay together.
`);
