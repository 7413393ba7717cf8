package browser

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

// typeInLine types at one end of a line of the editor.
func (b *tab) typeInLine(line, end, text string) {
	b.Helper()
	b.click(".cm-line", line)
	b.press(end + text)
}

func TestFourQuestionsAreAnsweredFromTheirFiles(t *testing.T) {
	b := visitWithClang(t)

	// Why is my coroutine's frame so big?
	b.openFiles("testdata/big_frame.cpp")
	b.see(".frame-size", "5,440 bytes")
	b.see(".facts", "align 64")
	b.see(".against-clang.agrees", "")
	b.see(".provenance", "no x86 cost model")
	for _, field := range []string{"32 4,096 scratch", "4,128 1,024 a shared", "4,128 512 b shared"} {
		b.see(".fields tr", field)
	}
	for _, phrase := range []string{"scratch", "line 11", "escapes to fill", "saves 4,096 bytes"} {
		b.see(".advice:first-child", phrase)
	}
	b.click(".byte-map button", "scratch")
	b.see(".cm-line.lit", "char scratch[4096];")

	b.typeInLine("char scratch[4096]", kb.Home, "int n; { ")
	b.typeInLine("int n = sum", kb.Home, strings.Repeat(kb.Delete, len("int "))+kb.End+" }")
	b.see(".frame-size", "1,344 bytes")
	b.see(".delta", "4,096 fewer than before")
	b.pickForClang("-O0")
	b.see(".frame-size", "1,856 bytes")

	// Why is it still on the heap?
	b.click(".states .row-name", "S0")
	b.openFiles("testdata/escaping_handle.cpp")
	for _, phrase := range []string{"On the heap", "caller", "keep"} {
		b.see(".elision", phrase)
	}
	b.until(`find(".frame").scrollTop === 0`)

	// What is in my kernel's local memory?
	b.openFiles("testdata/depot.ll")
	b.see(".summary", "464 bytes")
	b.see(".summary", "20 bytes of padding")
	b.see(".objects tr", "0 160 4 params")
	b.see(".objects tr", "208 128 4 tmpB shared")
	b.see(".copies li", "because its address escapes")
	b.see(".copies li", "256 turns × 1 B")

	// Which value went to which lane?
	b.openFiles("testdata/coefficients.cl")
	b.see(".target-name", "gfx90a")
	b.see(".frame-size", "lanes")
	names := slices.DeleteFunc(b.laneNames(), func(name string) bool { return !strings.HasPrefix(name, "coef") })
	if len(names) < 26 { // 128 SGPRs of coefficients cannot fit 102.
		t.Fatalf("the lanes hold %q", b.laneNames())
	}
	b.click(".lane-map button", names[0])
	b.see(".cm-line.lit", "long "+names[0]+" =")
}

// sizesInRemarks asks the page's clang for its frames in the plainest way: with no debug info and no dumps.
func (b *tab) sizesInRemarks(level string, paths []string) (sizes []string) {
	b.Helper()
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		b.check(err)
		files[filepath.Base(path)] = string(text)
	}
	command := strings.Fields("clang++ --target=x86_64-linux-gnu -std=c++20 -nostdlibinc -isystem /usr/include/c++/v1 " +
		"-isystem /usr/include/wasm32-wasip1 -S -emit-llvm -o - -Rpass=coro-split " + level + " " + filepath.Base(paths[0]))
	messages := evaluate[string](b, "await ("+testdata(b.T, "source/remarks.js")+")(%s, %s)", command, files)
	for _, found := range regexp.MustCompile(`frame_size=(\d+)`).FindAllStringSubmatch(messages, -1) {
		sizes = append(sizes, found[1])
	}
	if sizes == nil {
		b.Fatalf("clang split no coroutine: %s", messages)
	}
	return sizes
}

// compareFramesWithClang opens a program with its headers, and looks at each of its frames.
func (b *tab) compareFramesWithClang(paths ...string) {
	b.Helper()
	b.openFiles(paths...)
	for _, level := range []string{"-O2", "-O0"} {
		if level != "-O2" {
			b.pickForClang(level)
		}
		const coroutines = `.subjects [aria-label="Coroutines"] button`
		b.see(coroutines, "bytes")
		var shown []string
		for i := range evaluate[int](b, "all(%s).length", coroutines) {
			evaluate[bool](b, "all(%s)[%s].click(), true", coroutines, i)
			b.until(`all(%s)[%s].matches("[aria-current]")`, coroutines, i)
			b.settle()
			shown = append(shown, b.frameSize())
			if said := b.text(".provenance .against-clang"); !strings.HasPrefix(said, "=") {
				b.Errorf("%s %s: of frame %d the page says %q", paths[0], level, i, said)
			}
		}
		want := slices.Sorted(slices.Values(b.sizesInRemarks(level, paths)))
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(shown))); diff != "" {
			b.Errorf("%s %s: the sizes differ (-clang +page):\n%s", paths[0], level, diff)
		}
		b.Logf("%s %s: %s", filepath.Base(paths[0]), level, shown)
	}
}

func TestFramesAreThoseOfClangsRemarks(t *testing.T) {
	b := visitWithClang(t)
	b.compareFramesWithClang("testdata/big_frame.cpp")
	b.compareFramesWithClang("testdata/generator.cpp")
	b.compareFramesWithClang("testdata/source/nested.cpp", "testdata/source/task.h")
}
