package amdgpu

import (
	"bytes"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/wave/device"
)

// operation is code that makes %r from %a and %b, whose type is T. Statements are parted by semicolons.
// The type of %r is T too, unless the code begins with another and a colon.
type operation struct {
	types string
	codes []string
}

func each(format, choices string) (codes []string) {
	for choice := range strings.FieldsSeq(choices) {
		codes = append(codes, strings.ReplaceAll(format, "OP", choice))
	}
	return codes
}

const (
	integers = "i8 i16 i24 i32 i48 i64"
	floats   = "half float double"
	// smallCount makes %n a valid count for a shift, and safeDivisor makes %d one that cannot trap.
	smallCount  = "%n = and T %b, 7; "
	safeDivisor = "%z = add T %b, 1; %bad = icmp ult T %z, 2; %d = select i1 %bad, T 7, T %b; "
)

func operations() []operation {
	return []operation{
		{"i1 " + integers, slices.Concat(
			each("%r = OP T %a, %b", "add sub mul and or xor"),
			each("i1: %r = icmp OP T %a, %b", "eq ne ult ule ugt uge slt sle sgt sge"),
			each("%r = call T @llvm.OP(T %a, T %b)", "smin smax umin umax"),
			each("%c = icmp ult T %a, %b; %x = xor T %a, %b; %r = select i1 %c, T OP, T %x", "%a %b"),
			each("float: %r = OP T %a to float", "sitofp uitofp"), each("double: %r = OP T %a to double", "sitofp uitofp"),
			each("i64: %w = OP T %a to i128; %v = bitcast i128 %w to <4 x i32>; %s = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 3, i32 1>; "+
				"%r = bitcast <2 x i32> %s to i64", "sext zext"))},
		{integers, slices.Concat(
			each(smallCount+"%r = OP T %a, %n", "shl lshr ashr"), each(safeDivisor+"%r = OP T %a, %d", "udiv urem sdiv srem"),
			each("%r = OP T %a, 16", "udiv urem sdiv srem mul"), each("%r = call T @llvm.OP(T %a, i1 false)", "ctlz cttz abs"),
			each("%r = call T @llvm.OP(T %a)", "ctpop bitreverse"), each("%r = call T @llvm.OP(T %a, T %b)", "uadd.sat usub.sat sadd.sat ssub.sat"),
			each("i1: %p = call {T, i1} @llvm.OP.with.overflow(T %a, T %b); %r = extractvalue {T, i1} %p, 1", "uadd sadd usub ssub"),
			each("i8: %r = call i8 @llvm.OP(T %a, T %b)", "scmp ucmp"))},
		{"i16 i32", slices.Concat(
			each("%x = xor T %a, %b; %r = call T @llvm.OP(T %a, T %x, T %b)", "fshl fshr"), []string{"%r = call T @llvm.bswap(T %a)"},
			each("i1: %p = call {T, i1} @llvm.OP.with.overflow(T %a, T %b); %r = extractvalue {T, i1} %p, 1", "umul smul"))},
		{"i64", slices.Concat(
			each("%n = and T %b, 63; %r = OP T %a, %n", "shl lshr ashr"), each("%r = OP T %a, 37", "shl lshr ashr"),
			each("%v = bitcast T %a to <4 x i16>; %w = bitcast T %b to <4 x i16>; %x = OP <4 x i16> %v, %w; %r = bitcast <4 x i16> %x to T", "add mul"),
			each("i16: %v = bitcast T %a to <4 x i16>; %r = call i16 @llvm.vector.reduce.OP(<4 x i16> %v)", "add smax xor"),
			[]string{
				"i8: %v = bitcast T %a to <8 x i8>; %i = and T %b, 7; %r = extractelement <8 x i8> %v, T %i",
				"%v = bitcast T %a to <8 x i8>; %i = and T %b, 7; %w = insertelement <8 x i8> %v, i8 5, T %i; %r = bitcast <8 x i8> %w to T",
				"i8: %v = bitcast T %a to <8 x i8>; %c = icmp sgt <8 x i8> %v, zeroinitializer; %r = bitcast <8 x i1> %c to i8",
				"%v = bitcast T %a to <2 x i32>; %w = bitcast T %b to <2 x i32>; %c = icmp ult <2 x i32> %v, %w; " +
					"%s = select <2 x i1> %c, <2 x i32> %v, <2 x i32> %w; %r = bitcast <2 x i32> %s to T",
			})},
		{floats, slices.Concat(
			each("%r = OP T %a, %b", "fadd fsub fmul fdiv"), []string{"%r = fneg T %a", "%r = call T @llvm.copysign(T %a, T %b)"},
			each("i1: %r = fcmp OP T %a, %b", "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"),
			each("%r = call T @llvm.OP(T %a)", "fabs sqrt floor ceil trunc rint round canonicalize"),
			each("%r = call T @llvm.OP(T %a, T %b)", "minimum maximum"), each("i1: %r = call i1 @llvm.is.fpclass(T %a, i32 OP)", "2 516 168 336"),
			each("i32: %m = call T @llvm.fabs(T %a); %c = fcmp olt T %m, 1024.0; %x = select i1 %c, T %m, T 3.0; %r = OP T %x to i32", "fptosi fptoui"))},
		{"float double", []string{
			"%r = call T @llvm.fma(T %a, T %b, T %a)",
			"i64: %m = call T @llvm.fabs(T %a); %c = fcmp olt T %m, 0x43E0000000000000; %x = select i1 %c, T %a, T 3.0; %r = fptosi T %x to i64",
			"i64: %m = call T @llvm.fabs(T %a); %c = fcmp olt T %m, 0x43F0000000000000; %x = select i1 %c, T %m, T 3.0; %r = fptoui T %x to i64",
		}},
		{"float", []string{"double: %r = fpext T %a to double", "half: %r = fptrunc T %a to half"}},
		{"double", []string{"float: %r = fptrunc T %a to float"}},
	}
}

