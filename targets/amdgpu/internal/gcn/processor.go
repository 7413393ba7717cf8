package gcn

import (
	"slices"
	"strings"
)

// Subtarget is a processor with the features that a function is compiled for.
type Subtarget struct {
	CPU string
	// Generation is the major version: 9 for gfx900, 10 for gfx1030.
	Generation int
	// Lanes is the size of a wave, 32 or 64.
	Lanes int
	// FlatScratch says that the stack is reached by SCRATCH_* instructions, and not by BUFFER_*.
	FlatScratch bool
	// ArchitectedFlatScratch says that the hardware sets flat scratch up, so a kernel need not.
	ArchitectedFlatScratch bool
	// AGPRs says that there are accumulator registers. UnifiedVGPRs says that they come from the
	// same pool as the VGPRs, and that tuples of either start at even numbers.
	AGPRs, UnifiedVGPRs bool
	// RDNA2 is gfx1030 and what came after it.
	RDNA2 bool
	XNACK bool
	// HSA says that the triple's system is amdhsa.
	HSA bool

	largeVGPRFile, sgprInitBug, cuMode bool
	// These budgets, unless they are 0, replace those of every function's attributes.
	askedSGPRs, askedVGPRs int
}

// Processors are those that code is generated for. MIR may be for any of knownProcessors.
func Processors() []string { return []string{"gfx900", "gfx90a", "gfx1030", "gfx1100"} }

const (
	hasXNACK = 1 << iota
	hasAGPRs
	hasUnifiedVGPRs
	isRDNA2
	hasLargeVGPRFile
	hasSGPRInitBug
	hasArchitectedScratch
)

var knownProcessors = [...]struct {
	names      string
	generation int
	traits     int
}{
	{"gfx600 gfx601 gfx602 tahiti pitcairn verde oland hainan generic", 6, 0},
	{"gfx700 gfx701 gfx702 gfx703 gfx704 gfx705 kaveri hawaii kabini mullins bonaire generic-hsa", 7, 0},
	{"gfx801 gfx810 carrizo stoney", 8, hasXNACK},
	{"gfx802 gfx805 tonga tongapro iceland", 8, hasSGPRInitBug},
	{"gfx803 fiji polaris10 polaris11", 8, 0},
	{"gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c", 9, hasXNACK},
	{"gfx908", 9, hasXNACK | hasAGPRs},
	{"gfx90a", 9, hasXNACK | hasAGPRs | hasUnifiedVGPRs},
	{"gfx942 gfx950", 9, hasXNACK | hasAGPRs | hasUnifiedVGPRs | hasArchitectedScratch},
	{"gfx1010 gfx1011 gfx1012 gfx1013", 10, hasXNACK},
	{"gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036", 10, isRDNA2},
	{"gfx1100 gfx1101 gfx1151", 11, isRDNA2 | hasArchitectedScratch | hasLargeVGPRFile},
	{"gfx1102 gfx1103 gfx1150 gfx1152 gfx1153", 11, isRDNA2 | hasArchitectedScratch},
}

// KnownProcessors lists every processor that NewSubtarget takes.
func KnownProcessors() []string {
	var names []string
	for _, p := range knownProcessors {
		names = append(names, strings.Fields(p.names)...)
	}
	return names
}

// NewSubtarget describes a processor. Features are spelled as for -mattr, "+wavefrontsize64,-xnack";
// those that have no bearing on registers and frames are ignored.
func NewSubtarget(triple, cpu, features string) (Subtarget, bool) {
	hsa := strings.Contains(triple, "amdhsa")
	if cpu == "" {
		cpu = "generic"
		if hsa {
			cpu = "generic-hsa"
		}
	}
	for _, p := range knownProcessors {
		if !slices.Contains(strings.Fields(p.names), cpu) {
			continue
		}
		st := Subtarget{
			CPU: cpu, Generation: p.generation, Lanes: 64, HSA: hsa,
			ArchitectedFlatScratch: p.traits&hasArchitectedScratch != 0,
			AGPRs:                  p.traits&hasAGPRs != 0,
			UnifiedVGPRs:           p.traits&hasUnifiedVGPRs != 0,
			RDNA2:                  p.traits&isRDNA2 != 0,
			XNACK:                  p.traits&hasXNACK != 0,
			largeVGPRFile:          p.traits&hasLargeVGPRFile != 0,
			sgprInitBug:            p.traits&hasSGPRInitBug != 0,
		}
		st.apply(features)
		return st, true
	}
	return Subtarget{}, false
}

func (st *Subtarget) apply(features string) {
	wave64, xnack := st.Generation < 10, st.XNACK
	for feature := range strings.SplitSeq(features, ",") {
		on := !strings.HasPrefix(feature, "-")
		switch strings.TrimLeft(feature, "+-") {
		case "wavefrontsize64":
			wave64 = on || st.Generation < 10
		case "wavefrontsize32":
			wave64 = wave64 && (!on || st.Generation < 10)
		case "enable-flat-scratch":
			st.FlatScratch = on && st.Generation >= 9
		case "xnack":
			st.XNACK = on && xnack
		case "cumode":
			st.cuMode = on
		}
	}
	if !wave64 {
		st.Lanes = 32
	}
	st.FlatScratch = st.FlatScratch || st.ArchitectedFlatScratch
}

// MaskWidth is how many SGPRs hold a bit for each lane.
func (st *Subtarget) MaskWidth() int { return st.Lanes / 32 }

// Exec is the part of EXEC that the wave uses.
func (st *Subtarget) Exec() Reg { return Exec.Slice(0, st.MaskWidth()) }

// VCC is the part of VCC that the wave uses.
func (st *Subtarget) VCC() Reg { return VCC.Slice(0, st.MaskWidth()) }

// MaskOp completes the name of a scalar opcode that works on lane masks: S_MOV gives S_MOV_B64 or S_MOV_B32.
func (st *Subtarget) MaskOp(stem string) string {
	if st.Lanes == 32 {
		return stem + "_B32"
	}
	return stem + "_B64"
}

// StackScale is what the stack and frame pointers count in: with BUFFER_* instructions they hold the
// bytes of the whole wave, and with flat scratch those of one lane.
func (st *Subtarget) StackScale() int64 {
	if st.FlatScratch {
		return 1
	}
	return int64(st.Lanes)
}

// IsScratchOffset reports whether an instruction that reaches the stack can hold an offset.
func (st *Subtarget) IsScratchOffset(offset int64) bool {
	switch {
	case !st.FlatScratch:
		return offset >= 0 && offset < 4096
	case st.Generation == 10:
		return offset >= -2048 && offset < 2048
	}
	return offset >= -4096 && offset < 4096
}
