package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// enter sends one event, as a keyboard does, so that a page that handles the key can keep it from typing.
func (b *tab) enter() {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Text: "\r",
	})
	b.check(err)
}

// strike sends a character as one event, so that a shortcut which moves the focus does not also type there.
func (b *tab) strike(key string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Text: key})
	b.check(err)
}

// command presses the keys of an editing command, whichever they are on this system.
func (b *tab) command(name string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeRawKeyDown, Commands: []string{name},
	})
	b.check(err)
}

// escape closes a menu or a dialog.
func (b *tab) escape() {
	b.Helper()
	b.press(kb.Escape)
	b.seeNo(".panel, dialog", "")
}

// choose picks an option of a select, whose list is not part of the page.
func (b *tab) choose(selector, text string) {
	b.Helper()
	b.see(selector, text)
	evaluate[bool](b, `((select) => {
		select.value = [...select.options].find((option) => option.text === %s).value;
		return select.dispatchEvent(new Event("change"));
	})(find(%s))`, text, selector)
	b.settle()
}

func (b *tab) fill(selector, text string) {
	b.Helper()
	b.click(selector, "")
	b.command("selectAll")
	b.press(text)
}
