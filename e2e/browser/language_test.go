package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/internal/tooltest"
)

const languageButton = ".language-picker > button"

func needClang(t *testing.T) {
	t.Helper()
	manifest, err := os.ReadFile(filepath.Join(product.Root(), "static", "assets", "built", "clang.json"))
	if err != nil {
		t.Fatal(err)
	}
	if strings.TrimSpace(string(manifest)) == "null" {
		t.Skip("passlens was built with CLANG=no")
	}
}

func visitWithClang(t *testing.T) *tab {
	t.Helper()
	needClang(t)
	return visit(t, product.Serve(t))
}

// openFiles opens files together, and waits for what comes of the first.
func (b *tab) openFiles(paths ...string) {
	b.Helper()
	b.chooseFiles(paths...)
	b.see(".input-title", filepath.Base(paths[0]))
	b.settle()
}

func (b *tab) chooseFiles(paths ...string) {
	b.Helper()
	var absolute []string
	for _, path := range paths {
		path, err := filepath.Abs(path)
		b.check(err)
		absolute = append(absolute, path)
	}
	b.do(chromedp.SetUploadFiles("input[type=file]", absolute))
}

func (b *tab) openSource(name, text string) {
	b.Helper()
	b.openFile(name, []byte(text))
	b.see(".input-title", name)
	b.settle()
}

// pickForClang picks a language or a level.
func (b *tab) pickForClang(choice string) {
	b.Helper()
	b.click(languageButton, "")
	b.click(".language-picker .segmented button", choice)
	b.press(kb.Escape)
	b.see(languageButton, choice)
	b.settle()
}

func (b *tab) setFlags(flags string) {
	b.Helper()
	b.click(languageButton, "")
	b.click("#clang-flags", "")
	b.command("selectAll")
	b.press(kb.Backspace + flags + kb.Escape)
	b.settle()
}

func (b *tab) seeOutput(text string) {
	b.Helper()
	b.seeNo(".problems .message", "")
	b.showTab("output")
	b.click(".output-file .copy", "")
	b.until("(await navigator.clipboard.readText()).includes(%s)", text)
}

func TestEveryLanguageCompiles(t *testing.T) {
	b := visitWithClang(t)
	b.paste("/* The larger\n   of two. */\nint larger(int a, int b) { return a > b ? a : b; }")
	b.see(".language-offer", "27 MB")
	b.click(".language-offer button", "Compile as C")
	b.see(".unit-picker", "larger")
	b.see(".t-comment", "of two")
	b.see(".cm-line .t-opcode", "return")
	b.pickForClang("C++")
	b.see(".unit-picker", "larger(int, int)")

	b.click(languageButton, "")
	b.click(".language-picker .link", "Open as an input")
	b.see(languageButton, "LLVM IR")
	b.see(".cm-line", "@_Z6largerii")

	b.openFiles("testdata/source/toolkit.cu")
	b.see(languageButton, "CUDA -O2")
	b.seeOutput("shfl.sync.down.b32")
	b.pickForClang("HIP")
	b.seeOutput("ds_bpermute_b32")

	b.openFiles("testdata/source/items.cl")
	b.seeOutput("s_barrier")
	for triple, text := range map[string]string{"nvptx64-nvidia-cuda": "%ctaid.x", "spirv64-unknown-unknown": "OpControlBarrier"} {
		b.inTargetPicker(func() { b.choose("#target-triple", triple) })
		b.settle()
		b.seeOutput(text)
	}

	for _, example := range [][2]string{
		{"frame.cpp", "saves 2,048 bytes"}, {"elision.cpp", "resume_later"}, {"local.cu", "counts"}, {"gcd.c", "mem2reg"},
	} {
		b.click(".examples > button", "")
		b.click(".examples .menu-item", example[0])
		b.see(".input-title", example[0])
		b.settle()
		b.see(".result", example[1])
	}
}

func TestClangsDiagnosticsHeadersAndFlags(t *testing.T) {
	b := visitWithClang(t)
	const name = "-größe 1.cpp"
	b.openSource(name, "\ufeff#include \"../lib/size.h\"\r\nvoid take(int);\r\nchar zone[SIZE]; /* ü😀 */ void f() { take(zone, UNIT); }")
	b.see(".clang-said", "drop it on the page")
	b.openFile("size.h", []byte("enum { UNIT = 1 };\ninline int lazy() {}\n"))
	b.see(".cm-lintRange-error", "SIZE")
	b.see(".clang-said .warning", "in ../lib/size.h:2:20")
	b.setFlags("'-DSIZE=2 * 4' -w")
	b.see(".clang-said", "no matching function")
	b.until(`all(".cm-lintRange-error").map(textOf).join() === "take"`)
	b.click(".clang-said .notes .position", "2:6")
	b.see(".cm-lintRange-info", "take")
	b.press(kb.End + " void take(char *, int);")
	b.see(".unit-picker", "f()")
	b.seeNo(".problems .message, .cm-lintRange", "")

	b.pickForClang("-Os")
	link := b.share()
	b.press(kb.Escape)
	for flags, complaint := range map[string]string{"-fno-such-thing": "unknown argument", `"-DA`: "nothing ends", "-E -DSIZE=1": "no IR"} {
		b.setFlags(flags)
		b.see(".clang-said", complaint)
	}

	// The draft has the last flags, and the link the earlier ones.
	home, _, _ := strings.Cut(link, "#")
	b.do(chromedp.Navigate(home))
	b.see(".clang-said", "")
	evaluate[string](b, "location.href = %s", link)
	b.see(languageButton, "C++ -Os +2")
	b.see(".unit-picker", "f()")
	if text := b.downloadInput(name); !strings.Contains(text, "ü😀") {
		t.Errorf("the download is %q", text)
	}

	b.paste("#pragma clang __debug crash")
	b.see(".clang-trouble", "clang stopped")
	b.paste("define void @g() {\n  ret void\n}")
	b.click(".language-offer button", "Read as LLVM IR")
	b.see(".unit-picker", "g")
}

