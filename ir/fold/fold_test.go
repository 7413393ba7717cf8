package fold_test

import (
	"bytes"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/fold"
	"github.com/passlens/passlens/ir/internal/irtest"
)

// sample is an instruction on constants, and the type of its result.
type sample struct{ result, instr string }

func moduleOf(globals string, samples []sample) string {
	var text strings.Builder
	text.WriteString(globals)
	for i, s := range samples {
		fmt.Fprintf(&text, "define %s @f%d() {\n  %%r = %s\n  ret %[1]s %%r\n}\n", s.result, i, s.instr)
	}
	return text.String()
}

// results spells what each sample's function returns, after folding if that is asked for.
func results(m *ir.Module, count int, folding bool) []string {
	spelled := make([]string, count)
	for i := range spelled {
		f := m.Lookup(fmt.Sprint("f", i)).Func()
		result := f.Entry().Terminator().Operand(0)
		if in, ok := result.(*ir.Instr); ok && folding {
			if constant := fold.Instr(in, in.Operands()); constant != nil {
				result = constant
			}
		}
		spelled[i] = ir.NewNamer(f).Value(result)
	}
	return spelled
}

func instsimplify(t *testing.T, source string) *ir.Module {
	t.Helper()
	cmd := exec.Command(tooltest.Need(t, "opt"), "-S", "-passes=instsimplify")
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(source), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("opt: %v\n%s", err, &complaints)
	}
	return irtest.Read(t, string(output))
}

// table reads testdata/table.txt: the globals, an empty line, and then lines of "type | instruction | result".
func table(t *testing.T) (source string, samples []sample, want []string) {
	text, err := os.ReadFile("testdata/table.txt")
	if err != nil {
		t.Fatal(err)
	}
	globals, rows, _ := strings.Cut(string(text), "\n\n")
	for row := range strings.Lines(rows) {
		if cells := strings.Split(strings.TrimSpace(row), " | "); len(cells) == 3 {
			samples, want = append(samples, sample{cells[0], cells[1]}), append(want, cells[2])
		}
	}
	return moduleOf(globals+"\n", samples), samples, want
}

func compare(t *testing.T, samples []sample, got, want []string) {
	t.Helper()
	for i := range samples {
		if got[i] != want[i] {
			t.Errorf("%s: got %s, want %s", samples[i].instr, got[i], want[i])
		}
	}
}

func TestTable(t *testing.T) {
	source, samples, want := table(t)
	compare(t, samples, results(irtest.Read(t, source), len(samples), true), want)
}

func TestTableIsWhatLLVMGives(t *testing.T) {
	source, samples, want := table(t)
	compare(t, samples, want, results(instsimplify(t, source), len(samples), false))
}

type generator struct{ *rand.Rand }

func (g generator) pick(words string) string {
	list := strings.Fields(words)
	return list[g.IntN(len(list))]
}

// bits favours runs of zeros and of ones, which make the edge cases of integers and floats alike.
func (g generator) bits(width int) *big.Int {
	n := new(big.Int)
	for at := 0; at < width; {
		kind := g.IntN(3)
		for end := min(at+1+g.IntN(width), width); at < end; at++ {
			n.SetBit(n, at, [...]uint{0, 1, g.UintN(2)}[kind])
		}
	}
	return n
}

func (g generator) constant(t string) string {
	var width int
	if _, err := fmt.Sscanf(t, "i%d", &width); err == nil {
		return g.bits(width).String()
	}
	switch t {
	case "half":
		return fmt.Sprintf("0xH%04X", g.bits(16))
	case "bfloat":
		return fmt.Sprintf("0xR%04X", g.bits(16))
	case "float":
		return fmt.Sprintf("bitcast (i32 %s to float)", g.bits(32))
	case "double":
		return fmt.Sprintf("0x%016X", g.bits(64))
	case "x86_fp80":
		return fmt.Sprintf("0xK%04X%016X", 0x3F00+g.IntN(0x200)+g.IntN(2)<<15, g.bits(63).Uint64()|1<<63)
	}
	return fmt.Sprintf("0xL%016X%016X", g.bits(64), g.bits(64))
}

func (g generator) call(result, name, t string, count int, rest string) sample {
	args := make([]string, count)
	for i := range args {
		args[i] = t + " " + g.constant(t)
	}
	return sample{result, fmt.Sprintf("call %s @llvm.%s(%s%s)", result, name, strings.Join(args, ", "), rest)}
}

func (g generator) sample() sample {
	i, f := g.pick("i1 i7 i16 i32 i64 i65 i128 i200"), g.pick("half bfloat float double x86_fp80 fp128")
	common := g.pick("half float double") // LLVM rounds no others to whole numbers
	two := func(t string) string { return " " + t + " " + g.constant(t) + ", " + g.constant(t) }
	cast := func(ops, from, to string) sample {
		return sample{to, g.pick(ops) + " " + from + " " + g.constant(from) + " to " + to}
	}
	choices := []sample{
		{i, g.pick("add sub mul udiv sdiv urem srem and or xor shl lshr ashr") + two(i)},
		{"i200", g.pick("shl lshr ashr") + " i200 " + g.constant("i200") + ", " + g.constant("i8")},
		{f, g.pick("fadd fsub fmul fdiv frem") + two(f)},
		{f, g.pick("fadd fsub fmul fdiv") + two(f)},
		{"i1", "icmp " + g.pick("eq ne ugt uge ult ule sgt sge slt sle") + two(i)},
		{"i1", "fcmp " + g.pick("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une") + two(f)},
		cast("sitofp uitofp", i, f), cast("fptosi fptoui", f, i), cast("sext zext", i, "i256"),
		cast("fpext", g.pick("half bfloat float"), g.pick("double x86_fp80 fp128")),
		cast("fptrunc", g.pick("double x86_fp80 fp128"), g.pick("half bfloat float")),
		cast("bitcast", "i128", g.pick("fp128 <4x,i32> <2x,double> <128x,i1>")),
		g.call(i, g.pick("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat"), i, 2, ""),
		g.call(i, g.pick("ctpop bitreverse"), i, 1, ""), g.call("i128", "bswap", "i128", 1, ""),
		g.call(i, g.pick("ctlz cttz abs"), i, 1, ", i1 "+g.pick("true false")), g.call(i, g.pick("fshl fshr"), i, 3, ""),
		g.call("{ "+i+", i1 }", g.pick("sadd uadd ssub usub smul umul")+".with.overflow", i, 2, ""),
		g.call("i8", g.pick("scmp ucmp"), i, 2, ""), g.call(i, g.pick("fptosi.sat fptoui.sat"), f, 1, ""),
		g.call(f, "fma", f, 3, ""), g.call(common, g.pick("fabs floor ceil trunc round roundeven"), common, 1, ""),
		g.call(f, g.pick("copysign minimum maximum minimumnum maximumnum"), f, 2, ""),
		g.call("i1", "is.fpclass", f, 1, fmt.Sprint(", i32 ", g.IntN(1024))),
	}
	chosen := choices[g.IntN(len(choices))]
	return sample{strings.ReplaceAll(chosen.result, "x,", " x "), strings.ReplaceAll(chosen.instr, "x,", " x ")}
}

func TestRandomConstantsFoldAsInLLVM(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(5, 6))}
	samples := make([]sample, 6000)
	for i := range samples {
		samples[i] = g.sample()
	}
	source := moduleOf("", samples)
	compare(t, samples, results(irtest.Read(t, source), len(samples), true), results(instsimplify(t, source), len(samples), false))
}
