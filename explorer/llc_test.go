package explorer_test

import (
	"io"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

const hostFunction = `target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i32 %a) "target-cpu"="x86-64" {
  %sum = add i32 %a, 1
  ret i32 %sum
}
`

var nvptx = passes.Target{Triple: "nvptx64-nvidia-cuda"}

func TestLlcSaysWhatIsWrongWithARequest(t *testing.T) {
	for want, request := range map[string]explorer.LlcRequest{
		"unsupported target 'x86_64-unknown-linux-gnu'": {},
		"unsupported processor 'gfx900' for NVPTX":      {Target: passes.Target{Triple: nvptx.Triple, CPU: "gfx900"}},
		"unsupported feature 'sse'":                     {Target: passes.Target{Triple: nvptx.Triple, Features: "+sse"}},
		"unsupported level 'O3'":                        {Target: passes.Target{Triple: nvptx.Triple, Level: "O3"}},
		"the pipeline has no 'greedy'":                  {Target: nvptx, StopAfter: "greedy"},
		"comes before the one to start at":              {Target: nvptx, StartAfter: "nvptx-isel", StopBefore: "nvptx-lower-args"},
		"writes only assembly":                          {Target: nvptx, Object: true},
		"needs a back end's instruction selection":      {Target: nvptx, RunPass: "phi-node-elimination"},
		"the code is machine IR by then":                {Target: nvptx, RunPass: "nvptx-isel,dce"},
		"selects instructions for AMDGPU":               {Target: nvptx, RunPass: "amdgpu-isel"},
	} {
		result := explorer.NewEngine().Llc(request, []byte(hostFunction), io.Discard)
		if result.Error == nil || !strings.Contains(result.Error.Message, want) || result.Output != "" {
			t.Errorf("got %+v, want %q", result.Error, want)
		}
	}
}

func TestAnotherMachinesProcessorIsNotTakenFromTheInput(t *testing.T) {
	run := explorer.NewEngine().Run(explorer.RunRequest{Target: &nvptx}, []byte(hostFunction))
	if run.Trace.Error != nil || run.Trace.Target.CPU != "sm_90" {
		t.Fatalf("%+v, %+v", run.Trace.Error, run.Trace.Target)
	}
	unknown := strings.Replace(hostFunction, "x86-64", "sm_1", 1)
	if failure := explorer.NewEngine().Run(explorer.RunRequest{Target: &nvptx}, []byte(unknown)).Trace.Error; failure == nil || failure.Line != 2 {
		t.Errorf("an unknown processor of the same family gives %+v", failure)
	}
}

func TestAValueIsFollowedIntoAssembly(t *testing.T) {
	run := explorer.NewEngine().Run(explorer.RunRequest{Target: &nvptx}, []byte(hostFunction))
	story, err := run.Follow(explorer.FollowQuery{Selector: &explorer.Selector{Function: "@f", Name: "%sum"}})
	if err != nil {
		t.Fatal(err)
	}
	var told string
	for _, event := range story.Events {
		told += event.Sentence.String() + " " + event.Code + "\n"
	}
	if !strings.Contains(told, "`nvptx-isel` turned `%sum` into `%") || !strings.Contains(story.Events[len(story.Events)-1].Code, "add.") {
		t.Error(told)
	}
}

func TestLlcSaysWhenADumpWillNeverCome(t *testing.T) {
	request := explorer.LlcRequest{Target: nvptx, DumpFlags: explorer.DumpFlags{PrintAfter: []string{"nvptx-isel", "greedy"}}}
	result := explorer.NewEngine().Llc(request, []byte(hostFunction), io.Discard)
	if len(result.Notices) != 1 || !strings.Contains(result.Notices[0].Message, "'greedy', which is not in the pipeline") {
		t.Errorf("got %+v", result.Notices)
	}
}
