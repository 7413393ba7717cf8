package browser

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const currentStep = `.step[aria-current] .step-name`

// startPaste puts a text in place of the editor's, by way of the clipboard.
func (b *tab) startPaste(text string) {
	b.Helper()
	b.click(".editor", "")
	evaluate[bool](b, "await navigator.clipboard.writeText(%s), true", text)
	b.press("a", kb.ModifierCtrl)
	b.command("paste")
	b.until(`textOf(find(".input .aside")).replace(/\D/g, "") == %s`, strings.Count(text, "\n")+1)
}

func (b *tab) paste(text string) {
	b.Helper()
	b.startPaste(text)
	b.settle()
}

// typeAtEnd types after the editor's last line.
func (b *tab) typeAtEnd(text string) {
	b.Helper()
	b.click(".editor", "")
	b.press(kb.End, kb.ModifierCtrl)
	b.press(text)
}

func (b *tab) openFile(name string, content []byte) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	b.check(os.WriteFile(path, content, 0o600))
	b.do(chromedp.SetUploadFiles("input[type=file]", []string{path}))
}

func (b *tab) setPipeline(pipeline string) {
	b.Helper()
	b.click("#pipeline", "")
	b.command("selectAll")
	b.press(pipeline)
	b.click(".brand", "")
	b.settle()
}

func (b *tab) goToStep(pass string) {
	b.Helper()
	b.click(".step", pass)
	b.see(currentStep, pass)
	b.settle()
}

func (b *tab) showTab(name string) {
	b.Helper()
	b.click("#tab-"+name, "")
	b.see("#tab-"+name+"[aria-selected=true]", "")
	b.settle()
}

func (b *tab) pickFunction(search string) {
	b.Helper()
	b.click(".unit-picker > button", "")
	b.until(`document.activeElement.matches(".unit-picker input")`)
	b.press(search)
	b.enter()
	b.see(".unit-picker > button", search)
	b.settle()
}

func (b *tab) openExample(title string) {
	b.Helper()
	b.click(".examples > button", "")
	b.click(".examples .menu-item", title)
	b.see(".input-title", title)
	b.settle()
}

// share returns what the Share button puts on the clipboard.
func (b *tab) share() string {
	b.Helper()
	b.click(".share > button", "")
	b.see(".share-status", "Link copied")
	return evaluate[string](b, "await navigator.clipboard.readText()")
}

// download clicks a button, and returns the file of that name which the browser then saves.
func (b *tab) download(selector, text, name string) []byte {
	b.Helper()
	folder := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, EventsEnabled: new(true),
	})
	b.check(err)
	downloads := chromedp.BrowserEvents(b.ctx, browser.DownloadProgress)
	b.click(selector, text)
	for progress, err := range downloads {
		if b.check(err); progress.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	saved, err := os.ReadFile(filepath.Join(folder, name))
	b.check(err)
	return saved
}

// afterAddressChange does something and waits for the address bar to mirror it.
func (b *tab) afterAddressChange(act func()) {
	b.Helper()
	b.until("location.hash && !history.state?.inDraft")
	before := evaluate[string](b, "location.href")
	act()
	b.until("location.href !== %s && !history.state?.inDraft", before)
}

func (b *tab) frameSize() string {
	b.Helper()
	b.see(".frame-size", "bytes")
	return strings.NewReplacer(",", "", " bytes", "").Replace(b.text(".frame-size"))
}
