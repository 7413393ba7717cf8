package gcn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/mir/reader"
	"github.com/passlens/passlens/passes"
)

// The back end's flags. The two budgets are also the names of function attributes, which the flags override.
const (
	FlagLanes      = "amdgpu-spill-sgpr-to-vgpr"
	FlagSGPRs      = "amdgpu-num-sgpr"
	FlagVGPRs      = "amdgpu-num-vgpr"
	FlagBranchBits = "amdgpu-s-branch-bits"
)

// SubtargetOf describes a complete target. The features of a function, if f is not nil, count
// unless they were meant for another processor.
func SubtargetOf(t passes.Target, f *ir.Func) Subtarget {
	if f != nil && cmp.Or(quotedAttr(f, "target-cpu"), t.CPU) == t.CPU {
		t.Features = quotedAttr(f, "target-features") + "," + t.Features
	}
	st, _ := NewSubtarget(t.Triple, t.CPU, t.Features)
	st.askedSGPRs, st.askedVGPRs = max(t.Flag(FlagSGPRs, 0), 0), max(t.Flag(FlagVGPRs, 0), 0)
	return st
}

func quotedAttr(f *ir.Func, name string) string {
	attr, _ := f.Attrs().Fn.GetQuoted(name)
	return attr.Text
}

// Attach gives a new machine function its FuncInfo, for a complete target.
func Attach(t passes.Target, f *mir.Func) *FuncInfo {
	info := NewFuncInfo(SubtargetOf(t, f.IR), f.IR)
	f.Info = info
	f.Properties.Set("tracksRegLiveness", "true")
	return info
}

// Info is what Attach or the reader gave f.
func Info(f *mir.Func) *FuncInfo { return f.Info.(*FuncInfo) }

// HasCalls reports whether f's frame says that it makes calls.
func HasCalls(f *mir.Func) bool { return f.Frame.Properties.Get("hasCalls") == "true" }

// SetHasCalls says in f's frame that it makes calls.
func SetHasCalls(f *mir.Func) {
	f.Frame.Properties.Set("adjustsStack", "true")
	f.Frame.Properties.Set("hasCalls", "true")
}

type regField struct {
	key string
	reg *Reg
	// absent is the value of a key that is left out.
	absent Reg
	width  int
}

func (info *FuncInfo) regFields() []regField {
	return []regField{
		{"scratchRSrcReg", &info.Resource, ResourcePlaceholder, 4},
		{"frameOffsetReg", &info.FP, FramePointerPlaceholder, 1},
		{"stackPtrOffsetReg", &info.SP, StackPointerPlaceholder, 1},
		{"sgprForEXECCopy", &info.ExecCopy, NoReg, 0},
		{"longBranchReservedReg", &info.LongBranch, NoReg, 2},
		{"vgprForAGPRCopy", &info.AGPRCopy, NoReg, 1},
	}
}

func quotedReg(r Reg) string {
	if r == NoReg {
		return "''"
	}
	return "'$" + r.String() + "'"
}

// Publish brings f's machineFunctionInfo up to date with its FuncInfo. A pass that changes the latter calls it.
func Publish(f *mir.Func) {
	info := Info(f)
	keys := &info.carried
	set := func(key, value, absent string) {
		if value != absent || keys.Get(key) != "" {
			keys.Set(key, value)
		}
	}
	set("isEntryFunction", strconv.FormatBool(info.Entry), "false")
	set("hasSpilledSGPRs", strconv.FormatBool(info.HasSpilledSGPRs), "false")
	set("hasSpilledVGPRs", strconv.FormatBool(info.HasSpilledVGPRs), "false")
	for _, field := range info.regFields() {
		set(field.key, quotedReg(*field.reg), quotedReg(field.absent))
	}
	args := ""
	for _, arg := range info.Args {
		if args += "\n    " + arg.Name + ": { reg: " + quotedReg(arg.Reg); arg.Mask != 0 {
			args += ", mask: " + strconv.FormatUint(uint64(arg.Mask), 10)
		}
		args += " }"
	}
	if !info.FromMIR {
		set("argumentInfo", args, "")
	}
	for i, regs := range [][]Reg{info.LaneVGPRs, info.WWM} {
		list := ""
		for _, r := range regs {
			list += "\n    - " + quotedReg(r)
		}
		set([]string{"spillPhysVGPRs", "wwmReservedRegs"}[i], cmp.Or(list, "[]"), "[]")
	}
	// LLVM reads this as a place in the list, so it cannot be given once objects have left the frame.
	unfixed := slices.DeleteFunc(slices.Clone(f.Frame.Objects), func(o *mir.FrameObject) bool { return o.Fixed })
	if slot := info.EmergencySlot; slot != nil && slices.Index(unfixed, slot) == slot.Number {
		keys.Set("scavengeFI", "'"+slot.String()+"'")
	}
	var text strings.Builder
	for _, key := range *keys {
		if text.WriteString("\n  " + key.Key + ":"); !strings.HasPrefix(key.Value, "\n") {
			text.WriteByte(' ')
		}
		text.WriteString(key.Value)
	}
	f.Properties.Set("machineFunctionInfo", cmp.Or(text.String(), "{}"))
}