// edges are operands that go wrong first, as bits.
func edges(typ string) []uint64 {
	switch typ {
	case "half":
		return []uint64{0, 0x8000, 0x3c00, 0xc248, 0x7bff, 0x7c00, 0x7e00, 1, 0x4100, 0x3555}
	case "float", "double":
		var bits []uint64
		for _, x := range []float64{0, math.Copysign(0, -1), 1, -math.Pi, 2.5, 1e-40, 3e38, math.Inf(1), math.NaN(), -0x1.8p40, 0x1.fp63, 1e-310} {
			if bits = append(bits, math.Float64bits(x)); typ == "float" {
				bits[len(bits)-1] = uint64(math.Float32bits(float32(x)))
			}
		}
		return bits
	}
	return []uint64{
		0, 1, math.MaxUint64, 0x80, 0x7fff_ffff, 0x8000_0000_8080_8000, 0xffff_ffff, 1 << 63, 0x1234_5678_9abc_def1, 1<<60 | 1<<36 | 1, 0xfffffff3_00000005, 39,
	}
}

// kernelFor has each work item, or with uniform each group, do the operation on its own pair of operands.
func kernelFor(typ, code string, uniform bool) string {
	result := typ
	if given, rest, ok := strings.Cut(code, ": "); ok {
		result, code = given, rest
	}
	code = strings.NewReplacer("; ", "\n  ", "T", typ).Replace(code)
	if strings.Contains(floats, result) {
		// Which NaN it is, is not promised.
		code += fmt.Sprintf("\n  %%nan = fcmp uno %[1]s %%r, 0.0\n  %%kept = select i1 %%nan, %[1]s 7.0, %[1]s %%r", result)
	} else if result == "i1" {
		code, result = code+"\n  %kept = zext i1 %r to i8", "i8"
	} else {
		code += fmt.Sprintf("\n  %%kept = freeze %s %%r", result)
	}
	load := "%%%[1]s = load %[2]s, ptr addrspace(4) %%p%[1]s, align 8"
	if typ == "i1" {
		load = "%%w%[1]s = load i8, ptr addrspace(4) %%p%[1]s, align 8\n  %%%[1]s = trunc i8 %%w%[1]s to %[2]s"
	}
	return fmt.Sprintf(`define amdgpu_kernel void @k(ptr addrspace(1) %%out, ptr addrspace(4) %%in) {
  %%id = call i32 @llvm.amdgcn.%s.id.x()
  %%pa = getelementptr [2 x i64], ptr addrspace(4) %%in, i32 %%id
  %%pb = getelementptr i64, ptr addrspace(4) %%pa, i32 1
  %s
  %s
  %s
  %%to = getelementptr i64, ptr addrspace(1) %%out, i32 %%id
  store %s %%kept, ptr addrspace(1) %%to
  ret void
}
`, map[bool]string{false: "workitem", true: "workgroup"}[uniform], fmt.Sprintf(load, "a", typ), fmt.Sprintf(load, "b", typ), code, result)
}

