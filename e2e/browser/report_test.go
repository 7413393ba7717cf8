package browser

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/product"
)

// markup would end or derail a script element that held it as it is.
const markup = "; </script><!-- <script>document.title = 'ran'</script> $& größe\n"

// passlens runs the command line on a standard input.
func passlens(t *testing.T, input string, arguments ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), product.Binary(t), arguments...)
	command.Stdin, command.Stderr = strings.NewReader(input), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("passlens %q: %v", arguments, err)
	}
	return output
}

// launchOnDisk gives a tab that fails its test if it asks for anything but a file.
func launchOnDisk(t *testing.T) *tab {
	t.Helper()
	return launch(t, "file:///")
}

func (b *tab) openReport(report []byte) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "a report.html")
	b.check(os.WriteFile(path, report, 0o600))
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: path}).String()))
}

func TestReportFromTheCommandLine(t *testing.T) {
	b := launchOnDisk(t)
	report := passlens(t, markup+testdata(t, "depot.ll"), "report", "-O0", "-o", "-")
	b.openReport(report)
	b.see(".frame-size", "592 bytes")
	b.see(".job", "-O0")
	b.until(`document.title === "<stdin> · passlens"`)
	b.until(`(find(".cm-scroller").scrollTop = 0, find(".cm-line", %s))`, strings.TrimSpace(markup))
	b.click(".byte-map button", "flag")
	b.see(".why .reason", "")
	b.see(".cm-line.lit", "%flag = alloca")
	b.showTab("graph")
	b.see(".block", "")
	b.showTab("diff")
	b.press(kb.ArrowRight)
	b.see(".cell", "")
	b.showTab("output")
	b.see(".view", "__local_depot")

	b.typeAtEnd("; typed")
	b.seeNo(".cm-line", "; typed")
	saved := b.download(".save-workspace", "", "stdin.passlens")
	if got := passlens(t, string(saved), "link", "--decode"); string(got) != markup+testdata(t, "depot.ll") {
		t.Errorf("the report's workspace holds:\n%s", got)
	}

	binary := passlens(t, testdata(t, "doubles.ll"), "llc", "-filetype=obj", "-o", "-")
	b.openReport(passlens(t, string(binary), "report", "-o", "-"))
	b.see(".module-row", "OpCapability")

	b.openReport(passlens(t, largeLog(t), "report", "-o", "-"))
	b.see(".log-file", "")
	b.settle()
	b.see(".step", "PromotePass")

	b.openReport(report[:len(report)-1000])
	b.see("#app", "damaged or was cut short")
}

// largeLog is a log that is too large for the editor.
func largeLog(t *testing.T) string {
	t.Helper()
	opt := exec.CommandContext(t.Context(), product.Binary(t), "opt", "-passes=mem2reg,dce", "-print-after-all", "-S")
	opt.Stdin = strings.NewReader(testdata(t, "loop.ll"))
	var log bytes.Buffer
	if opt.Stderr = &log; opt.Run() != nil {
		t.Fatal(&log)
	}
	return strings.Repeat(log.String(), 1+(1<<20)/log.Len())
}

func TestReportAndWorkspaceFromThePage(t *testing.T) {
	b := visit(t, product.Serve(t))
	source := markup + compile(t, "big_frame.cpp", beforeAnyPass...)
	b.openFile("big_frame.ll", []byte(source))
	b.see(".frame-size", "5,440")
	b.click(".byte-map button", "scratch")
	b.see(".cm-line.lit", "%scratch = alloca")
	why := b.text(".why-body")
	b.share()
	report := b.download(".download-report", "", "big_frame.html")
	saved := b.download(".download-workspace", "", "big_frame.passlens")
	b.press(kb.Escape)
	showsTheSame := func(b *tab) {
		t.Helper()
		b.see(".frame-size", "5,440")
		b.see(".cm-line.lit", "%scratch = alloca")
		b.see(".why-body", why)
	}

	// Mail may change a file's line ends and give it a byte order mark.
	b.openExample("Where phis go")
	b.openFile("sent.passlens", append([]byte("\uFEFF"), bytes.ReplaceAll(saved, []byte("\n"), []byte("\r\n"))...))
	showsTheSame(b)
	b.openFile("cut.passlens", saved[:len(saved)/2])
	b.see(".alert", "workspace file is damaged or was cut short")
	showsTheSame(b)

	reader := launchOnDisk(t)
	for _, report := range [][]byte{report, passlens(t, string(saved), "report", "-o", "-")} {
		reader.openReport(report)
		showsTheSame(reader)
	}
}

func TestSourceWorksOfflineAndInAReport(t *testing.T) {
	needClang(t)
	folder, _ := exportSite(t)
	host := &port{t: t, address: "127.0.0.1:0"}
	host.serve(http.FileServer(http.Dir(folder)))
	b := visit(t, host.server.URL+"/")
	b.openFiles("testdata/big_frame.cpp")
	b.see(".frame-size", "5,440")
	b.awaitOfflineCopy()

	host.stop()
	b.forgetDownloads()
	b.reload()
	b.see(".frame-size", "5,440")
	b.click(".compare-button", "")
	b.see(".layout-pair", "Both are 5,440 bytes")
	b.click(".side-b .editor", "")
	b.press(kb.End, kb.ModifierCtrl)
	b.press("// B needs a run of clang of its own")
	b.see(`.compare[aria-busy="true"]`, "")
	b.settle()
	b.share()
	report := b.download(".download-report", "", "big_frame.html")

	reader := launchOnDisk(t)
	reader.openReport(report)
	reader.see(".layout-pair", "Both are 5,440 bytes")
	reader.see(".side-b .job", "")
	reader.seeNo(".side #pipeline-b", "")
	reader.click(".switch-comparison", "Explore A")
	reader.click(".byte-map button", "scratch")
	reader.see(".cm-line.lit", "char scratch[4096];")
	reader.see(".against-clang.agrees", "")
}
