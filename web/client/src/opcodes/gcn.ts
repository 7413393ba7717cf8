import { anyOf, describer, type Family, tableOf } from "./table";

const single = tableOf(`
s_branch: Jumps to a label, for the whole wave.
s_cbranch_scc0: Jumps if SCC, the scalar condition bit, is clear.
s_cbranch_scc1: Jumps if SCC, the scalar condition bit, is set.
s_cbranch_execz: Jumps if no lane is active, which skips code that would do nothing.
s_cbranch_execnz: Jumps if any lane is active.
s_cbranch_vccz: Jumps if no bit of VCC is set.
s_cbranch_vccnz: Jumps if any bit of VCC is set.
s_getpc_b64: Gives the address of the next instruction, in a pair of SGPRs.
s_setpc_b64: Jumps to the address in a pair of SGPRs, which is how a function returns and how a branch goes far.
s_swappc_b64: Calls the address in one pair of SGPRs, and leaves the return address in another.
s_endpgm: Ends the wave.
s_code_end: Fills the space behind the code, so that fetching ahead meets no stray bytes.
s_barrier: Waits until all waves of the work-group have reached it.
s_nop: Does nothing for one cycle more than its operand, which keeps two instructions apart.
s_sleep: Lets the wave sleep for about 64 cycles times its operand.
s_trap: Enters the trap handler, as for an abort or a breakpoint.
s_waitcnt: Waits until no more than the given numbers of memory operations are unfinished.
s_waitcnt_vscnt: Waits until no more than the given number of vector stores are unfinished.
s_waitcnt_depctr: Waits until the results of earlier arithmetic may be used.
s_clause: Keeps the next memory instructions together, with no other wave's between them.
s_delay_alu: Says which earlier results the next instructions need, so that the wave waits for those.
s_setreg_b32: Writes an SGPR to a hardware register, such as the base of scratch memory.
s_getreg_b32: Reads a hardware register into an SGPR.
s_movk_i32: Copies a 16-bit constant, extended with its sign, to an SGPR.
s_addk_i32: Adds a 16-bit constant, extended with its sign, to an SGPR.
s_bitset0_b32: Clears one bit of an SGPR.
s_bitcmp1_b32: Sets SCC to one bit of an SGPR.
v_readlane_b32: Copies one lane of a VGPR to an SGPR whatever EXEC is, which is how a spilled SGPR comes back.
v_writelane_b32: Copies an SGPR into one lane of a VGPR whatever EXEC is, which is how an SGPR is spilled without memory.
v_readfirstlane_b32: Copies the first active lane of a VGPR to an SGPR.
v_accvgpr_read_b32: Copies an AGPR to a VGPR, in each active lane.
v_accvgpr_write_b32: Copies a VGPR or a constant to an AGPR, in each active lane.
v_cndmask_b32: In each active lane, takes the second value if the lane's bit of a mask is set, and else the first.
v_bfrev_b32: Reverses the order of 32 bits, in each active lane.
v_ffbh_u32 v_clz_i32_u32: Counts the zero bits above the highest one that is set, or gives -1 for 0, in each active lane.
v_ffbl_b32 v_ctz_i32_b32: Counts the zero bits below the lowest one that is set, or gives -1 for 0, in each active lane.
v_bcnt_u32_b32: Counts the bits that are set and adds a value, in each active lane.
v_mbcnt_lo_u32_b32: Counts the bits of a mask's low half that belong to lower lanes and adds a value, which is how a lane finds its number.
v_mbcnt_hi_u32_b32: Counts the bits of a mask's high half that belong to lower lanes and adds a value, which is how a lane finds its number.
ds_bpermute_b32: Lets each active lane read a value of another lane, without touching memory.
buffer_wbinvl1_vol: Drops the volatile lines of the first-level vector cache, so that later loads see others' stores.
buffer_wbl2: Writes the second-level cache back to memory, so that other devices see earlier stores.
buffer_invl2: Drops lines of the second-level cache, so that later loads see other devices' stores.
buffer_gl0_inv: Empties the vector cache nearest to the lanes, so that later loads see others' stores.
buffer_gl1_inv: Empties the cache that an array of shaders shares, so that later loads see others' stores.
si_if: Switches off the lanes that do not enter a branch and saves what is needed to switch them on again; it becomes operations on EXEC.
si_else: Switches over to the lanes that did not enter a branch; it becomes operations on EXEC.
si_loop: Goes round a loop again while any lane has to; it becomes operations on EXEC.
si_end_cf: Switches on again the lanes that a branch or a loop had switched off.
si_call: Calls a function; it is printed as s_swappc_b64.
si_return: Returns from a function; it is printed as s_setpc_b64.
si_pc_add_rel_offset: Works out a global's address from the program counter, in a pair of SGPRs.
si_spill_s32_to_vgpr: Spills an SGPR into one lane of a VGPR; it becomes v_writelane_b32.
si_restore_s32_from_vgpr: Reloads an SGPR from one lane of a VGPR; it becomes v_readlane_b32.
`);

