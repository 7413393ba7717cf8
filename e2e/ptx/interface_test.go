package ptx

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/e2e/internal/ptxrun"
)

func TestParametersAreLaidOutAsLLVMs(t *testing.T) {
	var source strings.Builder
	for i, typ := range []string{
		"i1", "i8", "i16", "i32", "i64", "i128", "half", "bfloat", "float", "double", "fp128", "ptr", "ptr addrspace(3)",
		"<2 x i8>", "<3 x i32>", "<5 x half>", "<64 x double>", "[3 x i8]", "{ i8, double }", "<{ i8, double }>", "{ <2 x i32>, [3 x i8] }",
	} {
		source.WriteString(strings.NewReplacer("T", typ, "N", fmt.Sprint(i)).Replace(`
			define ptx_kernel void @kernelN(T %x, ptr byval(T) %y, ptr byval(T) align 32 %z) { ret void }
			define T @visibleN(T %x, ptr byval(T) align 1 %y, ptr byval(T) align 32 %z) { ret T %x }
			define internal T @localN(T %x, ptr byval(T) %y) { ret T %x }
			define internal T @takenN(T %x, ptr byval(T) %y) { ret T %x }
			define { T } @statedN({ T } alignstack(64) %x, { T } %y) { ret { T } %x }
			@pointerN = global ptr @takenN
		`))
	}
	source.WriteString(`!nvvm.annotations = !{!0}
		!0 = !{ptr @stated1, !"align", i32 8, !"align", i32 131088}`)
	signatures := func(ptx string) map[string]string {
		m, err := ptxrun.Parse(ptx)
		if err != nil {
			t.Fatal(err)
		}
		return m.Signatures()
	}
	if diff := cmp.Diff(signatures(compileWithLLVM(t, source.String(), recent)), signatures(compile(t, source.String(), recent))); diff != "" {
		t.Errorf("(-LLVM +passlens):\n%s", diff)
	}
}

func TestPtxasAcceptsTheGoldenFiles(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(product.Root(), "targets", "nvptx", "testdata", "ptx", "*.golden"))
	remarks, assembled := regexp.MustCompile(`(?m)^;.*`), 0
	for _, path := range paths {
		golden, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(string(golden), "//") {
			assembled++
			t.Run(filepath.Base(path), func(t *testing.T) { assemble(t, remarks.ReplaceAllString(string(golden), "")) })
		}
	}
	if assembled == 0 {
		t.Error("no golden file is PTX")
	}
}
