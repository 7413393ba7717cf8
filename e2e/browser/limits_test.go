package browser

import (
	"bytes"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/e2e/internal/product"
)

var links = flag.Int("links", 0, "also give every pass and back end chains of this length")

// visitEngine gives an engine that runs in a worker of the page, as the viewer's does.
func visitEngine(t *testing.T) (*tab, extreme.Engine) {
	b := visit(t, product.Serve(t))
	evaluate[bool](b, testdata(t, "engine.js"))
	return b, func(message []byte) ([]byte, error) {
		return []byte(evaluate[string](b, `askEngine(%s)`, string(message))), nil
	}
}

func TestEachLimitFromBothSides(t *testing.T) {
	_, engine := visitEngine(t)
	engine.Try(t, extreme.AtLimits(), extreme.AtSizeLimits(), extreme.Vast())
	// The browser's stack is the shortest, so here every pass meets what is nested as deep as may be.
	engine.TryEveryPass(t, extreme.AtLimits())
	t.Run("links", engine.TryLinks)
}

func TestChainsLongerThanTheStack(t *testing.T) {
	_, engine := visitEngine(t)
	if engine.Try(t, extreme.Chains(max(2000, *links))); *links > 0 {
		engine.TryEveryPass(t, extreme.Chains(*links))
	}
}

func TestTheLargestLogAndAllOfTheMemory(t *testing.T) {
	b, engine := visitEngine(t)
	// A message that repeats the one before is not sent to the page again.
	var last []byte
	extreme.Engine(func(message []byte) ([]byte, error) {
		if bytes.Equal(message, last) {
			return []byte(evaluate[string](b, `askEngine()`)), nil
		}
		last = message
		return engine(message)
	}).TryLog(t)
	engine.TryMemory(t)
}

func TestATrapLeavesTheTextAndALinkThatReproducesIt(t *testing.T) {
	b := visitWithFaults(t)
	b.typeAtEnd("; fault: trap")
	b.click(".toast.crashed button", "link that reproduces it")
	b.see(".share-status", "Link copied")

	b = visit(t, evaluate[string](b, `navigator.clipboard.readText()`))
	b.see(".toast.crashed", "unreachable")
	b.seeAtEnd("; fault: trap")

	evaluate[string](b, `location.hash = %s`, extreme.LinkOfGibibytes())
	b.see(".dead-end", "the limit is 16 MiB")
}

func TestTextAsWindowsAndWebPagesLeaveIt(t *testing.T) {
	b, module := visit(t, product.Serve(t)), testdata(t, "loop.ll")
	b.openFile("windows.ll", []byte("\uFEFF"+strings.ReplaceAll(module, "\n", "\r\n")))
	b.see(".input-title", "windows.ll")
	b.see(".cell", "@first")

	b.setPipeline("\uFEFFmem2reg,\u00a0adce")
	b.see(".step", "adce")
	link := b.share()

	b.paste(strings.ReplaceAll(module, "\n  ", "\n\u00a0\u00a0"))
	b.see(".problems", "non-breaking space")
	b.paste("---\nname: f\nbody: |\n\u00a0 bb.0:\n")
	b.see(".problems", "non-breaking space")
	b.see(".problems .position", "4:1")

	const dump = "; *** IR Dump After %s on f ***\r\ndefine i32 @f() {\r\n\u00a0 ret i32 %d\r\n}\r\n"
	b.openFile("windows.log", fmt.Appendf(nil, "\uFEFF"+dump+dump, "SROAPass", 1, "GVNPass", 2))
	b.see(".step", "GVNPass")

	evaluate[string](b, `location.href = %s`, link[:len(link)-20]+" \u00a0\u200b"+link[len(link)-20:])
	b.see(".step", "adce")
}
