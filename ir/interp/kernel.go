package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// Launch is the size of a kernel's grid, in three dimensions. A 0 counts as 1.
type Launch struct {
	Groups [3]uint32 `json:"groups"`
	// GroupSize is the number of work-items, or threads, in each group.
	GroupSize [3]uint32 `json:"groupSize"`
}

const (
	largestGroup = 1024
	// sharedAddrSpace is the memory of a group on NVPTX, AMDGPU and SPIR-V alike.
	sharedAddrSpace = 3
	// dynamicSharedBytes is the size of a shared array that leaves its size to the launch.
	dynamicSharedBytes = 64 << 10
)

// kernel is the launch that is running. A plain function is a launch of one work-item.
type kernel struct {
	groups, groupSize, group [3]uint64
	// shared are the objects that each group has afresh.
	shared []*object
	// launchTables are AMDGPU's descriptions of the launch, by the intrinsic that points to each.
	launchTables map[string]*object
}

// IsKernel reports whether f is an entry point of a GPU program.
func IsKernel(f *ir.Func) bool {
	return f.CallConv == "ptx_kernel" || f.CallConv == "amdgpu_kernel" || f.CallConv == "spir_kernel"
}

func (m *machine) isGPU() bool {
	triple := m.module.Triple
	return IsKernel(m.entry) || strings.HasPrefix(triple, "nvptx") || strings.HasPrefix(triple, "amdgcn") || strings.HasPrefix(triple, "spir")
}

func volume(size [3]uint64) uint64 { return product(product(size[0], size[1]), size[2]) }

// position is the place of the nth point of a box, with x changing fastest.
func position(n uint64, size [3]uint64) [3]uint64 {
	return [3]uint64{n % size[0], n / size[0] % size[1], n / size[0] / size[1]}
}

func (m *machine) setLaunch(launch *Launch) error {
	if launch == nil {
		launch = &Launch{}
	}
	for i := range 3 {
		m.groups[i], m.groupSize[i] = max(uint64(launch.Groups[i]), 1), max(uint64(launch.GroupSize[i]), 1)
	}
	if volume(m.groupSize) > largestGroup {
		return fmt.Errorf("a group may have at most %d work-items", largestGroup)
	}
	return nil
}

func (m *machine) whichWorkItem() string {
	if volume(m.groups) == 1 && volume(m.groupSize) == 1 {
		return ""
	}
	local, group := m.thread.local, m.group
	return fmt.Sprintf(", in work-item (%d, %d, %d) of group (%d, %d, %d)", local[0], local[1], local[2], group[0], group[1], group[2])
}

func (m *machine) noteIfShared(pointer *ir.Type, o *object) {
	if pointer.AddrSpace == sharedAddrSpace && m.isGPU() {
		m.shared = append(m.shared, o)
	}
}

// launchAll runs one group after another, and returns the result of the last work-item.
func (m *machine) launchAll(f *ir.Func, args []value) value {
	callee := m.constant(f.Global()).object().function
	items := make([]thread, volume(m.groupSize))
	for n := range volume(m.groups) {
		m.group = position(n, m.groups)
		for i := range items {
			m.thread = &items[i]
			m.thread.local = position(uint64(i), m.groupSize)
			m.enter(callee, nil, args)
		}
		m.runGroup(items)
		for _, o := range m.shared {
			m.spendOnBytes(o.size)
			clear(o.data)
			fill(o.state, unwritten)
		}
	}
	return m.thread.result
}

// runGroup lets each work-item run to its next barrier, again and again until all have ended.
func (m *machine) runGroup(items []thread) {
	for {
		m.spend(uint64(len(items)) / 16)
		for i := range items {
			m.thread = &items[i]
			m.thread.barrier = nil
			m.resume()
		}
		waiting := slices.IndexFunc(items, func(t thread) bool { return t.barrier != nil })
		if waiting < 0 {
			return
		}
		m.checkBarrier(&items[waiting], items)
	}
}

// checkBarrier holds a group to the rule of its barrier. OpenCL's needs every work-item, and
// NVPTX's every one that has not ended. AMDGPU's hardware counts arrivals at any barrier.
func (m *machine) checkBarrier(first *thread, items []thread) {
	name := first.barrier.Intrinsic()
	if strings.HasPrefix(name, "llvm.amdgcn.") {
		return
	}
	for _, other := range items {
		x, y, z := other.local[0], other.local[1], other.local[2]
		switch {
		case other.barrier == nil && name == "":
			m.thread = first
			m.undefined("work-item (%d, %d, %d) ends without reaching this barrier", x, y, z)
		case other.barrier != nil && other.barrier != first.barrier:
			m.thread = first
			m.undefined("work-item (%d, %d, %d) waits at another barrier, on line %d", x, y, z, ir.PosOf(other.barrier).Line)
		}
	}
}
