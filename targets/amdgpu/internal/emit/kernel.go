package emit

import (
	"strconv"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/abi"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
)

// usage is what a function takes of the machine.
type usage struct {
	*code.Notes
	sgprs, vgprs int
	stack        uint64
	// unbounded says that the stack may grow further, by recursion or in a function of another module.
	unbounded bool
	// These are for adding the callees' usage.
	visiting, complete bool
}

func measure(f *mir.Func, notes *code.Notes) *usage {
	info := gcn.Info(f)
	u := &usage{Notes: notes, stack: f.Frame.Size, unbounded: notes.CallsOut}
	if !info.Entry && u.stack > 0 {
		// A caller keeps the stack pointer aligned, and a frame that needs more skips bytes.
		const stackAlign = 16
		if u.stack = ir.AlignUp(u.stack, stackAlign); f.Frame.Align > stackAlign {
			u.stack += f.Frame.Align
		}
	}
	note := func(r gcn.Reg) {
		if r != gcn.NoReg && r.Bank() == gcn.Scalar {
			u.sgprs = max(u.sgprs, r.Index()+r.Width())
		} else if r.IsVector() {
			u.vgprs = max(u.vgprs, r.Index()+r.Width())
		}
	}
	for _, arg := range info.Args {
		note(arg.Reg)
	}
	for in := range f.Instrs() {
		for i := range in.Operands {
			note(gcn.Phys(in.Operands[i].Reg))
		}
	}
	return u
}

// total adds to a function's usage that of all that it may call.
func (p *printer) total(f *ir.Func) *usage {
	root := p.usages[f]
	type visit struct {
		*usage
		next    int
		deepest uint64
	}
	for stack := []visit{{usage: root}}; len(stack) > 0 && !root.complete; {
		top := &stack[len(stack)-1]
		if top.visiting = true; top.next == len(top.Callees) {
			top.stack, top.visiting, top.complete, stack = top.stack+top.deepest, false, true, stack[:len(stack)-1]
			continue
		}
		switch callee := p.usages[top.Callees[top.next]]; {
		case callee.visiting:
			top.unbounded, top.next = true, top.next+1
		case !callee.complete:
			stack = append(stack, visit{usage: callee})
		default:
			top.sgprs, top.vgprs, top.unbounded = max(top.sgprs, callee.sgprs), max(top.vgprs, callee.vgprs), top.unbounded || callee.unbounded
			top.deepest, top.next = max(top.deepest, callee.stack), top.next+1
		}
	}
	if root.unbounded {
		// Any function of the module may be reached from there.
		root.sgprs, root.vgprs = max(root.sgprs, p.callable.sgprs), max(root.vgprs, p.callable.vgprs)
	}
	return root
}

func (p *printer) descriptor(f *mir.Func) {
	info, u := gcn.Info(f), p.total(f.IR)
	set := func(key string, n int) { p.Line("\t\t.amdhsa_", key, " ", strconv.Itoa(n)) }
	flag := func(key string, on bool) { set(key, map[bool]int{true: 1}[on]) }
	has := func(arg string) bool { return info.Arg(arg) != gcn.NoReg }
	p.Line("\t.section .rodata,\"a\"")
	p.Line("\t.p2align 6")
	p.Line("\t.amdhsa_kernel ", p.symbol(f.IR.Global()))
	set("group_segment_fixed_size", int(u.LocalBytes))
	set("private_segment_fixed_size", int(u.stack))
	set("kernarg_size", int(abi.KernargOf(f.IR).Size))
	set("user_sgpr_count", info.Arg(abi.GroupX.Name()).Index())
	for _, input := range [][2]string{
		{gcn.ArgScratchResource, "private_segment_buffer"}, {abi.DispatchPtr.Name(), "dispatch_ptr"}, {abi.QueuePtr.Name(), "queue_ptr"},
		{abi.KernargPtr, "kernarg_segment_ptr"}, {abi.DispatchID.Name(), "dispatch_id"}, {gcn.ArgFlatScratchInit, "flat_scratch_init"},
	} {
		if has(input[0]) {
			flag("user_sgpr_"+input[1], true)
		}
	}
	flag("uses_dynamic_stack", u.unbounded)
	if scratch := u.stack > 0 || u.unbounded; info.ArchitectedFlatScratch {
		flag("enable_private_segment", scratch)
	} else {
		flag("system_sgpr_private_segment_wavefront_offset", scratch)
		flag("reserve_flat_scratch", has(gcn.ArgFlatScratchInit))
	}
	dimensions := 0
	for axis := range abi.Input(3) {
		if flag("system_sgpr_workgroup_id_"+"xyz"[axis:axis+1], has((abi.GroupX + axis).Name())); has((abi.ItemX + axis).Name()) {
			dimensions = int(axis)
		}
	}
	set("system_vgpr_workitem_id", dimensions)
	set("next_free_vgpr", u.vgprs)
	set("next_free_sgpr", u.sgprs)
	if info.UnifiedVGPRs {
		set("accum_offset", int(ir.AlignUp(uint64(u.vgprs), 4)))
	}
	if cuMode, _ := p.run.Target.Feature("cumode"); info.Generation >= 10 {
		flag("wavefront_size32", info.Lanes == 32)
		flag("workgroup_processor_mode", !cuMode)
	}
	set("float_denorm_mode_32", 3)
	p.Line("\t.end_amdhsa_kernel")
	p.run.Remark(passes.Fact, "amdgpu-asm-printer.kernel", passes.Count("sgprs", u.sgprs+info.HiddenSGPRs(f.IR), "SGPR"),
		passes.Count("hidden", info.HiddenSGPRs(f.IR), ""), passes.Count("vgprs", u.vgprs, "VGPR"),
		passes.Bytes("scratch", u.stack), passes.Bytes("local", u.LocalBytes))
}
