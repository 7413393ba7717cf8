//go:build bench

package browser

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/e2e/internal/workload"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/tooltest"
)

// TestSpeed is `make bench`. It prints a table, and fails only if it cannot measure. docs/performance.md has the method.
func TestSpeed(t *testing.T) {
	var results table
	address := product.Serve(t)
	for _, w := range workload.All {
		t.Run(w.Name, func(t *testing.T) { againstLLVM(t, address, w, &results) })
	}
	t.Run("cold-load", func(t *testing.T) { coldLoad(t, "over loopback", address, &results) })
	t.Run("cold-load-broadband", func(t *testing.T) { coldLoad(t, "at 50 Mbit/s", overBroadband(t, address), &results) })
	t.Run("main-thread", func(t *testing.T) { mainThread(t, address, &results) })
	t.Run("memory", func(t *testing.T) { memoryOverEdits(t, address, &results) })
	if results.rows != nil {
		fmt.Print(results.String())
	}
}

// table is Markdown.
type table struct{ rows []string }

func (t *table) add(what, passlens, against, ratio, target string, met bool) {
	verdict := map[bool]string{true: "yes", false: "**no**"}[met]
	t.rows = append(t.rows, "| "+strings.Join([]string{what, passlens, against, ratio, target, verdict}, " | ")+" |\n")
}

// faster adds a row whose target is that passlens is so many times as fast as something else.
func (t *table) faster(what string, ours time.Duration, other string, theirs time.Duration, times float64) {
	ratio := float64(theirs) / float64(ours)
	t.add(what, milliseconds(ours), other+" "+milliseconds(theirs), fmt.Sprintf("%.1fx", ratio), fmt.Sprintf("%gx", times), ratio >= times)
}

func (t *table) String() string {
	return "\n| What | passlens | Against | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|\n" + strings.Join(t.rows, "") + "\n"
}

func milliseconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

func fromMilliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// median takes up to 15 samples: at least one, and no more once it has gone on for three seconds.
func median(sample func() time.Duration) time.Duration {
	var samples []time.Duration
	for start := time.Now(); len(samples) < 15 && time.Since(start) < 3*time.Second; {
		samples = append(samples, sample())
	}
	return middle(samples)
}

func middle(samples []time.Duration) time.Duration {
	slices.Sort(samples)
	return samples[len(samples)/2]
}

// timeDumps times a command from its start to its exit. The dumps and the result go to the null device.
func timeDumps(t *testing.T, file string, command ...string) time.Duration {
	t.Helper()
	return median(func() time.Duration {
		arguments := append(slices.Clone(command[1:]), "-print-before-all", "-print-after-all", "-o", os.DevNull, file)
		start := time.Now()
		if err := exec.CommandContext(t.Context(), command[0], arguments...).Run(); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		return time.Since(start)
	})
}

func againstLLVM(t *testing.T, address string, w workload.Workload, results *table) {
	source := w.IR(t)
	file := filepath.Join(t.TempDir(), "input.ll")
	if err := os.WriteFile(file, source, 0o600); err != nil {
		t.Fatal(err)
	}
	name, tool := fmt.Sprintf("%s (%d lines)", w.Name, bytes.Count(source, []byte("\n"))), w.Tool+"-22"
	llvm := timeDumps(t, file, append([]string{tooltest.Need(t, w.Tool)}, w.Flags...)...)
	results.faster(name+": natively", timeDumps(t, file, append([]string{product.Binary(t), w.Tool}, w.Flags...)...), tool, llvm, 2)

	b := visitTimed(t, address)
	line := b.openDiff(w, source)
	results.faster(w.Name+": from an edit to the diff", median(func() time.Duration {
		b.rest()
		return b.timeEdit(line)
	}), tool, llvm, 2)

	b.rest()
	evaluate[bool](b, "stopwatch.call = await stopwatch.startEngine(), stopwatch.source = %s, true", string(source))
	everyStep := func() time.Duration {
		return fromMilliseconds(evaluate[float64](b, "stopwatch.everyStep(stopwatch.call, stopwatch.source)"))
	}
	everyStep() // The page's engine has made a run too by the time of an edit.
	results.faster(w.Name+": to every step's text", median(everyStep), tool, llvm, 1)
}

// visitTimed is visit, with testdata/stopwatch.js in the page.
func visitTimed(t *testing.T, address string) *tab {
	t.Helper()
	b := launch(t, address)
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: testdata(t, "stopwatch.js")})
	b.check(err)
	// Chromium goes on starting up after it answers, which is no part of loading a page.
	time.Sleep(time.Second)
	b.do(chromedp.Navigate(address))
	b.settle()
	return b
}

// openDiff opens an input with the pipeline that it chooses, and shows what the first pass with a picture did
// to the function in that picture. It returns the line on which that function begins.
func (b *tab) openDiff(w workload.Workload, source []byte) int {
	b.Helper()
	trace := explorer.NewEngine().Run(explorer.RunRequest{}, source).Trace
	if trace.Error != nil || w.Tool == "opt" && trace.Pipeline != workload.Lowering {
		b.Fatalf("the input chose %s, which gave %v", trace.Pipeline, trace.Error)
	}
	module := trace.Modules[0]
	subject := slices.IndexFunc(module.Units, func(unit explorer.Unit) bool { return unit.Line > 0 })
	if step := slices.IndexFunc(module.Steps, func(step explorer.Step) bool { return step.Pictures != nil }); w.Tool == "opt" {
		subject = slices.IndexFunc(module.Units, func(unit explorer.Unit) bool { return unit.Name == module.Steps[step].Pictures[0].Function })
	}
	b.restAfterLoad()
	b.openFile("input.ll", source)
	b.see(".input-title", "input.ll")
	b.settle()
	b.pickFunction(module.Units[subject].Label)
	b.click("#tab-diff", "")
	b.see(".cell", "")
	b.settle()
	return module.Units[subject].Line
}

// rest lets the page finish what it puts off after an edit, such as the link in the address bar.
func (b *tab) rest() { time.Sleep(500 * time.Millisecond) }

// restAfterLoad lets the page store itself for use offline.
func (b *tab) restAfterLoad() {
	b.Helper()
	b.until("(await navigator.serviceWorker.getRegistration())?.active")
}

// timeEdit changes an alignment below a line with one key, and times the page from that key to the new screen.
func (b *tab) timeEdit(line int) time.Duration {
	b.Helper()
	digit := evaluate[string](b, "stopwatch.selectAlignment(%s)", line)
	b.settle()
	evaluate[bool](b, `await new Promise(requestAnimationFrame), stopwatch.edit = stopwatch.outcomeOf("keydown"), true`)
	b.press(digit)
	took := fromMilliseconds(evaluate[float64](b, "stopwatch.edit"))
	if !evaluate[bool](b, `!!find("main:not(.stale) .cell")`) {
		b.Fatalf("the edit gave no diff: %.1000s", b.text(".result"))
	}
	return took
}
