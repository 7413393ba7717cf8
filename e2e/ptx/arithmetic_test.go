package ptx

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/ptxrun"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
)

// Every value travels in an i256. What it leaves spare is random, so a rule sees rubbish in the spare bits of its registers.
const (
	carrierBits = 256
	carrier     = carrierBits / 8
	// Each trial has a record in the kernel's buffer: three operands, the result, and memory to work on.
	record = 6 * carrier
)

// trial is one use of a rule, and what the interpreter makes of it.
type trial struct {
	operands []*big.Int
	want     *big.Int
}

// body unpacks the operands, runs a rule's code, and packs the result as %packed. Those operands that have a constant use that.
func (r rule) body(code string, constants []*big.Int) string {
	var text strings.Builder
	text.WriteString("%at = getelementptr i8, ptr %memory, i32 8\n")
	for i, t := range r.args {
		source := fmt.Sprintf("%%in%d", i)
		if constants != nil && constants[i] != nil {
			source = constants[i].String()
		}
		fmt.Fprintf(&text, "%%bits%d = %s i256 %s to i%d\n", i, resize("trunc", t), source, bitsOf(t))
		fmt.Fprintf(&text, "%%%c = bitcast i%d %%bits%d to %s\n", 'a'+i, bitsOf(t), i, t)
	}
	fmt.Fprintf(&text, "%s\n%%bits = bitcast %s %%r to i%d\n%%packed = %s i%[3]d %%bits to i256\n", code, r.result, bitsOf(r.result), resize("zext", r.result))
	return text.String()
}

func resize(cast, t string) string {
	if bitsOf(t) == carrierBits {
		return "bitcast"
	}
	return cast
}

func (r rule) kernel(name string, constants []*big.Int) string {
	return fmt.Sprintf(`define ptx_kernel void @%s(ptr %%buffer) %s {
entry:
%%block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
%%p0 = getelementptr [6 x i256], ptr %%buffer, i32 %%block
%%p1 = getelementptr i256, ptr %%p0, i32 1
%%p2 = getelementptr i256, ptr %%p0, i32 2
%%out = getelementptr i256, ptr %%p0, i32 3
%%memory = getelementptr i256, ptr %%p0, i32 4
%%in0 = load i256, ptr %%p0
%%in1 = load i256, ptr %%p1
%%in2 = load i256, ptr %%p2
%sstore i256 %%packed, ptr %%out
ret void
}
`, name, r.attributes, r.body(r.code, constants))
}

// trials leaves out the operands for which the IR's result is poison or undefined.
func (r rule) trials(t *testing.T, random *rand.Rand) (trials []trial) {
	code := r.code
	if r.meaning != "" {
		code = r.meaning
	}
	f := read(t, "define i256 @f(i256 %in0, i256 %in1, i256 %in2) {\nentry:\n%memory = alloca [2 x i256], align 32\n"+
		r.body(code, nil)+"ret i256 %packed\n}", triple).Lookup("f").Func()
	for _, input := range inputsFor(r.args, random) {
		args := []string{"0", "0", "0"}
		for i, x := range input {
			spare := randomBits(random, carrierBits-bitsOf(r.args[i]))
			input[i] = spare.Lsh(spare, uint(bitsOf(r.args[i]))).Or(spare, x)
			args[i] = input[i].String()
		}
		outcome, err := interp.Run(f, interp.Options{Args: args})
		if err != nil || outcome.Ending != interp.Returned && outcome.Ending != interp.Undefined {
			t.Fatalf("%s: the interpreter says %v %v", r.name, err, outcome.Problem)
		}
		if want, isNumber := new(big.Int).SetString(outcome.Result, 10); isNumber {
			trials = append(trials, trial{input, wrap(want, carrierBits)})
		}
	}
	if len(trials) == 0 {
		t.Fatalf("%s has no trial with a defined result", r.name)
	}
	return trials
}

// check runs trials, each in a block of its own.
func (r rule) check(t *testing.T, launch launcher, kernel string, trials []trial) {
	t.Helper()
	buffer := make([]byte, record*len(trials))
	for i, trial := range trials {
		for j, x := range trial.operands {
			slices.Reverse(x.FillBytes(buffer[i*record+j*carrier:][:carrier]))
		}
	}
	if err := launch(kernel, len(trials), 1, []ptxrun.Arg{{Bytes: buffer, Buffer: true}}); err != nil {
		t.Errorf("%s: %v", r.name, err)
		return
	}
	for i, trial := range trials {
		result := buffer[i*record+3*carrier:][:carrier]
		slices.Reverse(result)
		got := new(big.Int).SetBytes(result)
		if got.Cmp(trial.want) != 0 && (r.bitwise || !isNaN(r.result, got) || !isNaN(r.result, trial.want)) {
			var operands []*big.Int
			for j, x := range trial.operands {
				operands = append(operands, wrap(x, bitsOf(r.args[j])))
			}
			t.Errorf("%s, in %s, of %#x is %#x, want %#x", r.name, kernel, operands, got, trial.want)
			return
		}
	}
}