const kinds: Record<string, string> = { b: "value", u: "unsigned integer", i: "signed integer", f: "float" };
const type = String.raw`([buif]\d+)`;
const one = (name: string) => `a ${name.slice(1)}-bit ${kinds[name.charAt(0)]}`;
const two = (name: string) => `two ${name.slice(1)}-bit ${kinds[name.charAt(0)]}s`;
const where = (unit: string) => (unit === "s" ? "once for the whole wave" : "in each active lane");

/** In these, 1 and 2 stand for one or two operands of the instruction's type. */
const operations: Record<string, string> = {
  mov: "Copies 1",
  add: "Adds 2",
  add_nc: "Adds 2",
  add_co: "Adds 2 and gives the carry",
  addc: "Adds 2 and a carry",
  addc_co: "Adds 2 and a carry",
  add_co_ci: "Adds 2 and a carry",
  sub: "Subtracts 2",
  sub_nc: "Subtracts 2",
  sub_co: "Subtracts 2 and gives the borrow",
  subb: "Subtracts 2 and a borrow",
  subb_co: "Subtracts 2 and a borrow",
  sub_co_ci: "Subtracts 2 and a borrow",
  subrev: "Subtracts the first of 2 from the second",
  mul: "Multiplies 2",
  mul_lo: "Multiplies 2 and keeps the low half",
  mul_hi: "Multiplies 2 and keeps the high half",
  fma: "Multiplies 2 and adds a third with one rounding",
  fmac: "Multiplies 2 and adds that to the result's register with one rounding",
  min: "Gives the smaller of 2",
  max: "Gives the larger of 2",
  and: "Keeps the bits that are set in both of 2",
  andn2: "Keeps the bits that only the first of 2 has",
  or: "Sets the bits that are set in either of 2",
  orn2: "Sets the bits that the first of 2 has or the second lacks",
  xor: "Sets the bits in which 2 differ",
  not: "Inverts the bits of 1",
  lshl: "Shifts 1 to the left",
  lshr: "Shifts 1 to the right and fills with zeros",
  ashr: "Shifts 1 to the right and fills with its sign",
  lshlrev: "Shifts 1 to the left by the count that comes first",
  lshrrev: "Shifts 1 to the right by the count that comes first and fills with zeros",
  ashrrev: "Shifts 1 to the right by the count that comes first and fills with its sign",
  cselect: "Picks the first of 2 if SCC is set and else the second",
  ldexp: "Multiplies 1 by a power of two",
  floor: "Rounds 1 down to a whole number",
  ceil: "Rounds 1 up to a whole number",
  trunc: "Rounds 1 towards zero to a whole number",
  rndne: "Rounds 1 to the nearest whole number with ties to even",
  rcp: "Approximates the reciprocal of 1",
  rsq: "Approximates the reciprocal square root of 1",
  sqrt: "Approximates the square root of 1",
  exp: "Approximates two to the power of 1",
  log: "Approximates the logarithm to base two of 1",
  sin: "Approximates the sine of 1 that counts whole turns",
  cos: "Approximates the cosine of 1 that counts whole turns",
  div_scale: "Scales an operand of a division of 2 so that the steps which follow lose no bits",
  div_fmas: "Does the last multiply and add of a division of 2 and undoes the scaling if VCC says so",
  div_fixup: "Puts right a quotient of 2 where zeros, infinities or NaNs are involved",
};

const relations: Record<string, string> = {
  eq: "equal to",
  ne: "not equal to",
  lg: "less or greater than",
  lt: "less than",
  le: "at most",
  gt: "greater than",
  ge: "at least",
  o: "comparable with",
  u: "not comparable with",
  neq: "not equal to, or not comparable with,",
  nlg: "equal to, or not comparable with,",
  nlt: "at least, or not comparable with,",
  nle: "greater than, or not comparable with,",
  ngt: "at most, or not comparable with,",
  nge: "less than, or not comparable with,",
};

