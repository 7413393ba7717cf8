package nvptx_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/passes"
)

const cudaTriple = "target triple = \"nvptx64-nvidia-cuda\"\n"

func askLLVM(t *testing.T, tool, input string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), tooltest.Need(t, tool), append(args, "-o", "-")...)
	var complaints strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(input), &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s\nin:\n%.4000s", tool, err, &complaints, input)
	}
	return string(output)
}

func readCases(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	cases := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			cases[filepath.Base(path)] = string(source)
		}
	}
	return cases
}

var frameFacts = regexp.MustCompile(`(?m)^name: +\S+|stackSize: +\d+|maxAlignment: +\d+|\boffset: \d+|\bsize: \d+|\balignment: \d+,?`)

// framesOf has each function's name, and the size and alignment of its frame and of each object.
func framesOf(mir string) (facts []string) {
	_, functions, _ := strings.Cut(mir, "\n...\n")
	for _, fact := range frameFacts.FindAllString(functions, -1) {
		facts = append(facts, strings.Join(strings.Fields(strings.TrimSuffix(fact, ",")), " "))
	}
	return facts
}

func compareFrames(t *testing.T, source, level string) {
	t.Helper()
	const stop = "nvptx-prolog-epilog"
	want := askLLVM(t, "llc", source, "-"+level, "-mcpu=sm_90", "-stop-after="+stop)
	request := explorer.LlcRequest{Target: passes.Target{CPU: "sm_90", Level: level}, StopAfter: stop}
	got := explorer.NewEngine().Llc(request, []byte(source), io.Discard)
	if got.Error != nil {
		t.Fatalf("%+v\nin:\n%s", got.Error, source)
	}
	if diff := cmp.Diff(framesOf(want), framesOf(got.Output)); diff != "" || len(framesOf(want)) == 0 {
		t.Errorf("at -%s the frames differ (-llc +ours):\n%s", level, diff)
	}
}

var examples = []string{
	"../../explorer/examples/depot.*.ll", "../../explorer/examples/indexed-array.*.ll",
	"../../explorer/examples/copy-loops.*.ll", "../../explorer/examples/kernel-params.*.ll",
}

func TestFramesAreLLVMs(t *testing.T) {
	for name, source := range readCases(t, append(examples, "testdata/frames/*.ll")...) {
		t.Run(name, func(t *testing.T) {
			compareFrames(t, source, passes.O0)
			compareFrames(t, source, passes.O2)
		})
	}
}

// scopes writes a function whose variables have nested, overlapping and conditional lifetimes.
type scopes struct {
	*rand.Rand
	allocas, code strings.Builder
	serial        int
}

func (s *scopes) emit(format string, args ...any) { fmt.Fprintf(&s.code, format+"\n", args...) }

func (s *scopes) next() int {
	s.serial++
	return s.serial
}

func (s *scopes) use(name string) {
	switch n := s.next(); s.IntN(9) {
	case 2:
		s.emit("  %%p%d = getelementptr i8, ptr %s, i32 2", n, name)
		name = fmt.Sprintf("%%p%d", n)
	case 0:
		s.emit("  %%p%d = getelementptr i8, ptr %s, i32 %%n\n  store i8 1, ptr %%p%[1]d", n, name)
	case 1:
		s.emit("  call void @llvm.memset(ptr %s, i8 0, i64 3, i1 false)", name)
	}
	// The number keeps LLVM from merging blocks.
	s.emit("  call void @use(ptr %s, i32 %d)", name, s.next())
}

func (s *scopes) scope(depth int) {
	var names []string
	for range 1 + s.IntN(2) {
		name := fmt.Sprintf("%%v%d", s.next())
		fmt.Fprintf(&s.allocas, "  %s = alloca [%d x i8], align %d\n", name, 3+8*s.IntN(5), 1<<s.IntN(6))
		names = append(names, name)
		if s.emit("  call void @llvm.lifetime.start(ptr %s)", name); s.IntN(2) == 0 {
			s.use(name)
		}
	}
	if depth > 0 && s.IntN(2) == 0 {
		s.statement(depth - 1)
	}
	for _, i := range s.Perm(len(names)) {
		s.use(names[i])
		s.emit("  call void @llvm.lifetime.end(ptr %s)", names[i])
	}
}

func (s *scopes) statement(depth int) {
	const branch = "  %%c%[1]d = call i1 @more(i32 %[1]d)\n  br i1 %%c%[1]d, label %%body%[1]d, label %%after%[1]d"
	switch n := s.next(); s.IntN(3) {
	case 0:
		s.scope(depth)
	case 1:
		s.emit(branch+"\nbody%[1]d:", n)
		s.scope(depth)
		s.emit("  br label %%after%d\nafter%[1]d:", n)
	case 2:
		s.emit("  br label %%body%d\nbody%[1]d:", n)
		s.scope(depth)
		s.emit(branch+"\nafter%[1]d:", n)
	}
}

func randomScopes() string {
	module, random := cudaTriple+"declare void @use(ptr, i32)\ndeclare i1 @more(i32)\n", rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		s := &scopes{Rand: random}
		for range 3 {
			s.statement(2)
		}
		module += fmt.Sprintf("define void @f%d(i32 %%n) {\n%s%s  ret void\n}\n", i, &s.allocas, &s.code)
	}
	return module
}

func TestRandomFramesAreLLVMs(t *testing.T) {
	compareFrames(t, randomScopes(), passes.O0)
	compareFrames(t, randomScopes(), passes.O2)
}
