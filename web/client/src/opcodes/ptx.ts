import { tableOf } from "./table";

/** A name may have some of its modifiers; the longest that fits counts. */
const sentences = tableOf(`
abs: Gives the absolute value.
neg: Negates a number.
add: Adds two numbers.
add.cc: Adds two integers, and keeps the carry for a later addc.
addc: Adds two integers and the carry of an earlier add.cc.
sub: Subtracts the second number from the first.
sub.cc: Subtracts two integers, and keeps the borrow for a later subc.
subc: Subtracts an integer and the borrow of an earlier sub.cc.
mul: Multiplies two numbers.
mul.lo: Multiplies two integers, and keeps the low half of the product.
mul.hi: Multiplies two integers, and keeps the high half of the product.
mul.wide: Multiplies two integers into a product twice as wide.
mul24: Multiplies the low 24 bits of two integers.
mad madc: Multiplies two numbers, and adds a third.
fma: Multiplies two floating-point numbers and adds a third, rounding only once.
div: Divides the first number by the second.
rem: Gives the remainder of an integer division.
min: Gives the smaller of its operands.
max: Gives the larger of its operands.
sad: Adds the absolute difference of two integers to a third.
dp4a: Multiplies the four bytes of two words pairwise, and adds the products to a third word.
dp2a: Multiplies the two halves of a word with two bytes of another, and adds the products to a third word.
rcp: Gives 1 divided by a floating-point number.
sqrt: Gives the square root.
rsqrt: Approximates 1 divided by the square root.
sin: Approximates the sine of an angle in radians.
cos: Approximates the cosine of an angle in radians.
tanh: Approximates the hyperbolic tangent.
ex2: Approximates 2 to the power of a number.
lg2: Approximates the logarithm to base 2.
copysign: Gives the second number with the sign of the first.
testp: Sets a predicate to whether a floating-point number is of a class, such as finite or NaN.
and: Keeps the bits that are set in both operands.
or: Sets the bits that are set in either operand.
xor: Sets the bits in which the operands differ.
not: Inverts every bit.
shl: Shifts bits to the left; a count past the width gives 0.
shr: Shifts bits to the right, filling with the sign bit for a signed type and with zeros otherwise.
shf: Shifts the 64 bits of two registers as one, and keeps 32 of them.
popc: Counts the bits that are set.
clz: Counts the zero bits above the highest one that is set.
brev: Reverses the order of the bits.
bfe: Extracts a run of bits.
bfi: Inserts a run of bits into a value.
bfind: Finds the highest bit that is no sign bit.
fns: Finds the position of the nth set bit, counting from a given one.
bmsk: Makes a mask with a run of ones at a given place.
szext: Extends the low bits of a word, with the sign or with zeros as its type says.
prmt: Builds a word from four bytes that are picked out of two words.
setp: Compares two numbers, and sets a predicate to the outcome.
selp: Picks the first or the second value by a predicate.
mov: Copies a register, a constant or an address; with braces it packs or unpacks smaller registers.
cvt: Converts a number from the second type to the first.
cvta: Converts an address in the named space to a generic one.
cvta.to: Converts a generic address to one in the named space.
isspacep: Sets a predicate to whether a generic address lies in the named space.
ld: Reads memory through a generic address, whose space is found at run time.
st: Writes memory through a generic address, whose space is found at run time.
ld.param: Reads a parameter, or the result of a call.
st.param: Writes an argument of a call, or the function's own result.
ld.local: Reads local memory, which is the thread's own and holds its stack.
st.local: Writes local memory, which is the thread's own and holds its stack.
ld.shared: Reads shared memory, which is on the chip and common to a block of threads.
st.shared: Writes shared memory, which is on the chip and common to a block of threads.
ld.global: Reads global memory, which all threads and the host can reach.
st.global: Writes global memory, which all threads and the host can reach.
ld.global.nc: Reads global memory through a cache that is right only if nothing writes there meanwhile.
ld.const: Reads constant memory, which a kernel cannot change.
ldu: Reads memory that does not change, at an address that is the same for the whole warp.
prefetch prefetchu: Fetches the cache line of an address ahead of its use.
alloca: Reserves local memory of a size that is known only at run time, and gives its address.
stacksave: Gives the stack pointer, for a later stackrestore.
stackrestore: Sets the stack pointer back, which frees what alloca has reserved since.
atom: Atomically combines a value in memory with an operand, and gives the old value.
atom.cas: Atomically stores a new value if memory holds the expected one, and gives the old value.
atom.exch: Atomically stores a value, and gives the old one.
red: Atomically combines a value in memory with an operand, and gives nothing back.
membar fence: Orders this thread's accesses of memory before and after it, for the threads of the named scope.
fence.proxy: Orders accesses that reach the same memory by different ways, such as an alias or an asynchronous copy.
bra: Jumps to a label; after @, only in the threads whose predicate holds.
bra.uni: Jumps to a label, with the promise that all threads of the warp go the same way.
brx: Jumps to one of a list of labels, picked by an index.
call: Calls a function, with arguments that were written to parameters.
ret: Returns to the caller, or ends a kernel's thread.
exit: Ends the thread.
trap: Aborts the kernel, and reports that to the host.
brkpt: Stops the thread for a debugger.
nanosleep: Lets the thread sleep for about so many nanoseconds.
bar barrier: Waits until the threads of the block have all reached the barrier.
bar.arrive barrier.arrive: Counts the thread as having reached a barrier, and goes on without waiting.
bar.red barrier.red: Waits at a barrier, and combines a predicate of all the threads that reach it.
bar.warp: Waits until the threads of the warp that a mask names have all got here.
barrier.cluster: Arrives at, or waits for, the barrier of all the blocks in a cluster.
shfl: Reads a register of another thread of the warp.
vote: Combines a predicate of the warp's threads into all, any, all alike or a mask.
match: Finds the threads of the warp that have the same value.
redux: Combines a value of the warp's threads, and gives each the outcome.
activemask: Gives the mask of the warp's threads that are active here.
elect: Picks one of the warp's threads as a leader.
griddepcontrol: Lets dependent kernels start, or waits for those that this one depends on.
cp.async: Starts a copy from global to shared memory, and goes on without waiting for it.
cp.async.commit_group: Makes a group of the copies that were started since the last one.
cp.async.wait_group: Waits until at most so many groups of copies are unfinished.
cp.async.wait_all: Waits until all the thread's asynchronous copies are finished.
cp.async.mbarrier: Makes a barrier in memory count an arrival when the thread's asynchronous copies are finished.
mbarrier.init: Sets up a barrier in shared memory for a number of arrivals.
mbarrier.inval: Ends a barrier in shared memory, so that its bytes can be used otherwise.
mbarrier.arrive: Counts an arrival at a barrier in shared memory, and goes on without waiting.
mbarrier.arrive_drop: Counts an arrival at a barrier in shared memory, which expects one fewer from then on.
mbarrier.test_wait: Sets a predicate to whether a phase of a barrier in shared memory is complete.
mbarrier.pending_count: Gives how many arrivals a barrier in shared memory was still waiting for.
`);

/** Modifiers that stand between an instruction and what tells its kind. */
const incidental = /\.(volatile|relaxed|acquire|release|acq_rel|weak|mmio|cta|gpu|sys)(?=\.)/g;

export function describePTX(mnemonic: string): string | undefined {
  const plain = mnemonic.replace(incidental, "").replace(/^(atom)\.(global|shared)/, "$1");
  const parts = plain
    .split(/\.|::/)
    .filter((part, index) => index === 0 || !/^(ld|st)\./.test(plain) || part !== "cluster");
  return parts.map((_, index) => sentences.get(parts.slice(0, index + 1).join("."))).findLast(Boolean);
}
