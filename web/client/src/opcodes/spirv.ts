import { anyOf, describer, type Family, tableOf } from "./table";

/** By the name without its Op. */
const single = tableOf(`
Nop: Does nothing.
Capability: Declares a feature that the module uses, and that a consumer must therefore have.
Extension: Declares an extension of SPIR-V that the module uses.
ExtInstImport: Gives an id to a set of extended instructions, such as OpenCL's maths.
ExtInst: Runs the named instruction of an imported set, such as sqrt of OpenCL's.
MemoryModel: Says how wide the module's pointers are, and whose rules its memory follows.
EntryPoint: Names a function that the host can launch, with the global variables that it uses.
ExecutionMode ExecutionModeId: Sets a property of an entry point, such as the size of its work-group.
Source: Records the language that the module was compiled from, for debugging.
SourceContinued: Holds more of the source text that OpSource began.
SourceExtension: Records an extension of the source language, for debugging.
String: Gives an id to a text, for debug information.
Name: Gives an id a name for people; it changes nothing.
MemberName: Gives a member of a struct a name for people; it changes nothing.
Line: Gives the instructions after it a place in the source.
NoLine: Ends the place in the source that OpLine gave.
ModuleProcessed: Records a tool or a flag that the module has been through.
Decorate DecorateId DecorateString: Attaches a property to an id, such as an alignment, a linkage or a built-in meaning.
MemberDecorate: Attaches a property, such as an offset, to a member of a struct.
DecorationGroup: Gives an id to a set of decorations, so that many ids can share it.
GroupDecorate: Attaches a set of decorations to several ids.
TypeVoid: Declares the type of no value.
TypeBool: Declares the type of true and false, which has no size in memory.
TypeInt: Declares an integer type by its width; in a kernel, the instructions say whether it is signed.
TypeFloat: Declares a floating-point type by its width.
TypeVector: Declares a vector type by its element and their number.
TypeMatrix: Declares a matrix type by its column and their number.
TypeArray: Declares an array type by its element and a constant length.
TypeRuntimeArray: Declares an array type whose length is known only at run time.
TypeStruct: Declares a struct type by its members.
TypeOpaque: Declares a named struct type whose members are not known.
TypePointer: Declares a pointer type by its storage class and what it points to.
TypeForwardPointer: Announces a pointer type before its declaration, so that a struct can point to itself.
TypeFunction: Declares a function type by its result and its parameters.
TypeImage: Declares an image type by its dimensions, format and access.
TypeSampler: Declares the type of samplers, which say how an image is filtered and addressed.
TypeSampledImage: Declares the type of an image that is combined with a sampler.
TypeEvent: Declares the type of the events that asynchronous copies are waited for by.
TypeDeviceEvent: Declares the type of the events of work that the device enqueues.
TypeQueue: Declares the type of queues of work on the device.
TypePipe: Declares the type of pipes, which carry packets between kernels.
TypeReserveId: Declares the type of reservations in a pipe.
Undef: Gives a value of a type with no particular content.
Constant: Declares an integer or a floating-point constant.
ConstantTrue: Declares the constant true.
ConstantFalse: Declares the constant false.
ConstantNull: Declares the constant of a type whose bits are all zero.
ConstantComposite: Declares a constant vector, array or struct from other constants.
ConstantSampler: Declares a constant sampler by its addressing and its filter.
SpecConstant SpecConstantTrue SpecConstantFalse: Declares a constant whose value the host may replace before the module is compiled.
SpecConstantComposite: Declares a vector, array or struct from constants that the host may replace.
SpecConstantOp: Declares a constant that is computed from others, such as an address within a global.
Variable: Reserves memory in a storage class, and gives a pointer to it.
Load: Reads a value through a pointer.
Store: Writes a value through a pointer.
CopyMemory: Copies the object at one pointer to another.
CopyMemorySized: Copies a number of bytes from one pointer to another.
AccessChain InBoundsAccessChain: Gives a pointer to a member or an element within an object.
PtrAccessChain: Steps a pointer by whole objects, and then into members and elements, as getelementptr does.
InBoundsPtrAccessChain: Steps a pointer by whole objects, and then into members and elements, with the promise to stay inside the object.
PtrEqual: Says whether two pointers are the same.
PtrNotEqual: Says whether two pointers differ.
LifetimeStart: Marks where a variable comes into use; its content is undefined before.
LifetimeStop: Marks where a variable goes out of use.
Function: Begins a function, with its result, its hints and its type.
FunctionParameter: Gives an id to the function's next parameter.
FunctionEnd: Ends a function.
FunctionCall: Calls a function, and gives its result.
Label: Begins a block, and gives it an id.
Phi: Takes the value that is listed for the block which control came from.
Branch: Jumps to a block.
BranchConditional: Jumps to the first block if a condition is true, and else to the second.
Switch: Jumps to the block whose case equals an integer, or else to the default.
SelectionMerge: Names the block where the ways of the next branch meet again.
LoopMerge: Names the block after a loop, and the one that leads back to its start.
Return: Returns from a function that has no result.
ReturnValue: Returns from a function with its result.
Unreachable: Promises that control never gets here.
CopyObject: Gives a value a second id.
Select: Picks the first or the second value by a condition, without branching.
CompositeConstruct: Builds a vector, an array or a struct from its parts.
CompositeExtract: Gives one part of a vector, an array or a struct.
CompositeInsert: Gives a copy of a vector, an array or a struct with one part replaced.
VectorExtractDynamic: Gives the element of a vector at an index that is known only at run time.
VectorInsertDynamic: Gives a copy of a vector with one element replaced, at an index that is known only at run time.
VectorShuffle: Builds a vector from the elements of two others, picked by constant indices.
VectorTimesScalar: Multiplies each element of a floating-point vector by one number.
Dot: Multiplies two floating-point vectors element by element, and adds the products.
SNegate: Subtracts an integer from zero.
FNegate: Flips the sign of a floating-point number.
UMod: Gives the remainder of an unsigned division.
SRem: Gives the remainder of a signed division, with the sign of the dividend.
SMod: Gives the remainder of a signed division, with the sign of the divisor.
FRem: Gives the remainder of a floating-point division, with the sign of the dividend.
FMod: Gives the remainder of a floating-point division, with the sign of the divisor.
IAddCarry: Adds two integers, and gives the sum and the carry.
ISubBorrow: Subtracts two integers, and gives the difference and the borrow.
UMulExtended SMulExtended: Multiplies two integers, and gives the low and the high half of the product.
ShiftLeftLogical: Shifts bits to the left, and fills with zeros.
ShiftRightLogical: Shifts bits to the right, and fills with zeros.
ShiftRightArithmetic: Shifts bits to the right, and fills with the sign bit.
BitwiseAnd: Keeps the bits that are set in both integers.
BitwiseOr: Sets the bits that are set in either integer.
BitwiseXor: Sets the bits in which two integers differ.
Not: Inverts every bit of an integer.
BitCount: Counts the bits that are set.
BitReverse: Reverses the order of the bits.
LogicalAnd: Is true if both conditions are.
LogicalOr: Is true if either condition is.
LogicalNot: Is true if a condition is false.
LogicalEqual: Is true if two conditions are both true or both false.
LogicalNotEqual: Is true if just one of two conditions is.
Any: Is true if any element of a vector of conditions is.
All: Is true if every element of a vector of conditions is.
IsNan: Says whether a floating-point number is a NaN.
IsInf: Says whether a floating-point number is infinite.
IsFinite: Says whether a floating-point number is neither infinite nor a NaN.
IsNormal: Says whether a floating-point number is finite, and neither zero nor denormal.
SignBitSet: Says whether the sign bit of a floating-point number is set.
Ordered: Says whether neither of two floating-point numbers is a NaN.
Unordered: Says whether either of two floating-point numbers is a NaN.
UConvert: Changes the width of an integer, by dropping high bits or filling with zeros.
SConvert: Changes the width of an integer, by dropping high bits or repeating the sign bit.
FConvert: Changes the width of a floating-point number.
ConvertPtrToU: Gives a pointer's address as an integer.
ConvertUToPtr: Makes a pointer from an integer.
Bitcast: Gives the same bits as another type, such as a pointer to something else.
PtrCastToGeneric: Converts a pointer of a known storage class to a generic one.
GenericCastToPtr: Converts a generic pointer to the storage class that it must be in.
GenericCastToPtrExplicit: Converts a generic pointer to a storage class, or gives null if it is not in that.
ControlBarrier: Waits until all work-items of a scope have reached it, and orders their accesses of memory.
MemoryBarrier: Orders this work-item's accesses of memory before and after it, without waiting for others.
AtomicLoad: Reads a value atomically.
AtomicStore: Writes a value atomically.
AtomicFlagTestAndSet: Atomically sets a flag, and says whether it was set before.
AtomicFlagClear: Atomically clears a flag.
GroupAsyncCopy: Starts a copy between global and work-group memory for the whole group, and gives an event to wait for.
GroupWaitEvents: Waits until the asynchronous copies of some events are finished.
GroupAll: Says whether a condition is true in every work-item of a group.
GroupAny: Says whether a condition is true in any work-item of a group.
GroupBroadcast: Gives every work-item of a group the value that one of them has.
SampledImage: Combines an image and a sampler, for sampling in the same block.
ImageSampleExplicitLod: Reads an image through a sampler, at a given level of detail.
ImageRead: Reads a texel of an image, with no sampler.
ImageWrite: Writes a texel of an image.
ImageQuerySize: Gives the dimensions of an image that has no levels of detail.
ImageQuerySizeLod: Gives the dimensions of an image at a level of detail.
AsmTargetINTEL: Names the target that inline assembly is written for.
AsmINTEL: Declares a piece of inline assembly, with its text and its constraints.
AsmCallINTEL: Runs a piece of inline assembly with arguments.
`);

