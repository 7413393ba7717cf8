// Package engine tests the WebAssembly engine that `make build` made, under wazero.
package engine

import (
	"bytes"
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir/interp"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/static"
	"github.com/passlens/passlens/wasm/host"
)

func binary(t *testing.T) []byte {
	t.Helper()
	binary, err := static.Engine()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// twins are a native engine and one under wazero, which must agree on everything.
type twins struct {
	native *explorer.Engine
	wasm   *host.Engine
	// The progress that each has reported since the last message.
	nativeProgress, wasmProgress []int
}

func newTwins(t *testing.T) *twins {
	t.Helper()
	w := &twins{native: explorer.NewEngine()}
	w.native.Progress = func(done, total int) { w.nativeProgress = append(w.nativeProgress, done, total) }
	cache := filepath.Join(product.Root(), "bin", "cache", "passlens")
	var err error
	w.wasm, err = host.New(t.Context(), binary(t), host.Options{
		CacheDir: cache,
		Progress: func(done, total int) { w.wasmProgress = append(w.wasmProgress, done, total) },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.wasm.Close(context.WithoutCancel(t.Context())) })
	return w
}

func ask[Result any](t *testing.T, w *twins, method string, params any, input string) (result Result) {
	t.Helper()
	message, err := explorer.Message(method, params, []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	w.nativeProgress, w.wasmProgress = nil, nil
	want := w.native.Handle(message)
	got, err := w.wasm.Handle(t.Context(), message)
	if err != nil || !bytes.Equal(got, want) || !slices.Equal(w.nativeProgress, w.wasmProgress) {
		t.Fatalf("%s %+v: %v; progress %v and %v; (-native +wasm):\n%s", method, params, err, w.nativeProgress, w.wasmProgress, cmp.Diff(string(want), string(got)))
	}
	if err := explorer.ReadReply(got, &result); err != nil {
		t.Fatalf("%s %+v: %v", method, params, err)
	}
	return result
}

func TestEveryExampleGivesTheSameBytesAsNatively(t *testing.T) {
	w := newTwins(t)
	for _, example := range ask[explorer.Description](t, w, "describe", nil, "").Examples {
		t.Run(example.Name, func(t *testing.T) {
			source, request := ask[string](t, w, "example", example.ExampleRef, ""), explorer.RunRequest{Pipeline: example.Pipeline, Target: example.Target}
			trace := ask[explorer.Trace](t, w, "run", request, source)
			if trace.Error != nil {
				t.Fatal(trace.Error.Report(example.Name))
			}
			for step, outline := range trace.Modules[0].Steps {
				askAboutStep(t, w, step, outline)
			}
			ask[[]explorer.StepElision](t, w, "elisions", explorer.ElisionsQuery{}, "")
			interpretAll(t, w, len(trace.Modules[0].Steps)-1)
			ask[explorer.ExecuteResult](t, w, "execute", explorer.ExecuteRequest{RunRequest: request}, source)
			ask[explorer.Explanation](t, w, "explain", request, source)
			ask[explorer.OptResult](t, w, "opt", explorer.OptRequest{Pipeline: trace.Pipeline, PrintChanged: true}, source)
			fragment := ask[string](t, w, "link", explorer.LinkState{Pipeline: trace.Pipeline}, source+"; edited")
			if opened := ask[explorer.OpenedLink](t, w, "open-link", nil, fragment); opened.Source != source+"; edited" {
				t.Error("the link holds another text")
			}
			if cut := ask[explorer.Trace](t, w, "run", request, source[:strings.LastIndex(source, "\n}")]); cut.Error == nil {
				t.Error("a text that is cut short is accepted")
			}
		})
	}
}

// interpretAll runs every function with the arguments that are suggested for it, whatever comes of that.
func interpretAll(t *testing.T, w *twins, last int) {
	for _, runnable := range ask[[]explorer.Runnable](t, w, "runnables", explorer.RunnablesQuery{Step: last}, "") {
		call := explorer.Invocation{Function: runnable.Function, Budget: interp.Budget{Steps: 100_000}}
		for _, param := range runnable.Params {
			call.Args = append(call.Args, param.Suggestion)
		}
		ask[explorer.Interpretation](t, w, "interpret", explorer.InterpretQuery{To: last, Invocation: call}, "")
	}
}

func TestDeepRecursionTakesNoStackOfTheEngine(t *testing.T) {
	const source = `define i32 @depth(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %go
go:
  %less = sub i32 %n, 1
  %below = call i32 @depth(i32 %less)
  %r = add i32 %below, 1
  ret i32 %r
stop:
  ret i32 0
}`
	request := explorer.ExecuteRequest{Invocation: explorer.Invocation{Function: "@depth", Args: []string{"-1"}}}
	got := ask[explorer.ExecuteResult](t, newTwins(t), "execute", request, source).Execution
	if got.Ending != interp.OverBudget || !strings.Contains(got.Problem.Message, "memory") {
		t.Errorf("got %s: %v", got.Ending, got.Problem)
	}
}

func askAboutStep(t *testing.T, w *twins, step int, outline explorer.Step) {
	ask[[]passes.Remark](t, w, "remarks", explorer.RemarksQuery{Step: step}, "")
	for _, change := range outline.Changes {
		ask[explorer.Diff](t, w, "diff", explorer.DiffQuery{Unit: change.Unit, To: step, HideDebug: true, HideMetadata: true}, "")
		if strings.HasPrefix(change.Unit, "@") {
			ask[explorer.Graph](t, w, "graph", explorer.GraphQuery{DiffQuery: explorer.DiffQuery{Unit: change.Unit, From: step - 1, To: step}}, "")
		}
		rows := ask[explorer.Diff](t, w, "diff", explorer.DiffQuery{Unit: change.Unit, From: step - 1, To: step}, "").Rows
		for i := 0; i < len(rows); i += 1 + len(rows)/10 {
			if line := rows[i].After; line != nil {
				ask[*explorer.Story](t, w, "follow", explorer.FollowQuery{Value: &passes.Ref{Function: change.Unit, ID: line.ID}, Step: step}, "")
			}
		}
	}
	for _, picture := range outline.Pictures {
		layout := ask[passes.Layout](t, w, "layout", explorer.LayoutQuery{Step: step, Function: picture.Function}, "")
		for _, item := range ask[explorer.LayoutChange](t, w, "compare", explorer.CompareRequest{After: layout}, "").Items {
			selector := &explorer.Selector{Function: picture.Function, Step: &outline.StepName, Item: item.Key}
			ask[*explorer.Story](t, w, "follow", explorer.FollowQuery{Selector: selector}, "")
		}
	}
}

func TestMemoryIsCappedAndATrapIsSurvived(t *testing.T) {
	w := newTwins(t)
	_, err := w.wasm.Handle(t.Context(), make([]byte, limits.EngineMemoryBytes))
	if err == nil || !strings.Contains(err.Error(), "the limit is 1 GiB") {
		t.Errorf("a message as large as the memory gives %v", err)
	}
	if ask[explorer.Description](t, w, "describe", nil, "").LLVM != explorer.LLVMVersion {
		t.Error("the next message is not answered")
	}
}

func TestTheEngineIsSmall(t *testing.T) {
	const limit = 2_000_000
	// The copy that was built is usually compressed in a hurry. This compresses it as `make install` does, which takes a minute.
	const script = `const z = require("node:zlib"), params = { [z.constants.BROTLI_PARAM_QUALITY]: 11, [z.constants.BROTLI_PARAM_LGWIN]: 24 };
process.stdout.write(z.brotliCompressSync(require("node:fs").readFileSync(0), { params }));`
	node := exec.CommandContext(t.Context(), tooltest.Need(t, "node"), "-e", script)
	node.Stdin, node.Stderr = bytes.NewReader(binary(t)), t.Output()
	best, err := node.Output()
	if t.Log(len(best), "bytes"); err != nil || len(best) == 0 || len(best) > limit {
		t.Errorf("the engine has %d bytes in Brotli, and may have %d; %v", len(best), limit, err)
	}
}
