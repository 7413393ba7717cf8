package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/internal/tooltest"
)

// patience is how long a condition may take to come true. Only a failing test waits for all of it.
const patience = 90 * time.Second

// tab is a page in a Chromium of its own, with a fresh profile.
// When the test ends, it fails if the page logged an error or asked another origin for anything.
type tab struct {
	*testing.T
	ctx context.Context

	mu         sync.Mutex
	complaints []string
	requests   []string
}

// visit opens a URL and waits for what it shows.
func visit(t *testing.T, address string) *tab {
	t.Helper()
	b := launch(t, address)
	b.do(chromedp.Navigate(address))
	b.settle()
	return b
}

// launch gives an empty tab that is to visit a URL.
func launch(t *testing.T, address string) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(tooltest.Need(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-lcd-text", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	// The test's context ends before its clean-ups, which still need the browser.
	allocator, closeBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)

	b := &tab{T: t, ctx: ctx}
	b.watch(address)
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		})
		b.check(err)
	}
	b.do(chromedp.EmulateViewport(1440, 900))
	return b
}

func (b *tab) watch(address string) {
	note := func(list *[]string, entry string) {
		b.mu.Lock()
		defer b.mu.Unlock()
		*list = append(*list, entry)
	}
	messages := chromedp.Console(b.ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// The browser reports a breach of the content security policy here too.
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleException {
				note(&b.complaints, message.Text)
			}
		}
	}()
	b.check(chromedp.Listen(b.ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			note(&b.requests, sent.Request.URL)
		}
	}))
	home, err := url.Parse(address)
	b.check(err)
	home.Fragment = ""
	b.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, complaint := range b.complaints {
			b.Errorf("the console has: %s", complaint)
		}
		if len(b.requests) == 0 {
			b.Error("no request was seen, not even the page's")
		}
		for _, request := range b.requests {
			if !strings.HasPrefix(request, home.String()) && !strings.HasPrefix(request, "data:") && !strings.HasPrefix(request, "blob:") {
				b.Errorf("the page asked for %.200s, which is not under %s", request, home)
			}
		}
	})
}

func (b *tab) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

// helpers are in scope for every expression. They also look into the editor's shadow root.
const helpers = `
const all = (selector) => [document, document.querySelector(".editor")?.shadowRoot].flatMap(
  (root) => root ? [...root.querySelectorAll(selector)] : []);
const textOf = (element) => (element.innerText ?? element.textContent).replace(/\s+/g, " ").trim();
const find = (selector, text = "") => all(selector).find(
  (element) => element.checkVisibility({visibilityProperty: true}) && textOf(element).includes(text));
`

// script fills an expression's %s verbs with its arguments as JSON.
func script(expression string, arguments ...any) string {
	quoted := make([]any, len(arguments))
	for i, argument := range arguments {
		quoted[i], _ = json.Marshal(argument) // The tests pass strings and numbers.
	}
	return fmt.Sprintf("(async () => {"+helpers+"return ("+expression+")})()", quoted...)
}

func evaluate[T any](b *tab, expression string, arguments ...any) T {
	b.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script(expression, arguments...), chromedp.EvalAwaitPromise))
	b.check(err)
	return result
}

// until waits for an expression to be true. It may throw meanwhile, as while a page loads.
func (b *tab) until(expression string, arguments ...any) {
	b.Helper()
	condition := chromedp.Evaluate[bool](script("!!("+expression+")", arguments...), chromedp.EvalAwaitPromise)
	ticker := time.NewTicker(25 * time.Millisecond)
	defer ticker.Stop()
	for deadline := time.Now().Add(patience); ; <-ticker.C {
		holds, err := chromedp.Run(b.ctx, condition)
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s with %.300q (%v)\nthe page shows: %.3000s", expression, arguments, err, b.text("body"))
		}
	}
}

// settle waits until the page shows the outcome of all that was done to it.
func (b *tab) settle() {
	b.Helper()
	b.until(`find('main[aria-busy="false"], .dead-end')`)
}

// see waits for a visible element that has the text in it.
func (b *tab) see(selector, text string) {
	b.Helper()
	b.until("find(%s, %s)", selector, text)
}

func (b *tab) seeNo(selector, text string) {
	b.Helper()
	b.until("!find(%s, %s)", selector, text)
}

// text is that of all the elements that match, with white space collapsed.
func (b *tab) text(selector string) string {
	b.Helper()
	return evaluate[string](b, `all(%s).map(textOf).join("\n")`, selector)
}

func (b *tab) click(selector, text string, options ...chromedp.MouseOption) {
	b.Helper()
	b.see(selector, text)
	at := evaluate[[2]float64](b, `((element) => {
		element.scrollIntoView({block: "nearest"});
		const {left, top, width, height} = element.getClientRects()[0];
		return [left + Math.min(width / 2, 60), top + height / 2];
	})(find(%s, %s))`, selector, text)
	b.do(chromedp.MouseClickXY(at[0], at[1], options...))
}

// reload comes back when the new page shows something.
func (b *tab) reload() {
	b.Helper()
	b.do(chromedp.Reload())
	b.settle()
}

func (b *tab) screenshot() []byte {
	b.Helper()
	shot, err := chromedp.Call(b.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{})
	b.check(err)
	return shot.Data
}

func (b *tab) size(selector string) (width, height float64) {
	b.Helper()
	size := evaluate[[2]float64](b, `(({width, height}) => [width, height])(find(%s).getBoundingClientRect())`, selector)
	return size[0], size[1]
}

func (b *tab) preferScheme(scheme string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	b.check(err)
}
