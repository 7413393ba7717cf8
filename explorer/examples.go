package explorer

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/passlens/passlens/passes"
)

// ExampleRef names one text for ever: a changed example gets a new revision.
type ExampleRef struct {
	Name     string `json:"name"`
	Revision int    `json:"revision"`
}

// Example is an entry of the examples menu.
type Example struct {
	ExampleRef
	Group   string `json:"group"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// Pipeline and Target are empty if the input chooses well.
	Pipeline string         `json:"pipeline,omitempty"`
	Target   *passes.Target `json:"target,omitempty"`
}

// exampleFiles holds the menu, index.json, and every revision of every example as NAME.REVISION.ll.
// Links name revisions, so such a file is never changed or removed.
//
//go:embed examples/index.json examples/*.ll
var exampleFiles embed.FS

// Examples lists the examples at their latest revisions. The one for a first visit comes first.
func Examples() []Example {
	var examples []Example
	index, err := exampleFiles.ReadFile("examples/index.json")
	if err == nil {
		err = json.Unmarshal(index, &examples)
	}
	if err != nil {
		panic("explorer: the index of examples: " + err.Error())
	}
	return examples
}

func (ref ExampleRef) path() string { return fmt.Sprintf("examples/%s.%d.ll", ref.Name, ref.Revision) }

// ExampleSource is the text of an example, at any revision that was ever released.
func ExampleSource(ref ExampleRef) (string, error) {
	source, err := exampleFiles.ReadFile(ref.path())
	if err != nil {
		return "", fmt.Errorf("there is no example %.60q at revision %d", ref.Name, ref.Revision)
	}
	return string(source), nil
}

// findExample names the example of the menu whose text is source, or returns nil.
func findExample(source []byte) *ExampleRef {
	for _, example := range Examples() {
		if info, err := fs.Stat(exampleFiles, example.path()); err != nil || info.Size() != int64(len(source)) {
			continue
		}
		if text, _ := ExampleSource(example.ExampleRef); text == string(source) {
			return &example.ExampleRef
		}
	}
	return nil
}
