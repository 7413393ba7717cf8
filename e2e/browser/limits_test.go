package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/passes"
)

// engineOutcome has the reason if a call was refused or trapped, and else what stopped the run.
type engineOutcome struct {
	Broke   string            `json:"broke"`
	Failure *explorer.Failure `json:"failure"`
}

const outcomeOfReply = `.then(({ error, result }) => ({ broke: error, failure: result?.error }))`

func visitEngine(t *testing.T) *tab {
	b := visit(t, product.Serve(t))
	evaluate[bool](b, testdata(t, "engine.js"))
	return b
}

func (b *tab) runInEngine(in extreme.Input, request explorer.RunRequest) *explorer.Failure {
	b.Helper()
	outcome := evaluate[engineOutcome](b, `callEngine("run", %s, %s)`+outcomeOfReply, request, in.Source)
	if outcome.Broke != "" || outcome.Failure != nil && strings.HasPrefix(outcome.Failure.Message, "internal error") {
		b.Errorf("%s, with %q and %v: %s %v", in.Name, request.Pipeline, request.Target, outcome.Broke, outcome.Failure)
	}
	return outcome.Failure
}

func TestEachLimitFromBothSides(t *testing.T) {
	b := visitEngine(t)
	for _, in := range slices.Concat(extreme.AtLimits(), extreme.AtSizeLimits(), extreme.Vast()) {
		b.check(in.Check(b.runInEngine(in, explorer.RunRequest{Pipeline: in.Pipeline})))
	}

	// The browser's stack is the shortest, so here every pass meets what is nested as deep as may be.
	for _, in := range extreme.AtLimits() {
		if in.Refusal != "" || in.Pipeline != "" {
			continue
		}
		for _, pipeline := range extreme.Pipelines {
			b.runInEngine(in, explorer.RunRequest{Pipeline: pipeline})
		}
		for _, triple := range []string{"nvptx64", "amdgcn", "spirv64"} {
			b.runInEngine(in, explorer.RunRequest{Target: &passes.Target{Triple: triple}})
		}
	}
}

func TestTheLargestLogAndAllOfTheMemory(t *testing.T) {
	b := visitEngine(t)
	largest := evaluate[engineOutcome](b, `(async (piece, count) => {
		for (let i = 1; i < count; i++) await callEngine("read-log", { first: i === 1 }, piece);
		return callEngine("read-log", { outline: true }, piece);
	})(%s, %s)`+outcomeOfReply, extreme.LogMebibyte(), limits.LogBytes>>20)
	past := evaluate[engineOutcome](b, `callEngine("read-log", { last: true }, " ")`+outcomeOfReply)
	if largest != (engineOutcome{}) || past.Failure == nil || !strings.Contains(past.Failure.Message, "limit of 256 MiB") {
		t.Errorf("the largest log gives %+v, and one byte more %+v", largest, past)
	}

	full := evaluate[engineOutcome](b, `callEngine("run", {}, %s)`+outcomeOfReply, extreme.TooMuchForTheEngine())
	if !strings.Contains(full.Broke, fmt.Sprintf("the limit is %d GiB", limits.EngineMemoryBytes>>30)) {
		t.Errorf("a module that needs more than the memory gives %+v", full)
	}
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