const numbers: Record<string, string> = {
  I: "integer",
  S: "signed integer",
  U: "unsigned integer",
  F: "floating-point number",
};
const number = anyOf(numbers);
const one = (kind: string) => `${kind === "I" || kind === "U" ? "an" : "a"} ${numbers[kind]}`;

const operations: Record<string, string> = { Add: "Adds", Sub: "Subtracts", Mul: "Multiplies", Div: "Divides" };

const relations: Record<string, string> = {
  Equal: "equal to",
  NotEqual: "not equal to",
  LessThan: "less than",
  LessThanEqual: "at most",
  GreaterThan: "greater than",
  GreaterThanEqual: "at least",
};

const updates: Record<string, string> = {
  Exchange: "replaces a value in memory",
  CompareExchange: "replaces a value in memory if it is the expected one",
  CompareExchangeWeak: "replaces a value in memory if it is the expected one",
  Increment: "adds 1 to a value in memory",
  Decrement: "subtracts 1 from a value in memory",
  Add: "adds to a value in memory",
  Sub: "subtracts from a value in memory",
  Min: "keeps the smaller of a value in memory and an operand",
  Max: "keeps the larger of a value in memory and an operand",
  And: "clears the bits of a value in memory that an operand lacks",
  Or: "sets an operand's bits in a value in memory",
  Xor: "flips an operand's bits in a value in memory",
};