func TestOperationsOnBothUnits(t *testing.T) {
	t.Parallel()
	targets, turn := everyTarget(), 0
	for _, op := range operations() {
		for typ := range strings.FieldsSeq(op.types) {
			var pairs []uint64
			for _, a := range edges(typ) {
				for _, b := range edges(typ) {
					pairs = append(pairs, a, b)
				}
			}
			count := uint32(len(pairs) / 2)
			buffers := [][]uint64{make([]uint64, count), pairs}
			for _, code := range op.codes {
				want := launch{1, count, buffers}.interpret(t, kernelFor(typ, code, false))
				for _, l := range []launch{{1, count, buffers}, {count, 1, buffers}} {
					turn++
					target := targets[turn/2%len(targets)]
					c := mustCompile(t, kernelFor(typ, code, l.groups > 1), target)
					if err := l.emulate(device.New(c.Module), c, want); err != nil {
						t.Errorf("%s on %s, %s, %d groups: %v", code, typ, target.CPU, l.groups, err)
					}
				}
			}
		}
	}
}

// assemble fails the test unless LLVM's assembler takes the text.
func assemble(t *testing.T, text string, target passes.Target) {
	t.Helper()
	command := exec.Command(tooltest.Need(t, "llvm-mc"), "-triple="+triple, "-mcpu="+target.CPU, "-mattr="+target.Features, "-filetype=obj", "-o", "-")
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(text), &complaints
	if err := command.Run(); err != nil || complaints.Len() > 0 {
		t.Errorf("%+v: %v\n%.2000s", target, err, &complaints)
	}
}

func TestLLVMAssemblesEveryKindOfCode(t *testing.T) {
	t.Parallel()
	var module strings.Builder
	for _, op := range operations() {
		for typ := range strings.FieldsSeq(op.types) {
			if slices.Contains([]string{"i1", "i8", "i16", "i24", "i48"}, typ) {
				continue
			}
			for i, code := range slices.Concat(op.codes, op.codes) {
				module.WriteString(strings.Replace(kernelFor(typ, code, i < len(op.codes)), "@k", fmt.Sprint("@k", module.Len()), 1))
			}
		}
	}
	for i, target := range everyTarget() {
		if target.Features == "" && target.CPU != "gfx900" {
			assemble(t, mustCompile(t, module.String(), target).Output.Text(), target)
		}
		for _, source := range slices.Concat(programs(t), sources(t, "compile/[agu]*.ll")) {
			assemble(t, mustCompile(t, source, target).Output.Text(), target)
		}
		source, _ := randomKernel(uint64(i))
		target.Flags = map[string]int{gcn.FlagLanes: i % 2, gcn.FlagSGPRs: 44, gcn.FlagVGPRs: 48, gcn.FlagBranchBits: 6}
		assemble(t, mustCompile(t, source, target).Output.Text(), target)
	}
}
