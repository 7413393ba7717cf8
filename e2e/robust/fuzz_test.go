package robust

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/extreme"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

func expectNone(t *testing.T, errs ...error) {
	t.Helper()
	if err := cmp.Or(errs...); err != nil {
		t.Fatal(err)
	}
}

func FuzzIR(f *testing.F) {
	for _, module := range modules(f) {
		if len(module) < 700 {
			f.Add(module)
		}
	}
	// The fuzzer gets further with many short texts than with one that has every construct.
	for _, text := range files(f, "ir/reader/testdata/*.ll") {
		f.Add(text)
		for part := range strings.SplitSeq(text, "\n\n") {
			f.Add(part)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		result := engine.Opt(explorer.OptRequest{}, []byte(source), io.Discard)
		if expectNone(t, checkFailure(result.Error)); result.Error == nil {
			expectNone(t, checkReprint(result.Output), checkRun(engine.Run(explorer.RunRequest{}, []byte(source))))
		}
	})
}

func FuzzMIR(f *testing.F) {
	target := passes.Target{Triple: "amdgcn-amd-amdhsa", CPU: "gfx900"}
	for _, text := range files(f, "targets/amdgpu/testdata/spill/*.mir", "mir/reader/testdata/*.mir") {
		f.Add(text)
	}
	for _, text := range files(f, "targets/amdgpu/testdata/compile/*.ll") {
		for _, pass := range []string{"si-lower-sgpr-spills", "prologepilog"} {
			if mir := engine.Llc(explorer.LlcRequest{Target: target, StopBefore: pass}, []byte(text), io.Discard).Output; len(mir) < 5000 {
				f.Add(mir)
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		expectNone(t, checkRun(engine.Run(explorer.RunRequest{Target: &target}, []byte(source))))
		request := explorer.LlcRequest{Target: target, RunPass: "si-lower-sgpr-spills"}
		result := engine.Llc(request, []byte(source), io.Discard)
		if expectNone(t, checkFailure(result.Error)); result.Error == nil {
			if again := engine.Llc(request, []byte(result.Output), io.Discard); again.Error != nil {
				t.Fatalf("what was printed is refused: %v\n%s", &again.Error.Error, result.Output)
			}
		}
	})
}

func FuzzPipeline(f *testing.F) {
	source := []byte(`define i32 @f(i32 %n) {
  %p = alloca i32
  store i32 %n, ptr %p
  br label %loop
loop:
  %v = load i32, ptr %p
  %more = icmp eq i32 %v, 7
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}`)
	offered := engine.Describe()
	for _, ready := range offered.Pipelines {
		f.Add(ready.Pipeline)
	}
	for _, pass := range offered.Passes {
		f.Add(pass.Name)
		for _, option := range pass.Options {
			f.Add(pass.Name + "<" + option.Name + map[bool]string{true: "=4"}[option.Number] + ">")
		}
	}
	for _, target := range offered.Targets {
		f.Add(engine.Run(explorer.RunRequest{Target: &passes.Target{Triple: target.Triples[0]}}, source).Trace.Pipeline)
	}
	f.Add("module(cgscc(function<eager-inv>(licm)), default<O2>)")
	f.Fuzz(func(t *testing.T, text string) {
		run := engine.Run(explorer.RunRequest{Pipeline: text}, source)
		if expectNone(t, checkRun(run)); run.Trace.Error == nil && run.Trace.Pipeline != "" {
			if again := engine.Run(explorer.RunRequest{Pipeline: run.Trace.Pipeline}, source).Trace; again.Error != nil || again.Pipeline != run.Trace.Pipeline {
				t.Fatalf("it is spelled %q, which reads as %q, %v", run.Trace.Pipeline, again.Pipeline, again.Error)
			}
		}
	})
}

func FuzzLink(f *testing.F) {
	const function = "\ndefine i32 @f(i32 %n) {\n  %p = alloca i32\n  store i32 %n, ptr %p\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n"
	for _, payload := range []string{
		`{"pipeline":"mem2reg,dce","off":[1],"step":{"pass":"mem2reg"},"from":{"pass":"input"},"unit":"@f","selection":{"function":"@f","name":"%v"}}` + function,
		`{"pipeline":"","target":{"triple":"nvptx64","cpu":"sm_70","features":"+ptx70","level":"O0"},"selection":{"line":2},"view":"graph"}` + function,
		`{"pipeline":"","target":{"triple":"amdgcn","cpu":"gfx900","flags":{"amdgpu-spill-sgpr-to-vgpr":0}},"selection":{"text":"ret","skip":1}}` + function,
		`{"pipeline":"","target":{"triple":"spirv64"},"selection":{"function":"@f","step":{"pass":"input","occurrence":0},"item":"%p"}}` + function,
		`{"pipeline":"dce","view":"run","invocation":{"function":"@f","args":["7"],"launch":{}}}` + function,
		`{"pipeline":"dce","example":{"name":"` + explorer.Examples()[0].Name + `","revision":1}}` + "\n",
		"{}\n" + files(f, "targets/spirv/inspect/testdata/kernel.spv")[0],
	} {
		deflated := extreme.Deflate([]byte(payload), flate.BestCompression)
		f.Add([]byte(payload))
		f.Add(deflated)
		f.Add([]byte(extreme.Seal(deflated)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// A fuzzer cannot guess a checksum, so the bytes are also tried as what it covers, and as what that inflates to.
		for _, fragment := range []string{string(data), extreme.Seal(data), extreme.Seal(extreme.Deflate(data, flate.NoCompression))} {
			link, err := explorer.OpenLink(fragment)
			if (link == nil) == (err == nil) {
				t.Fatalf("%q gives %v and %v", fragment, link, err)
			}
			if link != nil {
				checkLink(t, link)
			}
		}
	})
}

// checkLink does what the page does with a link: it runs it, looks for its selection and shares it again.
func checkLink(t *testing.T, link *explorer.OpenedLink) {
	state := link.State
	run := engine.Run(explorer.RunRequest{Pipeline: state.Pipeline, Target: state.Target, Off: state.Off, IgnoreOptnone: state.IgnoreOptnone}, []byte(link.Source))
	if failure := run.Trace.Error; failure != nil && strings.HasPrefix(failure.Message, "internal error") {
		t.Fatal(failure.Message)
	}
	// These may refuse what the link names, but not panic.
	_, _ = run.Follow(explorer.FollowQuery{Module: state.Module, Selector: state.Selection})
	if state.Invocation != nil {
		query := explorer.InterpretQuery{Module: state.Module, Invocation: *state.Invocation}
		query.Budget.Steps = 1000
		_, _ = run.Interpret(query)
	}
	fragment, err := explorer.Link(state, []byte(link.Source))
	expectNone(t, err)
	again, err := explorer.OpenLink(fragment)
	expectNone(t, err)
	want, _ := json.Marshal(state)
	if got, _ := json.Marshal(again.State); !bytes.Equal(got, want) || again.Source != link.Source {
		t.Fatalf("%s comes back as %s, with %q", want, got, again.Source)
	}
}

func FuzzLog(f *testing.F) {
	for _, log := range files(f, "e2e/robust/testdata/logs/*.log") {
		f.Add(log, uint16(100))
		// The fuzzer would hardly think of colours, or of what an editor and a web page make of spaces.
		f.Add(strings.NewReplacer("\n  ", "\r\n\t", "*** IR ", "\x1b[1m***\u00a0IR ", " ***", " ***\x1b[0m").Replace(log), uint16(100))
	}
	f.Fuzz(func(t *testing.T, log string, cut uint16) {
		read := func(pieces ...string) *explorer.Run {
			reader := engine.NewLogReader()
			for _, piece := range pieces {
				_, _ = reader.Write([]byte(piece)) // The run has any error.
				reader.Run()
			}
			return reader.Finish()
		}
		whole, at := read(log), int(cut)%(len(log)+1)
		expectNone(t, checkRun(whole))
		// A log's lines are not verified, so any of them may be odd.
		for m := range whole.Trace.Modules {
			for line := range min(strings.Count(log, "\n"), 60) {
				expectNone(t, sendable(whole.Follow(explorer.FollowQuery{Module: m, Selector: &explorer.Selector{Line: line + 1}})))
			}
		}
		want, _ := json.Marshal(whole.Trace)
		if got, _ := json.Marshal(read(log[:at], log[at:]).Trace); !bytes.Equal(got, want) {
			t.Fatalf("read in two pieces, the log gives\n%s\nand in one\n%s", got, want)
		}
	})
}

func FuzzSPIRV(f *testing.F) {
	f.Add([]byte(files(f, "targets/spirv/inspect/testdata/kernel.spv")[0]))
	compiled := 0
	for _, text := range files(f, "targets/spirv/testdata/*.ll") {
		// A case that is meant to fail has no binary.
		if binary := engine.Llc(explorer.LlcRequest{Target: passes.Target{Triple: "spirv64"}, Object: true}, []byte(text), io.Discard).Binary; binary != nil {
			if f.Add(binary); compiled%4 == 0 {
				f.Add([]byte(listing(f, binary)))
			}
			compiled++
		}
	}
	if compiled == 0 {
		f.Fatal("no case compiles, so the fuzzer has little to start from")
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		run := engine.Run(explorer.RunRequest{}, source)
		if expectNone(t, checkRun(run)); run.Trace.Error != nil || !bytes.HasPrefix(source, []byte("\x03\x02\x23\x07")) {
			return
		}
		output, err := engine.Run(explorer.RunRequest{}, []byte(listing(t, source))).Output(explorer.OutputQuery{})
		if err != nil || !bytes.Equal(output.Binary, source) {
			t.Fatalf("the listing does not give the file back: %v", err)
		}
	})
}

// listing is the text that stands for a SPIR-V binary in the editor, or is empty.
func listing(t testing.TB, binary []byte) (text string) {
	message, err := explorer.Message("spirv-text", nil, binary)
	if err != nil {
		t.Fatal(err)
	}
	_ = explorer.ReadReply(engine.Handle(message), &text) // The text stays empty if the binary is refused.
	return text
}