const totals: Record<string, string> = { Add: "sum", Min: "smallest", Max: "largest" };

const families: Family[] = [
  [`${number}${anyOf(operations)}`, (kind, operation) => `${operations[operation]} two ${numbers[kind]}s.`],
  [
    `${number}(Ord|Unord)?${anyOf(relations)}`,
    (kind, order, relation) =>
      `Says whether ${one(kind)} is ${relations[relation]} another${order && `; with a NaN it is ${order === "Unord"}`}.`,
  ],
  [`Convert${number}To${number}`, (from, to) => `Converts ${one(from)} to ${one(to)}.`],
  [
    `SatConvert${number}To${number}`,
    (from, to) => `Converts ${one(from)} to the nearest ${numbers[to]} that there is.`,
  ],
  [`Atomic[ISUF]?${anyOf(updates)}(?:EXT)?`, (update) => `Atomically ${updates[update]}, and gives the old value.`],
  [
    `Group${number}${anyOf(totals)}`,
    (kind, total) =>
      `Gives the ${totals[total]} of ${one(kind)} over the work-items of a group, or over those up to this one.`,
  ],
];

const describeFamily = describer(families);

export function describeSPIRV(opcode: string): string | undefined {
  const name = opcode.slice("Op".length);
  return single.get(name) ?? describeFamily(name);
}
