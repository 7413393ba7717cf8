package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
)

func TestALessonHasAddressesAndLosesNothing(t *testing.T) {
	site := product.Serve(t)
	b := visit(t, site)
	const own = "define void @mine() {\n  ret void\n}"
	b.afterAddressChange(func() { b.paste(own) })

	b.afterAddressChange(func() { b.startLesson("Shrinking a frame") })
	b.afterAddressChange(func() { b.click(".lesson-next", "") })
	b.seeLessonStep("Computed again")
	b.click(".lesson .shows", "Without that trick")
	b.see(".frame-size", "56 bytes")
	b.afterAddressChange(func() { b.click(`.lesson-steps [title*="Under 64"]`, "") })
	b.seeLessonStep("Under 64 bytes")

	// Only the input may change, and only so that the program does the same.
	b.setPipeline("coro-early,coro-split")
	b.click(".lesson-check", "")
	b.see(verdict, "Only the input may change")
	b.click(".lesson-reset", "")
	b.until(`find("#pipeline").value.includes("reuse-storage")`)
	_, input, _ := strings.Cut(lessonFile(t, "frames.md"), "```llvm input\n")
	input, _, _ = strings.Cut(input, "```")
	b.paste(strings.Replace(input, "[256 x i8]", "[8 x i8]", 1))
	b.click(".lesson-check", "")
	b.see(verdict, "undefined behaviour")
	b.click(".exercise-bar button", "Hint")
	b.see(".hint-text", "moving one line")

	// The attempt outlasts a visit to another step, and a reload.
	b.until("location.hash && !history.state?.inDraft")
	b.afterAddressChange(func() { b.press("[") })
	b.seeLessonStep("A scope that runs on")
	b.see(".frame-size", "304 bytes")
	evaluate[bool](b, "history.back(), true")
	b.seeLessonStep("Under 64 bytes")
	b.see(".frame-size", "56 bytes")
	evaluate[bool](b, "history.forward(), true")
	b.seeLessonStep("A scope that runs on")
	b.afterAddressChange(func() { b.press("]") })
	b.see(".frame-size", "56 bytes")

	b.click(".lesson-actions > button", "")
	if saved := b.download(".lesson-actions .menu-item", "Download", "frames.md"); string(saved) != lessonFile(t, "frames.md") {
		t.Errorf("the download is not the lesson's file: %.100q", saved)
	}
	b.click(".lesson-close", "")
	b.see(".cm-line", "@mine")
	b.seeNo(".lesson", "")
	b.until("location.hash && !history.state?.inDraft")

	b.reload()
	b.click(".lessons > button", "")
	b.see(".lesson-entry", "2 of 5")
	b.click(".lesson-entry", "Shrinking a frame")
	b.seeLessonStep("Under 64 bytes")
	b.see(".frame-size", "56 bytes")

	b.do(chromedp.Navigate(site + "#lesson/ssa/frontiers"))
	b.seeLessonStep("Frontiers")
	b.click(".exercise input", "")
	b.press("2 phis")
	b.enter()
	b.see(verdict, "is a definition too")
	b.do(chromedp.Navigate(site + "#lesson/ssa/gone"))
	b.see(".alert", "There is no step “gone”")
	b.do(chromedp.Navigate(site + "#lesson/gone"))
	b.see(".dead-end", "no lesson “gone”")
}

func TestALessonFitsAPhone(t *testing.T) {
	site := product.Serve(t)
	b := launch(t, site)
	b.do(chromedp.EmulateViewport(360, 740), chromedp.Navigate(site+"#lesson/frames/under-64-bytes"))
	b.seeLessonStep("Under 64 bytes")
	const fits = `all(".top-bar > * > button, .lesson > :not(.lesson-body) > button, .frame-size").every((element) => {
		const {left, right, bottom} = element.getBoundingClientRect();
		return left >= 0 && right <= innerWidth && bottom <= innerHeight;
	})`
	b.until(fits)
	b.solveExercise()
	b.click(".lesson-fold", "")
	b.seeNo(".lesson-body", "")
	b.see(".frame-size", "48 bytes")
	b.until(fits)
}

func TestATeachersLesson(t *testing.T) {
	site := product.Serve(t)
	b := visit(t, site)
	own := strings.Replace(lessonFile(t, "ssa.md"), "# SSA and phis", "# Übung 3", 1)

	b.openFile("broken.md", []byte(strings.Replace(own, "view: graph", "veiw: graph", 1)))
	b.see(".alert", "broken.md was not opened as a lesson Line 36: there is no setting “veiw”")
	b.see(".frame-size", "72 bytes")
	b.openFile("stale.md", []byte(strings.Replace(own, "select: %r\n", "select: %s\n", 1)))
	b.see(".lesson .message", "Line 37: there is no “%s” to select")
	b.see(".alert", "stale.md has mistakes")

	windows := "\uFEFF" + strings.ReplaceAll(own, "\n", "\r\n")
	b.openFile("Übung 3.MD", []byte(windows))
	b.seeNo(".lesson .message, .alert .message", "")
	b.click(".lesson-next", "")
	b.seeLessonStep("A phi joins definitions")
	b.solveExercise()
	shared := b.share()

	file := filepath.Join(t.TempDir(), "lesson.md")
	b.check(os.WriteFile(file, []byte(windows), 0o600))
	link, err := exec.Command(product.Binary(t), "link", "--base", site, file).Output()
	b.check(err)
	student := visit(t, strings.TrimSpace(string(link)))
	student.see(".lesson-title", "Übung 3")
	student.seeLessonStep("Variables begin in memory")
	student.do(chromedp.Navigate(shared))
	student.seeLessonStep("A phi joins definitions")
	student.seeNo(".exercise .solved", "")
}

func TestAHostileLessonIsOnlyText(t *testing.T) {
	b := visit(t, product.Serve(t))
	b.openFile("hostile.md", []byte(testdata(t, "hostile.md")))
	b.see(".lesson-title", "<img src=x")
	b.see(".lesson .prose", "<script>window.hacked = 1</script>")
	b.see(".lesson .unchecked", "1")
	b.solveExercise()
	b.see(".alert", "does not end")

	const harmless = "a,article,aside,button,code,div,fieldset,h2,h3,h4,header,hr,li,nav,ol,p,pre,section,span,strong,table,tbody,td,th,thead,tr,.icon,.icon path"
	if got := evaluate[string](b, `all(".lesson *").filter((element) => !element.matches(%s) ||
		element.getAttributeNames().some((name) => /^(on|src)/.test(name))).map((element) => element.outerHTML).join()`, harmless); got != "" {
		t.Errorf("the lesson made %s", got)
	}
	if got := evaluate[string](b, `all(".lesson [href]").map((link) => link.href + " " + link.rel).join()`); got != "https://example.invalid/ noreferrer" {
		t.Errorf("its links are %s", got)
	}
	if evaluate[bool](b, `"hacked" in window`) {
		t.Error("its script ran")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, request := range b.requests {
		if strings.Contains(request, "fetched") || strings.HasSuffix(request, "/x") || strings.Contains(request, "AAAA") {
			t.Errorf("it fetched %.200s", request)
		}
	}
}
