package nvptx_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/passes"
)

func runOpt(t *testing.T, source, pipeline string) string {
	t.Helper()
	result := explorer.NewEngine().Opt(explorer.OptRequest{Pipeline: pipeline}, []byte(source), io.Discard)
	if result.Error != nil {
		t.Fatalf("%+v", result.Error)
	}
	return result.Output
}

var (
	definitions = regexp.MustCompile(`(?ms)^define .*?^\}`)
	incidentals = regexp.MustCompile(`(?m) *; preds = .*$|[!#]\d+`)
)

// bodiesOf is the text of the functions, with no names of values or numbers of metadata.
func bodiesOf(t *testing.T, module string) []string {
	t.Helper()
	text := strings.Join(definitions.FindAllString(askLLVM(t, "opt", module, "-S", "-passes=strip-nondebug"), -1), "\n")
	return strings.Split(incidentals.ReplaceAllString(text, ""), "\n")
}

func TestIRPassesAreLLVMs(t *testing.T) {
	cases := readCases(t, "testdata/copies/loops.ll", "testdata/frames/offsets.ll", "testdata/frames/reasons.ll", "testdata/frames/debug.ll", "testdata/frames/unwinding.ll")
	for pass, flag := range map[string]string{
		"pre-isel-intrinsic-lowering": "-passes=pre-isel-intrinsic-lowering", "unreachableblockelim": "-passes=unreachableblockelim",
		"nvptx-lower-alloca": "-nvptx-lower-alloca", "nvptx-lower-aggr-copies": "-nvptx-lower-aggr-copies", "lowerinvoke": "-passes=lower-invoke",
	} {
		for name, source := range cases {
			t.Run(pass+"/"+name, func(t *testing.T) {
				t.Parallel()
				if diff := cmp.Diff(bodiesOf(t, askLLVM(t, "opt", source, "-S", flag)), bodiesOf(t, runOpt(t, source, pass))); diff != "" {
					t.Errorf("-opt +ours:\n%s", diff)
				}
			})
		}
	}
}

// outcomeOf runs @f, and gives its result and what it leaves in its buffers.
func outcomeOf(t *testing.T, source string, args ...string) string {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := interp.Run(m.Lookup("f").Func(), interp.Options{Args: args})
	if err != nil || outcome.Ending != interp.Returned {
		t.Fatalf("%v, %v, %v in:\n%s", err, outcome.Ending, outcome.Problem, source)
	}
	return fmt.Sprint(outcome.Result, outcome.Buffers)
}

// randomCopies copies and fills parts of one buffer, which may overlap, and hashes the result.
func randomCopies(random *rand.Rand) string {
	var code strings.Builder
	for i := range 6 {
		size, to, from := random.IntN(40), random.IntN(60), random.IntN(60)
		length := fmt.Sprintf("i32 %d", size)
		if random.IntN(3) == 0 {
			length = []string{"i32 %none", "i32 %some"}[random.IntN(2)]
		}
		kind := random.IntN(6)
		if kind == 0 {
			from += 128 // memcpy's ends must not overlap
		}
		fmt.Fprintf(&code, "%%to%d = getelementptr i8, ptr @bytes, i32 %d\n%%from%[1]d = getelementptr i8, ptr @bytes, i32 %[3]d\n", i, to, from)
		fmt.Fprintf(&code, []string{
			"call void @llvm.memcpy(ptr %%to%[1]d, ptr %%from%[1]d, %[2]s, i1 false)\n",
			"call void @llvm.memmove(ptr %%to%[1]d, ptr %%from%[1]d, %[2]s, i1 false)\n",
			"%%g%[1]d = addrspacecast ptr %%from%[1]d to ptr addrspace(1)\ncall void @llvm.memmove(ptr %%to%[1]d, ptr addrspace(1) %%g%[1]d, %[2]s, i1 false)\n",
			"call void @llvm.memset(ptr %%to%[1]d, i8 %[1]d, %[2]s, i1 false)\n",
			"%%v%[1]d = load [%[3]d x i8], ptr %%from%[1]d\nstore [%[3]d x i8] %%v%[1]d, ptr %%to%[1]d\n",
			"%%v%[1]d = load [%[3]d x i8], ptr %%from%[1]d\nstore i8 7, ptr %%from%[1]d\nstore [%[3]d x i8] %%v%[1]d, ptr %%to%[1]d\n",
		}[kind], i, length, size)
	}
	var initial strings.Builder
	for i := range 256 {
		fmt.Fprintf(&initial, `\%02X`, i)
	}
	return cudaTriple + `@bytes = global [256 x i8] c"` + initial.String() + "\"\ndefine [100 x i8] @f(i32 %none, i32 %some) {\n" +
		code.String() + "%all = load [100 x i8], ptr @bytes\nret [100 x i8] %all\n}\n"
}

func TestCopyLoopsKeepTheirMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		source := randomCopies(random)
		for _, pipeline := range []string{"nvptx-lower-aggr-copies<threshold=0>", "pre-isel-intrinsic-lowering<threshold=8>,nvptx-lower-aggr-copies<threshold=16>"} {
			lowered := runOpt(t, source, pipeline)
			if want, got := outcomeOf(t, source, "0", "33"), outcomeOf(t, lowered, "0", "33"); got != want {
				t.Fatalf("%s gives %s, want %s:\n%s", pipeline, got, want, source)
			}
		}
	}
}

// Each case has a function @f that takes one number.
func TestPreparationKeepsMeaning(t *testing.T) {
	for name, source := range readCases(t, "testdata/meaning/*.ll") {
		for _, level := range []string{passes.O0, passes.O2} {
			t.Run(name+"/"+level, func(t *testing.T) {
				request := explorer.LlcRequest{Target: passes.Target{Level: level}, StopBefore: "nvptx-isel"}
				prepared := runOpt(t, source, explorer.NewEngine().Llc(request, []byte(source), io.Discard).Pipeline)
				for _, n := range []string{"0", "1", "2", "3"} {
					if want, got := outcomeOf(t, source, n), outcomeOf(t, prepared, n); got != want {
						t.Errorf("@f(%s) gives %s, want %s", n, got, want)
					}
				}
			})
		}
	}
}
