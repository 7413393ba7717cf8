package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/passlens/passlens/internal/tooltest"
)

func testdata(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// beforeAnyPass are the flags with which clang leaves coroutines unsplit.
var beforeAnyPass = strings.Fields("-std=c++20 -O2 -g -fno-discard-value-names -Xclang -disable-llvm-passes -S -emit-llvm")

// compile returns clang's IR for a file in testdata.
func compile(t *testing.T, name string, flags ...string) string {
	t.Helper()
	clang := exec.CommandContext(t.Context(), tooltest.Need(t, "clang++"), append(flags, "-o", "-", name)...)
	clang.Dir, clang.Stderr = "testdata", t.Output()
	ir, err := clang.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(ir)
}

// llvmFrameSize is the size that opt gives the frame of a module's only coroutine.
func llvmFrameSize(t *testing.T, ir, pipeline string) string {
	t.Helper()
	remarks := tooltest.Messages(t, "opt", ir, "-passes="+pipeline, "-pass-remarks=coro-split", "-disable-output")
	size := regexp.MustCompile(`frame_size=(\d+)`).FindStringSubmatch(remarks)
	if size == nil {
		t.Fatalf("opt gave no frame size:\n%s", remarks)
	}
	return size[1]
}