func (b *tab) downloadInput(name string) string {
	b.Helper()
	b.click(".open > button", "")
	return string(b.download(".open .menu-item", "Download the input", name))
}

func TestLLVMsOwnPipeline(t *testing.T) {
	b := visitWithClang(t)
	b.paste(testdata(t, "loop.ll"))
	b.click(".ready > button", "")
	b.click(".ready .menu-item", "LLVM's own -O2")
	b.goToStep("SROAPass")
	b.see(".fidelity", "Imported")
	b.see(".diff .cell", "mul i32 %n, 3")
	b.see(".adopt", "")
	b.seeNo(".cm-line.lit, .link.line", "")

	b.openFiles("testdata/big_frame.cpp")
	b.setPipeline("default<O2>")
	b.see(".frame-size", "5,440")
	b.see(".fidelity", "Imported")
	b.see(".provenance", "no x86 cost model")
	b.pickForClang("-O0")
	b.seePipeline("default<O0>")
	b.see(".frame-size", "5,952")
	b.until("location.hash && !history.state?.inDraft")
	b.reload()
	b.see(".frame-size", "5,952")
}

// slowWriter sends the first part of a file, and the rest never.
type slowWriter struct {
	http.ResponseWriter
	left int
	done <-chan struct{}
}

func (w *slowWriter) Write(data []byte) (int, error) {
	if w.left -= len(data); w.left < 0 {
		<-w.done
		return 0, http.ErrAbortHandler
	}
	return w.ResponseWriter.Write(data)
}

func TestClangIsFetchedOnceAndCanBeCancelled(t *testing.T) {
	needClang(t)
	folder, _ := exportSite(t)
	var fetches atomic.Int32
	var isSlow atomic.Bool
	files := http.FileServer(http.Dir(folder))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/clang/") {
			fetches.Add(1)
			if isSlow.Load() {
				w = &slowWriter{w, 3_000_000, r.Context().Done()}
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := visit(t, server.URL+"/")
	if fetches.Load() != 0 {
		t.Error("clang was fetched for IR")
	}

	isSlow.Store(true)
	b.openFile("one.cpp", []byte("int one() { return 1; }\n"))
	b.see(".toast.working", "5 of 27 MB")
	b.until(`find(".toast.working progress").position > 0.2`)
	b.click(".toast.working button", "Cancel")
	isSlow.Store(false)
	b.click(".toast.cancelled button", "Run again")
	b.see(".unit-picker", "one()")
	fetched := fetches.Load()
	b.reload()
	b.see(".unit-picker", "one()")

	const endless = "constexpr int spin() { int i = 0; while (i < 2) i ^= 1; return i; } constexpr int n = spin();"
	b.setFlags("-fconstexpr-steps=4000000000")
	b.startPaste("\n\n" + endless)
	b.see(".toast.working", "clang is compiling")
	b.click(".toast.working button", "Cancel")
	b.click(".toast.cancelled button", "Run again")
	b.see(".toast.working", "clang is compiling")
	b.paste("int two() { return 2; }")
	b.see(".unit-picker", "two()")
	if again := fetches.Load() - fetched; again != 0 {
		t.Errorf("clang's files were asked for %d more times", again)
	}
	b.until(`(await (await fetch("licenses.txt")).text()).includes("LLVM Exceptions to the Apache")`)
}

func TestSiteWithoutClangShowsTheCommand(t *testing.T) {
	folder, address := exportSite(t)
	manifests, _ := filepath.Glob(filepath.Join(folder, "assets", "*", "clang.json"))
	if len(manifests) != 1 {
		t.Fatalf("the site has these manifests: %q", manifests)
	}
	// That is all that CLANG=no changes in the page.
	if err := os.WriteFile(manifests[0], []byte("null"), 0o600); err != nil {
		t.Fatal(err)
	}
	b := visit(t, address)
	const name = "it's $HOME.cpp"
	b.openSource(name, testdata(t, "big_frame.cpp"))
	b.see(".clang-trouble", "built without clang")
	b.click(".clang-trouble .command button", "Copy")
	b.see(".clang-trouble .command button", "Copied")
	_, arguments, _ := strings.Cut(evaluate[string](b, "await navigator.clipboard.readText()"), " ")

	shell := exec.CommandContext(t.Context(), "sh", "-c", tooltest.Need(t, "clang++")+" "+arguments)
	shell.Dir, shell.Stderr = t.TempDir(), t.Output()
	b.check(os.WriteFile(filepath.Join(shell.Dir, name), []byte(testdata(t, "big_frame.cpp")), 0o600))
	b.check(shell.Run())
	b.openFiles(filepath.Join(shell.Dir, "output.ll"))
	b.see(".frame-size", "5,440")
}
