package extreme

import (
	"compress/flate"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/passes"
)

// Engine answers a message, natively, under wazero or in a page. It fails if the engine traps.
type Engine func(message []byte) (reply []byte, err error)

func ask[Result any](e Engine, method string, params any, input string) (result Result, err error) {
	message, err := explorer.Message(method, params, []byte(input))
	if err != nil {
		return result, err
	}
	reply, err := e(message)
	if err != nil {
		return result, err
	}
	return result, explorer.ReadReply(reply, &result)
}

// expect holds that err has the refusal in it, or is nil if there is to be none.
func expect(t *testing.T, what string, err error, refusal string) {
	t.Helper()
	if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
		t.Errorf("%s gives %.300v, want %q", what, err, refusal)
	}
}

// Try runs inputs, each of which must be read or refused as it says.
func (e Engine) Try(t *testing.T, inputs ...[]Input) {
	for _, in := range slices.Concat(inputs...) {
		t.Run(in.Name, func(t *testing.T) {
			trace, err := ask[explorer.Trace](e, "run", explorer.RunRequest{Pipeline: in.Pipeline}, in.Source)
			if expect(t, "it", err, ""); err == nil {
				expect(t, "it", in.Check(&trace), "")
			}
		})
	}
}

// TryEveryPass gives the inputs that may choose their pipeline to each pass and back end, which may refuse them.
func (e Engine) TryEveryPass(t *testing.T, inputs []Input) {
	var requests []explorer.RunRequest
	for _, pipeline := range Pipelines {
		requests = append(requests, explorer.RunRequest{Pipeline: pipeline})
	}
	for _, triple := range []string{"nvptx64", "amdgcn", "spirv64"} {
		requests = append(requests, explorer.RunRequest{Target: &passes.Target{Triple: triple}})
	}
	for _, in := range inputs {
		if in.Refusal != "" || in.Pipeline != "" {
			continue
		}
		t.Run(in.Name+" in every pass", func(t *testing.T) {
			for _, request := range requests {
				trace, err := ask[explorer.Trace](e, "run", request, in.Source)
				if err != nil || trace.Error != nil && strings.HasPrefix(trace.Error.Message, "internal error") {
					t.Errorf("with %q and %v: %v %v", request.Pipeline, request.Target, err, trace.Error)
				}
			}
		})
	}
}

// TryLinks opens links that hold as much as may be, and a byte more.
func (e Engine) TryLinks(t *testing.T) {
	open := func(what, payload, refusal string) {
		_, err := ask[struct{}](e, "open-link", nil, Seal(Deflate([]byte(payload), flate.BestSpeed)))
		expect(t, what, err, refusal)
	}
	const refusal, headBytes = "the limit is 16 MiB", 4 << 20
	largest := "{" + strings.Repeat(" ", headBytes-3) + "}\n" + strings.Repeat("x", limits.InputBytes)
	open("the largest link", largest, "")
	open("a byte more of text", "{}"+largest[headBytes-1:]+"x", refusal)
	open("a byte more of the rest", " "+largest[:headBytes], refusal)
	_, err := ask[struct{}](e, "open-link", nil, LinkOfGibibytes())
	expect(t, "a link that inflates hugely", err, refusal)
}

// TryLog reads the largest log, and then a byte more.
func (e Engine) TryLog(t *testing.T) {
	piece := LogMebibyte()
	read := func(params explorer.LogPiece, piece string) error {
		trace, err := ask[explorer.Trace](e, "read-log", params, piece)
		if trace.Error != nil {
			return &trace.Error.Error
		}
		return err
	}
	for at := 0; at < limits.LogBytes && !t.Failed(); at += len(piece) {
		expect(t, "a piece of the largest log", read(explorer.LogPiece{First: at == 0, Outline: true}, piece), "")
	}
	expect(t, "a byte more of log", read(explorer.LogPiece{Last: true}, "\n"), "limit of 256 MiB")
}

// TryMemory runs short modules whose constants take most of a WebAssembly engine's memory, and more than all of it.
func (e Engine) TryMemory(t *testing.T) {
	// A constant is held twice: as a number, and as the key by which it is found.
	const all = limits.EngineMemoryBytes >> 20
	for _, c := range []struct {
		mebibytes int
		refusal   string
	}{{all * 3 / 8, ""}, {all, "the limit is 1 GiB"}} {
		_, err := ask[struct{}](e, "opt", explorer.OptRequest{DisableOutput: true}, series(c.mebibytes, "@g# = global i8388608 -#\n"))
		expect(t, last(c.mebibytes, "a module of # MiB"), err, c.refusal)
	}
}
