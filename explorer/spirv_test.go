package explorer_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
)

func TestAModuleFromAnotherCompilerSurvivesALink(t *testing.T) {
	binary, err := os.ReadFile("../targets/spirv/inspect/testdata/kernel.spv")
	if err != nil {
		t.Fatal(err)
	}
	fragment, err := explorer.Link(explorer.LinkState{Chosen: true}, binary)
	if err != nil {
		t.Fatal(err)
	}
	link, err := explorer.OpenLink(fragment)
	if err != nil || !bytes.Equal(link.Binary, binary) {
		t.Fatalf("the link does not give the file back: %v", err)
	}
	if again, _ := explorer.Link(link.State, []byte(link.Source)); again != fragment {
		t.Error("the page would make another link of the same module")
	}

	run := explorer.NewEngine().Run(explorer.RunRequest{}, []byte(link.Source))
	if output, err := run.Output(explorer.OutputQuery{}); err != nil || !bytes.Equal(output.Binary, binary) {
		t.Fatalf("the text is another module: %v, %+v", err, run.Trace.Error)
	}
	before, _, _ := strings.Cut(link.Source, "OpTypeFloat")
	story, err := run.Follow(explorer.FollowQuery{Selector: &explorer.Selector{Line: strings.Count(before, "\n") + 1}})
	if err != nil || story == nil || story.Title != "%4 = OpTypeFloat 64" || story.Selector.Item != "OpTypeFloat double" {
		t.Errorf("its line leads to %+v: %v", story, err)
	}
}