const memories: Record<string, string> = {
  global: "global memory",
  flat: "whichever memory a generic address lies in",
  scratch: "scratch memory, the lane's own stack",
  buffer: "the buffer that four SGPRs describe, such as the scratch memory of spills",
  ds: "LDS, the memory that a work-group shares",
};

const updates: Record<string, string> = {
  swap: "replaces the value",
  wrxchg: "replaces the value",
  storexchg: "replaces the value",
  cmpswap: "replaces the value if it is the expected one",
  cmpst: "replaces the value if it is the expected one",
  cmpstore: "replaces the value if it is the expected one",
  add: "adds to the value",
  sub: "subtracts from the value",
  "[su]?min": "keeps the smaller of the value and an operand",
  "[su]?max": "keeps the larger of the value and an operand",
  and: "clears the bits of the value that an operand lacks",
  or: "sets an operand's bits in the value",
  xor: "flips an operand's bits in the value",
  inc: "counts the value up, back to 0 at a limit",
  dec: "counts the value down, back to a limit at 0",
};

const size = String.raw`([us]?byte|[us]?short|dword(?:x\d+)?|[bui]\d+)`;

function bytesOf(name: string): string {
  const words = /dword(?:x(\d+))?/.exec(name);
  const count = words ? 4 * Number(words[1] ?? 1) : /byte/.test(name) ? 1 : /short/.test(name) ? 2 : +name.slice(1) / 8;
  return count === 1 ? "a byte" : `${count} bytes`;
}

const banks: Record<string, string> = { s: "SGPRs", v: "VGPRs", a: "AGPRs", av: "VGPRs or AGPRs" };

const families: Family[] = [
  [
    `([sv])_${anyOf(operations)}_${type}`,
    (unit, operation, name) =>
      `${operations[operation]?.replace(/[12]/, (count) => (count === "1" ? one(name) : two(name)))}, ${where(unit)}.`,
  ],
  [
    `([sv])_cmp_${anyOf(relations)}_${type}`,
    (unit, relation, name) =>
      `Sets ${unit === "s" ? "SCC" : "each active lane's bit of a mask"} to whether one${one(name).slice(1)} is ${relations[relation]} another.`,
  ],
  [`v_cvt_${type}_${type}`, (to, from) => `Converts ${one(from)} to ${one(to)}, ${where("v")}.`],
  [
    String.raw`s_(and|or|xor)_saveexec_b\d+`,
    (operation) =>
      `Saves EXEC, the mask of active lanes, and then ${{ and: "leaves on only", or: "switches on", xor: "flips" }[operation]} the lanes of an operand.`,
  ],
  [`s_load_${size}`, (name) => `Reads ${bytesOf(name)} of memory into SGPRs, ${where("s")}.`],
  [
    `${anyOf(memories)}_(?:(load|read)|store|write)_${size}`,
    (memory, loads, name) =>
      `Each active lane ${loads ? "reads" : "writes"} ${bytesOf(name)} ${loads ? "from" : "to"} ${memories[memory]}.`,
  ],
  ...Object.entries(updates).map(
    ([update, does]): Family => [
      String.raw`${anyOf(memories)}_(?:atomic_)?${update}(?:_rtn)?(?:_x2|_[bui]\d+)?`,
      (memory) => `Each active lane atomically ${does}, at an address in ${memories[memory]}.`,
    ],
  ),
  [
    String.raw`si_spill_(wwm_)?${anyOf(banks)}(\d+)_(?:(save)|restore)`,
    (whole, bank, bits, saves) =>
      `Stands for ${saves ? "spilling" : "reloading"} ${bits} bits of ${banks[bank]}${whole && " in all lanes, active or not"}, until a later pass writes the instructions for that.`,
  ],
];

const describeFamily = describer(families);

/** What machine IR adds to a mnemonic to name an encoding or a way of addressing. */
const encoding = /(_(e32|e64|term|return|imm|gfx9|offen|offset|saddr|st|svs|rtn))+$/;

/** Takes a mnemonic, or the name that machine IR has for it. */
export function describeGCN(opcode: string): string | undefined {
  const name = opcode.toLowerCase();
  const mnemonic = single.has(name) ? name : name.replace(encoding, "");
  return single.get(mnemonic) ?? describeFamily(mnemonic);
}
