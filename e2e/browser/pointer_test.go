package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (b *tab) mouse(event input.DispatchMouseEventParams) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, event)
	b.check(err)
}

func (b *tab) drag(fromX, fromY, toX, toY float64) {
	b.Helper()
	b.mouse(input.DispatchMouseEventParams{Type: "mousePressed", X: fromX, Y: fromY, Button: "left", ClickCount: 1})
	b.mouse(input.DispatchMouseEventParams{Type: "mouseMoved", X: (fromX + toX) / 2, Y: (fromY + toY) / 2, Button: "left"})
	b.mouse(input.DispatchMouseEventParams{Type: "mouseMoved", X: toX, Y: toY, Button: "left"})
	b.mouse(input.DispatchMouseEventParams{Type: "mouseReleased", X: toX, Y: toY, Button: "left", ClickCount: 1})
}

// touch takes an x and a y for each finger.
func (b *tab) touch(kind input.DispatchTouchEventType, at ...float64) {
	b.Helper()
	fingers := []*input.TouchPoint{}
	for i := 0; i < len(at); i += 2 {
		fingers = append(fingers, &input.TouchPoint{X: at[i], Y: at[i+1]})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
	b.check(err)
}

func (b *tab) centreOf(selector string) (x, y float64) {
	b.Helper()
	b.see(selector, "")
	at := evaluate[[2]float64](b, `(({x, y, width, height}) => [x + width / 2, y + height / 2])(find(%s).getBoundingClientRect())`, selector)
	return at[0], at[1]
}
