package interp

import (
	"strings"

	"github.com/passlens/passlens/ir"
)

// measure is something that a work-item can ask about one dimension of its launch.
type measure uint8

const (
	noMeasure measure = iota
	localID
	groupID
	globalID
	globalOffset
	localSize
	numGroups
	globalSize
)

func (m *machine) measure(what measure, dimension uint64) value {
	if dimension > 2 {
		return boolean(what >= localSize)
	}
	local, group, size, groups := m.thread.local[dimension], m.group[dimension], m.groupSize[dimension], m.groups[dimension]
	answers := [...]uint64{
		localID: local, groupID: group, globalID: group*size + local, localSize: size, numGroups: groups, globalSize: groups * size,
	}
	return value{bits: answers[what]}
}

func (m *machine) dimensions() uint64 {
	n := uint64(3)
	for n > 1 && m.groups[n-1]*m.groupSize[n-1] == 1 {
		n--
	}
	return n
}

// measuresByRegister are the intrinsics whose names end in .x, .y or .z.
var measuresByRegister = map[string]measure{
	"llvm.nvvm.read.ptx.sreg.tid": localID, "llvm.nvvm.read.ptx.sreg.ctaid": groupID,
	"llvm.nvvm.read.ptx.sreg.ntid": localSize, "llvm.nvvm.read.ptx.sreg.nctaid": numGroups,
	"llvm.amdgcn.workitem.id": localID, "llvm.amdgcn.workgroup.id": groupID,
}

// measuresByArgument are the functions that are given the dimension.
var measuresByArgument = map[string]measure{
	"get_local_id": localID, "get_group_id": groupID, "get_global_id": globalID, "get_global_offset": globalOffset,
	"get_local_size": localSize, "get_enqueued_local_size": localSize, "get_num_groups": numGroups, "get_global_size": globalSize,
	"__spirv_BuiltInLocalInvocationId": localID, "__spirv_BuiltInWorkgroupId": groupID, "__spirv_BuiltInGlobalInvocationId": globalID,
	"__spirv_BuiltInWorkgroupSize": localSize, "__spirv_BuiltInNumWorkgroups": numGroups, "__spirv_BuiltInGlobalSize": globalSize,
}

// workItemFunction finds a built-in of NVPTX, AMDGPU or OpenCL.
func workItemFunction(f *ir.Func) builtin {
	name, params := unmangled(f.Name())
	name = strings.TrimPrefix(name, "__ockl_")
	if at := len(name) - 2; at > 0 && measuresByRegister[name[:at]] != noMeasure {
		return conforming(f, func(c call) value { return c.measure(measuresByRegister[name[:at]], uint64(name[at+1]-'x')) })
	}
	if what := measuresByArgument[name]; what != noMeasure {
		return conforming(f, func(c call) value { return c.measure(what, c.arg(0).bits) })
	}
	switch name {
	case "barrier", "work_group_barrier", "__spirv_ControlBarrier", "llvm.nvvm.barrier0", "llvm.nvvm.barrier.cta.sync.aligned.all",
		"llvm.amdgcn.s.barrier", "llvm.amdgcn.s.barrier.wait":
		return conforming(f, func(c call) value {
			c.thread.barrier = c.in
			return value{}
		})
	case "mem_fence", "read_mem_fence", "write_mem_fence", "llvm.nvvm.membar.cta", "llvm.nvvm.membar.gl", "llvm.nvvm.membar.sys",
		"llvm.amdgcn.s.barrier.signal", "llvm.amdgcn.s.waitcnt":
		return doNothing
	case "get_work_dim":
		return conforming(f, func(c call) value { return value{bits: c.dimensions()} })
	case "llvm.nvvm.read.ptx.sreg.warpsize":
		return conforming(f, func(call) value { return integer(32) })
	case "llvm.amdgcn.dispatch.ptr", "llvm.amdgcn.implicitarg.ptr":
		return conforming(f, func(c call) value { return c.launchTable(name).pointer() })
	}
	for _, prefix := range []string{"atomic_", "atom_"} {
		if operation, ok := strings.CutPrefix(name, prefix); ok && params != "" {
			return openCLAtomic(f, operation, params)
		}
	}
	return nil
}

// launchTable is the HSA dispatch packet, or the hidden kernel arguments of code object version 5.
func (c call) launchTable(name string) *object {
	if table := c.launchTables[name]; table != nil {
		return table
	}
	table := c.give("the description of the launch", c.module.Ptr(), 256)
	field := func(offset, size int, n uint64) { putWord(table.data[offset:offset+size], n) }
	for i := range 3 {
		if name == "llvm.amdgcn.dispatch.ptr" {
			field(2, 2, c.dimensions())
			field(4+2*i, 2, c.groupSize[i])
			field(12+4*i, 4, c.groups[i]*c.groupSize[i])
		} else {
			field(4*i, 4, c.groups[i])
			field(12+2*i, 2, c.groupSize[i])
			field(64, 2, c.dimensions())
		}
	}
	if c.launchTables == nil {
		c.launchTables = map[string]*object{}
	}
	table.denied, c.launchTables[name] = ir.Writes, table
	return table
}

func openCLAtomic(f *ir.Func, operation, params string) builtin {
	t := f.Type().Elem
	if !t.IsInt() {
		return nil
	}
	switch operation {
	case "inc", "dec":
		operation = map[string]string{"inc": "add", "dec": "sub"}[operation]
		return conforming(f, func(c call) value { return c.modify(operation, t, c.arg(0), integer(1), 1) })
	case "cmpxchg":
		return conforming(f, func(c call) value {
			old, _ := c.exchange(t, c.arg(0), c.arg(1), c.arg(2), 1)
			return old
		})
	case "min", "max":
		operation = signedness(params) + operation
	case "add", "sub", "and", "or", "xor", "xchg":
	default:
		return nil
	}
	return conforming(f, func(c call) value { return c.modify(operation, t, c.arg(0), value{bits: c.arg(1).bits}, 1) })
}
