package browser

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

// reproduce runs the command of the open dialog that has a word in it, in a folder.
func (b *tab) reproduce(folder, word string) string {
	b.Helper()
	b.see(".recipe .command", word)
	evaluate[bool](b, `find(".recipe .command", %s).querySelector("button").focus(), true`, word)
	b.enter()
	b.see(".recipe .command button", "Copied")
	command := evaluate[string](b, "await navigator.clipboard.readText()")
	sh := exec.CommandContext(b.Context(), "sh", "-c", command)
	sh.Dir, sh.Env = folder, append(os.Environ(), "PATH="+filepath.Dir(product.Binary(b))+":"+os.Getenv("PATH"))
	output, err := sh.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%.1000s", command, err, output)
	}
	return string(output)
}

// saveInputFile downloads the file that the commands read into a new folder.
func (b *tab) saveInputFile(name string) (folder string) {
	b.Helper()
	folder = b.TempDir()
	b.check(os.WriteFile(filepath.Join(folder, name), b.download(".reproduce .download", "", name), 0o600))
	return folder
}

// outputs has a word of each command, and some words of what it prints or writes.
type outputs [][2]string

// seeReproduced downloads every file that the dialog offers, and runs all of its commands.
func (b *tab) seeReproduced(file string, wants outputs) {
	b.Helper()
	b.click(".reproduce-link", "")
	b.see(".recipe", "")
	b.fill("#input-file", file)
	folder := b.saveInputFile(file)
	for _, name := range evaluate[[]string](b, `all(".reproduce .link").map((link) => textOf(link).replace("Download ", ""))`) {
		b.check(os.WriteFile(filepath.Join(folder, name), b.download(".reproduce .link", name, name), 0o600))
	}
	if count := evaluate[int](b, `all(".recipe .command").length`); count != len(wants) {
		b.Errorf("%d commands are offered, not %d: %s", count, len(wants), b.text(".recipe .command"))
	}
	for _, want := range wants {
		before, _ := os.ReadFile(filepath.Join(folder, file))
		got := b.reproduce(folder, want[0])
		if written, _ := os.ReadFile(filepath.Join(folder, file)); !bytes.Equal(before, written) {
			got += string(written)
		}
		if !strings.Contains(got, want[1]) {
			b.Errorf("%s gave no %q: %.500s", want[0], want[1], got)
		}
	}
	b.escape()
}

func TestACopiedCommandGivesTheStep(t *testing.T) {
	b := visit(t, product.Serve(t))
	const name = "-it's größe.ll"
	b.openFile(name, []byte(testdata(t, "depot.ll")))
	b.see(".frame-size", "464 bytes")
	b.settle()
	b.press("r")
	b.see(".recipe", "With LLVM 22.1 ≈ The result may differ")
	folder := b.saveInputFile(name)
	if got := b.reproduce(folder, "passlens llc"); !strings.Contains(strings.Join(strings.Fields(got), " "), "stackSize: 464") {
		t.Errorf("the command gave %.500s", got)
	}
	b.press(kb.Escape)
	b.seeNo(".reproduce", "")
}

func TestSourceIsComparedAndReproduced(t *testing.T) {
	tooltest.Need(t, "clang")
	b := visitWithClang(t)
	b.openSource("big_frame.cpp", testdata(t, "big_frame.cpp"))
	b.see(".frame-size", "5,440 bytes")
	b.seeReproduced("big_frame.ll", outputs{
		{"passlens opt", "dereferenceable(5440)"}, {"passlens explain", "5,440 bytes"},
		{"opt-22", "dereferenceable(5440)"}, {"clang++-22", "IR Dump Before CoroSplitPass"},
	})

	b.beginComparing()
	b.openOnSide("b", "big_frame_scoped.cpp", testdata(t, "big_frame_scoped.cpp"))
	b.see(".frame-size", "B is 4,096 bytes smaller")
	b.see(".items tbody tr", "scratch 32 4,096 −4,096")
	b.reload()
	b.see(".frame-size", "B is 4,096 bytes smaller")
}

func TestKernelsLogsAndModulesAreReproduced(t *testing.T) {
	tooltest.Need(t, "clang")
	b := visitWithClang(t)
	const kernel = "__global__ void k(int *p) { int a[16] = {}; a[p[0]] = threadIdx.x; p[1] = a[p[2]]; }\n"
	b.openSource("k.cu", kernel)
	b.seeReproduced("k.ll", outputs{
		{"passlens llc", "stackSize:"}, {"passlens explain", "64 bytes"}, {"llc-22", "stackSize:"}, {"clang++-22", "ptx_kernel"},
	})
	b.openSource("k.hip", kernel)
	b.seeReproduced("k.ll", outputs{
		{"passlens llc", "S_ENDPGM"}, {"passlens explain", "gfx90a"}, {"llc-22", "S_ENDPGM"}, {"clang++-22", "amdgpu_kernel"},
	})
	b.openSource("toolkit.hip", "#include <hip/hip_runtime.h>\n"+kernel)
	b.click(".reproduce-link", "")
	b.see(".recipe", "headers of ROCm, which must be installed")
	b.seeNo(".reproduce .link", "passlens_gpu.h")
	b.escape()

	b.openSource("size.cpp", strings.ReplaceAll(testdata(t, "generator.cpp"), "moving_sums", "größe"))
	b.seeReproduced("size.ll", outputs{
		{"passlens opt", ".resume"}, {"passlens explain", "größe"}, {"opt-22", ".resume"}, {"clang++-22", "IR Dump Before CoroSplitPass"},
	})

	b.openSource("loop.ll", testdata(t, "loop.ll"))
	b.setPipeline("default<O2>")
	b.goToStep("SROAPass")
	b.seeReproduced("my own.log", outputs{
		{"passlens explain", "SROAPass"}, {"awk", "After SROAPass on first"}, {"opt-22", "After SROAPass on first"},
	})

	b.openModule("doubles.spv", spirvFrom(t, testdata(t, "doubles.ll"), "llc", "-O0", "-filetype=obj"))
	b.seeReproduced("doubles.txt", outputs{{"passlens explain", "Float64"}})
}