// Reader tells the reader of MIR about AMDGPU, for a complete target.
type Reader struct{ Target passes.Target }

// Opcode takes any name.
func (Reader) Opcode(name string) *mir.Opcode { return Op(name) }

// IsRegister reports whether ParseReg takes a name.
func (Reader) IsRegister(name string) bool {
	_, ok := ParseReg(name)
	return ok
}

// Lanes splits a tuple by LLVM's lane mask, which has two bits for each register.
func (Reader) Lanes(register string, mask uint64) (parts []string) {
	r, _ := ParseReg(register)
	for i := range r.Width() {
		if mask>>(2*i)&3 != 0 {
			parts = append(parts, r.Part(i).String())
		}
	}
	if len(parts) == r.Width() {
		return []string{register}
	}
	return parts
}

// Finish reads machineFunctionInfo. As in LLVM, a function is for the processor that its attributes name,
// and a key that is left out has a fixed default, whatever the calling convention says.
func (t Reader) Finish(f *mir.Func, document *reader.Node) {
	t.Target.CPU = cmp.Or(quotedAttr(f.IR, "target-cpu"), t.Target.CPU)
	info := NewFuncInfo(SubtargetOf(t.Target, f.IR), f.IR)
	if f.Info = info; info.CPU == "" {
		document.Fail("unsupported processor '%.60s' for AMDGPU", t.Target.CPU)
	}
	keys := document.Get("machineFunctionInfo")
	info.carried, info.FromMIR = keys.Properties("  "), true
	info.Entry = keys.Get("isEntryFunction").Bool()
	info.HasSpilledSGPRs, info.HasSpilledVGPRs = keys.Get("hasSpilledSGPRs").Bool(), keys.Get("hasSpilledVGPRs").Bool()
	for _, field := range info.regFields() {
		if n := keys.Get(field.key); n.Scalar() != "" {
			if *field.reg = readReg(n); *field.reg != field.absent && field.width != 0 && field.reg.Width() != field.width {
				n.Fail("%s is %d bits wide", field.key, 32*field.width)
			}
		} else if field.absent != NoReg {
			*field.reg = field.absent
		}
	}
	for _, n := range keys.Get("argumentInfo").Entries() {
		if reg := n.Get("reg"); reg != nil {
			info.Args = append(info.Args, Arg{n.Key, readReg(reg), uint32(n.Get("mask").Int(0, 1<<32-1))})
		}
	}
	for _, n := range keys.Get("wwmReservedRegs").List() {
		info.WWM = append(info.WWM, readVectorReg(n))
	}
	for _, n := range keys.Get("spillPhysVGPRs").List() {
		info.LaneVGPRs = append(info.LaneVGPRs, readVectorReg(n))
	}
	if n := keys.Get("scavengeFI"); n.Scalar() != "" {
		if i := slices.IndexFunc(f.Frame.Objects, func(o *mir.FrameObject) bool { return o.String() == n.Text }); i >= 0 {
			info.EmergencySlot = f.Frame.Objects[i]
		} else if f.Frame.Size == 0 {
			n.Fail("there is no stack object %s", n.Text)
		}
	}
}

func readReg(n *reader.Node) Reg {
	r, ok := ParseReg(strings.TrimPrefix(n.Scalar(), "$"))
	if !ok {
		n.Fail("there is no register %.60s", n.Text)
	}
	return r
}

func readVectorReg(n *reader.Node) Reg {
	r := readReg(n)
	if !r.IsVector() {
		n.Fail("expected a VGPR")
	}
	return r
}
