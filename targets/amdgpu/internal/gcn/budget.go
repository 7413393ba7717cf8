package gcn

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Waves that share an execution unit share its registers. So a function's budget follows from how many
// waves must fit, which follows from the size of its work groups, unless attributes say otherwise.

// MaxWaves is how many waves an execution unit can hold.
func (st *Subtarget) MaxWaves() int {
	switch {
	case st.UnifiedVGPRs:
		return 8
	case st.Generation < 10:
		return 10
	case st.RDNA2:
		return 16
	}
	return 20
}

// numbers reads an attribute such as "amdgpu-waves-per-eu"="2,4". What it leaves out keeps its default.
func numbers(f *ir.Func, name string, first, second int) (int, int) {
	attr, ok := f.Attrs().Fn.GetQuoted(name)
	if !ok {
		return first, second
	}
	before, after, _ := strings.Cut(attr.Text, ",")
	if n, err := strconv.ParseUint(strings.TrimSpace(before), 0, 31); err == nil {
		first = int(n)
	}
	if n, err := strconv.ParseUint(strings.TrimSpace(after), 0, 31); err == nil {
		second = int(n)
	}
	return first, second
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// WorkGroupSizes are the least and the most work items in a group that runs f.
func (st *Subtarget) WorkGroupSizes(f *ir.Func) (least, most int) {
	usual := 1024
	if IsShader(f) && f.CallConv != "amdgpu_cs" {
		usual = st.Lanes
	}
	least, most = numbers(f, "amdgpu-flat-work-group-size", 1, usual)
	if least < 1 || least > most || most > 1024 {
		return 1, usual
	}
	return least, most
}

// waves are the least and the most waves of f that an execution unit must hold.
func (st *Subtarget) waves(f *ir.Func) (least, most int) {
	units, barriers, localMemory := 4, 16, 65536
	switch {
	case st.Generation == 6:
		localMemory = 32768
	case st.Generation >= 10 && st.cuMode:
		units = 2
	case st.Generation >= 10:
		barriers, localMemory = 32, 131072
	}
	slots := units * st.MaxWaves()
	used, _ := numbers(f, "amdgpu-lds-size", 0, 0)
	groups := func(waves int) int {
		n := min(slots/waves, localMemory/max(used, 1))
		if waves > 1 {
			n = min(n, barriers)
		}
		return n
	}
	smallest, largest := st.WorkGroupSizes(f)
	small, large := ceilDiv(smallest, st.Lanes), ceilDiv(largest, st.Lanes)
	resident := large * groups(large)
	if n := groups(small); n*small > resident {
		resident = n * (small + min((slots-n*small)/n, large-small))
	}
	most = min(max(ceilDiv(resident, units), 1), st.MaxWaves())
	least = min(ceilDiv(large, units), most)

	from, to := numbers(f, "amdgpu-waves-per-eu", 1, st.MaxWaves())
	if from < least || from > most || from > to || to > st.MaxWaves() {
		return least, most
	}
	return from, min(to, most)
}

// HasFixedSGPRCount reports whether every kernel is given all SGPRs, to get round a fault of the processor.
func (st *Subtarget) HasFixedSGPRCount() bool { return st.sgprInitBug }

// addressableSGPRs is how many SGPRs instructions can name.
func (st *Subtarget) addressableSGPRs() int {
	switch {
	case st.sgprInitBug:
		return 96
	case st.Generation >= 10:
		return SGPRs
	case st.Generation >= 8:
		return 102
	}
	return 104
}

// sgprShare is the SGPRs that each of so many waves gets.
func (st *Subtarget) sgprShare(waves int) int {
	total, granule := 512, 8
	if st.Generation >= 8 {
		total, granule = 800, 16
	}
	share := total / waves
	if st.HSA {
		share -= 16 // for the trap handler
	}
	return share / granule * granule
}

// HiddenSGPRs is how many SGPRs of a budget go to VCC, XNACK_MASK and FLAT_SCRATCH.
func (st *Subtarget) HiddenSGPRs(f *ir.Func) int {
	flat := st.ArchitectedFlatScratch || st.InitsFlatScratch(f)
	switch {
	case st.Generation >= 10:
		return 2
	case flat && st.Generation >= 8:
		return 6
	case flat && st.Generation == 7, st.XNACK:
		return 4
	}
	return 2
}

// InitsFlatScratch reports whether f is a kernel that is handed the base of flat scratch in two SGPRs.
func (st *Subtarget) InitsFlatScratch(f *ir.Func) bool {
	_, declined := f.Attrs().Fn.GetQuoted("amdgpu-no-flat-scratch-init")
	return st.Generation >= 7 && IsEntry(f) && !st.ArchitectedFlatScratch &&
		(st.FlatScratch || st.HSA && !IsShader(f) && !declined)
}

// MaxSGPRs is how many SGPRs f may name, from s0. Preloaded counts those that hold its inputs on entry.
func (st *Subtarget) MaxSGPRs(f *ir.Func, preloaded int) int {
	least, most := st.waves(f)
	limit, floor := 108, 0
	if st.Generation < 10 {
		limit = min(st.sgprShare(least), 104)
		if st.Generation >= 8 {
			limit = min(st.sgprShare(least), 112)
		}
		if most < st.MaxWaves() {
			floor = min(st.sgprShare(most+1)+1, st.addressableSGPRs())
		}
	}
	hidden := st.HiddenSGPRs(f)
	asked, _ := numbers(f, FlagSGPRs, 0, 0)
	asked = cmp.Or(st.askedSGPRs, asked)
	if n := max(asked, preloaded); asked > hidden && n <= limit && n >= floor {
		limit = n
	}
	if st.sgprInitBug {
		limit = 96
	}
	addressable := st.addressableSGPRs()
	if st.Generation < 10 {
		addressable = min(addressable, st.sgprShare(least))
	}
	return min(limit-hidden, addressable)
}

// VGPRFile is the number of VGPRs that the waves of an execution unit share, and the steps they get them in.
func (st *Subtarget) VGPRFile() (total, granule int) {
	switch {
	case st.UnifiedVGPRs:
		return 512, 8
	case st.Generation < 10:
		return 256, 4
	case st.largeVGPRFile:
		total, granule = 768, 12
	case st.RDNA2:
		total, granule = 512, 8
	default:
		total, granule = 512, 4
	}
	return total * 64 / st.Lanes, granule * 64 / st.Lanes
}

// MaxVectorRegs is how many VGPRs and AGPRs f may name, from v0 and a0.
func (st *Subtarget) MaxVectorRegs(f *ir.Func) (vgprs, agprs int) {
	total, granule := st.VGPRFile()
	share := func(waves int) int { return total / waves / granule * granule }
	addressable, scale := VGPRs, 1
	if st.UnifiedVGPRs {
		addressable, scale = 2*VGPRs, 2
	}
	least, most := st.waves(f)
	limit, floor := min(share(least), addressable), 0
	if share(most) != share(st.MaxWaves()) {
		most = max(most, total/(ceilDiv(addressable, granule)*granule))
		floor = min(1+min(share(most)-granule, share(most+1)), addressable)
	}
	asked, _ := numbers(f, FlagVGPRs, limit, 0)
	if asked = cmp.Or(st.askedVGPRs, asked); asked != limit {
		limit = min(max(asked*scale, floor), limit)
	}
	switch {
	case !st.AGPRs:
		return limit, 0
	case !st.UnifiedVGPRs:
		return limit, limit
	}
	fewest, mostAGPRs := numbers(f, "amdgpu-agpr-alloc", -1, limit)
	if fewest < 0 {
		fewest, mostAGPRs = limit/2, limit/2
	} else {
		fewest = min(ceilDiv(fewest, 4)*4, VGPRs)
	}
	mostAGPRs = min(max(fewest, mostAGPRs), limit)
	vgprs = min(limit-min(fewest, mostAGPRs), VGPRs)
	return vgprs, min(limit-vgprs, mostAGPRs, VGPRs)
}