// bench is a module with kernels for some rules, and the trials for each kernel.
type bench struct {
	source strings.Builder
	runs   []func(*testing.T, launcher)
	trials int
}

func (b *bench) add(r rule, kind string, constants []*big.Int, trials []trial) {
	name := fmt.Sprintf("%s%d", kind, len(b.runs))
	b.source.WriteString(r.kernel(name, constants))
	b.runs, b.trials = append(b.runs, func(t *testing.T, launch launcher) { r.check(t, launch, name, trials) }), b.trials+len(trials)
}

// newBench also has each rule with constants for some operands, as selection folds those.
func newBench(t *testing.T, rules []rule, withConstants int) *bench {
	b, random := &bench{}, rand.New(rand.NewPCG(1, 2))
	for _, r := range rules {
		trials := r.trials(t, random)
		b.add(r, "variable", nil, trials)
		for range withConstants {
			one := trials[random.IntN(len(trials))]
			constants := slices.Clone(one.operands)
			if variable := random.IntN(len(constants) + 1); variable < len(constants) && len(constants) > 1 {
				constants[variable] = nil
			}
			b.add(r, "constant", constants, []trial{one})
		}
	}
	return b
}

func (b *bench) run(t *testing.T, launch launcher) {
	for _, run := range b.runs {
		run(t, launch)
	}
}

// rulesFor leaves out the one rule that processors before sm_80 refuse and, for the oldest, those that are the same for all.
func rulesFor(target passes.Target, rules []rule) []rule {
	return slices.DeleteFunc(rules, func(r rule) bool {
		varies := strings.Contains(r.code, "half") || strings.Contains(r.code, "bfloat") || strings.Contains(r.code, "%cell") || strings.Contains(r.code, "atomic")
		return target.CPU < "sm_80" && strings.Contains(r.code, "fma(bfloat") || target.CPU == oldest.CPU && !varies
	})
}

func checkRules(t *testing.T, load device, targets ...passes.Target) {
	for _, family := range families {
		for _, target := range targets {
			rules := rulesFor(target, family.rules())
			if len(rules) == 0 {
				continue
			}
			t.Run(family.name+"/"+target.CPU, func(t *testing.T) {
				t.Parallel()
				b := newBench(t, rules, 2)
				t.Logf("%d rules, %d trials", len(rules), b.trials)
				b.run(t, load(t, compile(t, b.source.String(), target)))
			})
		}
	}
}

func TestRulesComputeWhatTheIRDoes(t *testing.T) {
	checkRules(t, func(t *testing.T, ptx string) launcher {
		t.Run("ptxas", func(t *testing.T) { assemble(t, novelKernels(ptx)) })
		return executor(t, ptx)
	}, recent, oldest)
}

var numbers = regexp.MustCompile(`(%[a-z]+|[ \t{+_]|0[fd])-?[0-9][0-9A-F]*`)

// novelKernels keeps those that have a mnemonic, with kinds of operand, that no earlier one has. That spares ptxas nine in ten.
func novelKernels(ptx string) string {
	const start = "\n.visible .entry"
	parts, seen := strings.Split(ptx, start), map[string]bool{}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool {
		before := len(seen)
		for line := range strings.Lines(part[strings.Index(part, "{")+1:]) {
			if !strings.Contains(line, "_param_") {
				seen[numbers.ReplaceAllString(line, "$1")] = true
			}
		}
		return len(seen) == before
	}), start)
}

// The executor is our own reading of the manual. That LLVM's PTX comes out right on it too is a check of that reading.
func TestExecutorAgreesWithLLVM(t *testing.T) {
	usual := func(r rule) bool {
		return !slices.ContainsFunc(append(slices.Clone(r.args), r.result), func(t string) bool {
			return !slices.Contains(strings.Fields("i1 i8 i16 i32 i64 half float double"), t)
		})
	}
	rules := slices.Concat(
		instructions(integerOperations, integers[2:], "T T T", "T %a, %b"),
		instructions(prefixed("icmp_", integerComparisons), integers[2:], "i1 T T", "T %a, %b"),
		instructions(prefixed("fcmp_", floatComparisons), floats, "i1 T T", "T %a, %b"),
		instructions("fadd fsub fmul fdiv", floats, "T T T", "T %a, %b"),
		intrinsics("sqrt floor ceil trunc rint", floats, "T T", ""),
		intrinsics("minnum maxnum", floats, "T T T", ""),
		intrinsics("fma", floats, "T T T T", ""),
		intrinsics("smin umax", integers[2:], "T T T", ""),
		intrinsics("ctpop bitreverse", integers[2:], "T T", ""),
		intrinsics("bswap", []string{"i32"}, "T T", ""),
		slices.DeleteFunc(conversionRules(), func(r rule) bool { return strings.Contains(r.code, "i1 ") || r.result == "i1" }),
	)
	b := newBench(t, slices.DeleteFunc(rules, func(r rule) bool { return !usual(r) }), 0)
	b.run(t, executor(t, compileWithLLVM(t, b.source.String(), recent)))
}
