// Package gcn describes AMD's GCN and RDNA processors as LLVM's back end sees them: their
// registers, how many of those a function may use, and which ones have a fixed job.
package gcn

import (
	"strconv"
	"strings"
)

// Reg is a physical register, or a tuple of consecutive ones. The zero Reg is no register.
type Reg uint32

// Every 32-bit register has a unit number. Those below 128 are the hardware's own encodings.
// A Reg is its first unit, its width in units, and which half of the unit it is, if only one.
const (
	unitTTMP  = 108
	unitOther = 128
	unitVGPR  = 256
	unitAGPR  = 512
	// Units is the number of 32-bit registers of all banks.
	Units = 768

	unitMask   = 1<<10 - 1
	widthShift = 10
	one        = Reg(1) << widthShift
	two        = Reg(2) << widthShift
	low16      = Reg(1) << 16
	high16     = Reg(2) << 16
)

// The most registers that any processor has in a bank.
const (
	SGPRs = 106
	VGPRs = 256
)

// Registers that have names of their own.
const (
	NoReg         Reg = 0
	VCC               = two | 106
	VCCLo             = one | 106
	VCCHi             = one | 107
	M0                = one | 124
	Null              = one | 125
	Exec              = two | 126
	FlatScratch       = two | 128
	FlatScratchLo     = one | 128
	FlatScratchHi     = one | 129
	SCC               = one | 130
	Mode              = one | 131
	// These three stand for the real ones until the frame is laid out.
	StackPointerPlaceholder = one | 132
	FramePointerPlaceholder = one | 133
	ResourcePlaceholder     = one | 134
)

var namedRegs = [...]struct {
	name string
	reg  Reg
}{
	{"exec", Exec}, {"scc", SCC}, {"vcc", VCC}, {"mode", Mode}, {"m0", M0},
	{"exec_lo", one | 126}, {"exec_hi", one | 127}, {"vcc_lo", VCCLo}, {"vcc_hi", VCCHi}, {"sgpr_null", Null},
	{"flat_scr", FlatScratch}, {"flat_scr_lo", FlatScratchLo}, {"flat_scr_hi", FlatScratchHi},
	{"sp_reg", StackPointerPlaceholder}, {"fp_reg", FramePointerPlaceholder}, {"private_rsrc_reg", ResourcePlaceholder},
	{"sgpr_null64", one | 135}, {"pc_reg", one | 136}, {"lds_direct", one | 137},
	{"xnack_mask", two | 138}, {"xnack_mask_lo", one | 138}, {"xnack_mask_hi", one | 139},
	{"tba", two | 140}, {"tba_lo", one | 140}, {"tba_hi", one | 141},
	{"tma", two | 142}, {"tma_lo", one | 142}, {"tma_hi", one | 143},
	{"src_shared_base", two | 144}, {"src_shared_base_lo", one | 144},
	{"src_shared_limit", two | 146}, {"src_shared_limit_lo", one | 146},
	{"src_private_base", two | 148}, {"src_private_base_lo", one | 148},
	{"src_private_limit", two | 150}, {"src_private_limit_lo", one | 150},
	{"src_vccz", one | 152}, {"src_execz", one | 153}, {"src_scc", one | 154}, {"src_pops_exiting_wave_id", one | 155},
}

// Bank is a kind of register.
type Bank uint8

// The banks. Special holds VCC, EXEC, M0, SCC and the others that have names and no numbers.
const (
	Scalar Bank = iota
	Vector
	Accumulator
	Trap
	Special
)

var banks = [...]struct {
	name, short string
	first, size int
}{
	Scalar:      {"sgpr", "s", 0, SGPRs},
	Vector:      {"vgpr", "v", unitVGPR, VGPRs},
	Accumulator: {"agpr", "a", unitAGPR, VGPRs},
	Trap:        {"ttmp", "ttmp", unitTTMP, 16},
}

// Tuple is the registers first to first+width-1 of a numbered bank.
func Tuple(bank Bank, first, width int) Reg {
	return Reg(banks[bank].first+first) | Reg(width)<<widthShift
}

// SGPR is the scalar register sN.
func SGPR(n int) Reg { return Tuple(Scalar, n, 1) }

// VGPR is the vector register vN.
func VGPR(n int) Reg { return Tuple(Vector, n, 1) }

// Unit numbers the first 32-bit register of r among those of all banks, below Units.
func (r Reg) Unit() int { return int(r & unitMask) }

// Width counts the 32-bit registers in r. Half a register counts as one.
func (r Reg) Width() int { return int(r >> widthShift & 63) }

// IsHalf reports whether r is 16 bits of a register.
func (r Reg) IsHalf() bool { return r&(low16|high16) != 0 }

