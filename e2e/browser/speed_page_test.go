//go:build bench

package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/passlens/passlens/e2e/internal/workload"
)

func coldLoad(t *testing.T, network, address string, results *table) {
	needClang(t)
	var pictures, outputs []time.Duration
	for range 3 {
		t.Run("profile", func(t *testing.T) {
			b := visitTimed(t, address)
			pictures = append(pictures, fromMilliseconds(evaluate[float64](b, "stopwatch.firstPicture")))
			b.restAfterLoad()
			evaluate[bool](b, `stopwatch.output = stopwatch.outcomeOf("change"), true`)
			b.openFile("least.c", []byte("int twice(int n) { return 2 * n; }\n"))
			outputs = append(outputs, fromMilliseconds(evaluate[float64](b, "stopwatch.output")))
			if !strings.Contains(b.text(".result"), "twice") {
				t.Fatalf("clang gave no output: %.1000s", b.text(".result"))
			}
		})
	}
	if !t.Failed() {
		results.faster("Cold load to the first picture, "+network, middle(pictures), "clang in the page", middle(outputs), 4)
	}
}

// overBroadband serves a site again, as through one line of 50 Mbit/s with a round trip of 20 ms.
func overBroadband(t *testing.T, address string) string {
	t.Helper()
	site, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	proxy, shared := httputil.NewSingleHostReverseProxy(site), &broadband{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(20 * time.Millisecond)
		proxy.ServeHTTP(broadbandWriter{w, shared}, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

type broadband struct {
	mu sync.Mutex
	// free is when all that was given to it will have been sent.
	free time.Time
}

func (b *broadband) send(bytes int) {
	const perByte = time.Second / (50e6 / 8)
	b.mu.Lock()
	// A sleep overshoots, which must not count as the line's being idle.
	if time.Since(b.free) > 5*time.Millisecond {
		b.free = time.Now()
	}
	b.free = b.free.Add(time.Duration(bytes) * perByte)
	wait := time.Until(b.free)
	b.mu.Unlock()
	time.Sleep(wait)
}

type broadbandWriter struct {
	http.ResponseWriter
	line *broadband
}

func (w broadbandWriter) Write(data []byte) (int, error) {
	w.line.send(len(data))
	return w.ResponseWriter.Write(data)
}

func mainThread(t *testing.T, address string, results *table) {
	const longest = 50 * time.Millisecond
	b := visitTimed(t, address)
	b.openDiff(workload.Large, workload.Large.IR(t))
	b.rest()
	took := b.longestTask(func() {
		b.stepAndScroll()
		// These two are the longest texts of the module.
		for _, unit := range []string{"metadata", "globals"} {
			b.pickFunction(unit)
			b.stepAndScroll()
		}
		b.scroll(".editor")
	})
	results.add("Longest task while stepping and scrolling in "+workload.Large.Name, milliseconds(took), "", "", milliseconds(longest), took <= longest)
}

// stepAndScroll goes through all steps with the keys, and scrolls the code at each.
func (b *tab) stepAndScroll() {
	b.Helper()
	b.goToStep("input")
	for range evaluate[int](b, `all(".step:not(.idle)").length`) {
		b.scroll(".diff-scroller")
		b.press(kb.ArrowRight)
		b.settle()
	}
}

// scroll turns the wheel over an element: by lines, by pages, far away and part of the way back.
func (b *tab) scroll(selector string) {
	b.Helper()
	at := evaluate[[2]float64](b, `(({x, y, width, height}) => [x + width / 2, y + height / 2])(find(%s).getBoundingClientRect())`, selector)
	for _, pixels := range []float64{120, 120, 120, 900, 900, 50_000, 900, -45_000} {
		_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: input.DispatchMouseEventTypeMouseWheel, X: at[0], Y: at[1], DeltaY: pixels,
			DeltaX: 0.01, // Chromium wants one, and a zero is not sent.
		})
		b.check(err)
		evaluate[bool](b, "await new Promise(requestAnimationFrame), await new Promise(requestAnimationFrame), true")
	}
}

// longestTask is the longest task of the page's main thread in Chromium's trace of what act does.
func (b *tab) longestTask(act func()) (longest time.Duration) {
	b.Helper()
	type event struct {
		Name     string
		Pid, Tid int
		Dur      int64
		Args     struct{ Name string }
	}
	var events []event
	complete := make(chan struct{})
	b.check(chromedp.Listen(b.ctx, func(message any) {
		switch message := message.(type) {
		case *tracing.EventDataCollected:
			for _, value := range message.Value {
				var e event
				_ = json.Unmarshal(value, &e) // The events that count fit.
				events = append(events, e)
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	}))
	_, err := chromedp.Call(b.ctx, tracing.Start, tracing.StartParams{
		TraceConfig: &tracing.TraceConfig{IncludedCategories: []string{"disabled-by-default-devtools.timeline"}},
	})
	b.check(err)
	act()
	_, err = chromedp.Call(b.ctx, tracing.End, cdp.Empty{})
	b.check(err)
	<-complete

	isMain := map[[2]int]bool{}
	for _, e := range events {
		if e.Name == "thread_name" && e.Args.Name == "CrRendererMain" {
			isMain[[2]int{e.Pid, e.Tid}] = true
		}
	}
	for _, e := range events {
		if e.Name == "RunTask" && isMain[[2]int{e.Pid, e.Tid}] {
			longest = max(longest, time.Duration(e.Dur)*time.Microsecond)
		}
	}
	if longest == 0 {
		b.Fatal("the trace has no task of a main thread")
	}
	return longest
}

func memoryOverEdits(t *testing.T, address string, results *table) {
	const edits, mostGrowth = 1000, 1.05
	b := visitTimed(t, address)
	line := b.openDiff(workload.Small, workload.Small.IR(t))
	evaluate[bool](b, "stopwatch.skipPauses(), true")
	var sizes []int
	for edit := 1; edit <= edits; edit++ {
		if b.timeEdit(line); edit%(edits/4) == 0 {
			sizes = append(sizes, b.residentMegabytes())
		}
	}
	growth := float64(sizes[3]) / float64(sizes[1])
	results.add("Memory after 250, 500, 750 and 1,000 edits", fmt.Sprintf("%d, %d, %d, %d MB", sizes[0], sizes[1], sizes[2], sizes[3]), "",
		fmt.Sprintf("%.2f of that at 500", growth), fmt.Sprint(mostGrowth), growth <= mostGrowth)
}

// residentMegabytes is the memory of the largest renderer, which has the page and its workers, after a collection.
func (b *tab) residentMegabytes() (largest int) {
	b.Helper()
	b.rest()
	_, err := chromedp.Call(b.ctx, heapprofiler.CollectGarbage, cdp.Empty{})
	b.check(err)
	processes, err := chromedp.CallBrowser(b.ctx, systeminfo.GetProcessInfo, cdp.Empty{})
	b.check(err)
	for _, process := range processes.ProcessInfo {
		if process.Type != "renderer" {
			continue
		}
		text, err := exec.CommandContext(b.Context(), "ps", "-o", "rss=", "-p", fmt.Sprint(process.ID)).Output()
		b.check(err)
		kibibytes, err := strconv.Atoi(strings.TrimSpace(string(text)))
		b.check(err)
		largest = max(largest, kibibytes*1024/1e6)
	}
	return largest
}