// Bank is the bank of r.
func (r Reg) Bank() Bank {
	for bank := range banks {
		if n := int(r&unitMask) - banks[bank].first; r != NoReg && n >= 0 && n < banks[bank].size {
			return Bank(bank)
		}
	}
	return Special
}

// IsVector reports whether r has a lane for each work item.
func (r Reg) IsVector() bool { return r.Unit() >= unitVGPR }

// Index is the number of r's first register in its bank: 4 for s[4:5]. A special one gives its unit.
func (r Reg) Index() int {
	if bank := r.Bank(); bank != Special {
		return r.Unit() - banks[bank].first
	}
	return r.Unit()
}

// Part is the i-th 32-bit register of r.
func (r Reg) Part(i int) Reg { return r.Slice(i, 1) }

// Slice is width registers of r, from its i-th.
func (r Reg) Slice(i, width int) Reg { return Reg(r.Unit()+i) | Reg(width)<<widthShift }

// Overlaps reports whether two registers share any bits.
func (r Reg) Overlaps(other Reg) bool {
	from, to := r.halves()
	otherFrom, otherTo := other.halves()
	return from < otherTo && otherFrom < to
}

// halves is the range of 16-bit halves that r covers.
func (r Reg) halves() (from, to int) {
	from = 2 * int(r&unitMask)
	to = from + 2*int(r>>widthShift&63)
	if r&low16 != 0 {
		to--
	}
	if r&high16 != 0 {
		from++
	}
	return from, to
}

// String is the name of r in MIR, without its dollar sign: sgpr4_sgpr5.
func (r Reg) String() string { return string(r.AppendName(nil)) }

// AppendName appends the name of r in MIR, without its dollar sign.
func (r Reg) AppendName(b []byte) []byte {
	switch bank := r.Bank(); {
	case r&low16 != 0:
		return append(r.Part(0).AppendName(b), "_lo16"...)
	case r&high16 != 0:
		return append(r.Part(0).AppendName(b), "_hi16"...)
	case bank != Special:
		for i := range r.Width() {
			if i > 0 {
				b = append(b, '_')
			}
			b = strconv.AppendInt(append(b, banks[bank].name...), int64(r.Index()+i), 10)
		}
		return b
	}
	for _, named := range namedRegs {
		if named.reg == r {
			return append(b, named.name...)
		}
	}
	return append(b, "noreg"...)
}

// Asm is the name of r in assembly: s[4:5].
func (r Reg) Asm() string {
	switch bank := r.Bank(); {
	case r&low16 != 0:
		return r.Part(0).Asm() + ".l"
	case r&high16 != 0:
		return r.Part(0).Asm() + ".h"
	case r == Null:
		return "null"
	case bank == Special:
		return strings.Replace(r.String(), "flat_scr", "flat_scratch", 1)
	case r.Width() == 1:
		return banks[bank].short + strconv.Itoa(r.Index())
	default:
		return banks[bank].short + "[" + strconv.Itoa(r.Index()) + ":" + strconv.Itoa(r.Index()+r.Width()-1) + "]"
	}
}

// IsTupleWidth reports whether there are tuples of so many registers.
func IsTupleWidth(width int) bool { return width >= 1 && width <= 12 || width == 16 || width == 32 }

// ScalarAlignment is what the number of the first SGPR of a tuple must be a multiple of.
func ScalarAlignment(width int) int {
	if width <= 2 {
		return width
	}
	return 4
}

// ParseReg finds a register by its name in MIR, without its dollar sign.
func ParseReg(name string) (Reg, bool) {
	half := NoReg
	if whole, ok := strings.CutSuffix(name, "_lo16"); ok {
		name, half = whole, low16
	} else if whole, ok := strings.CutSuffix(name, "_hi16"); ok {
		name, half = whole, high16
	}
	r := parseWhole(name)
	if r == NoReg || half != NoReg && r.Width() != 1 {
		return NoReg, false
	}
	return r | half, true
}

func parseWhole(name string) Reg {
	for bank, b := range banks {
		rest, ok := strings.CutPrefix(name, b.name)
		digits, _, _ := strings.Cut(rest, "_")
		if !ok || digits == "" {
			continue
		}
		first, err := strconv.Atoi(digits)
		width := 1 + strings.Count(rest, "_")
		if err != nil || first < 0 || first >= b.size || first+width > b.size || !IsTupleWidth(width) {
			return NoReg
		}
		r := Tuple(Bank(bank), first, width)
		var spelled [64]byte
		if !r.IsVector() && first%ScalarAlignment(width) != 0 || string(r.AppendName(spelled[:0])) != name {
			return NoReg
		}
		return r
	}
	for _, named := range namedRegs {
		if named.name == name {
			return named.reg
		}
	}
	return NoReg
}
