package explorer

import (
	"encoding/json"
	"testing"

	"pgregory.net/rapid"
)

// The diffs are made by reflection, so a field that is added to the types and not to appendJSON fails this.
func TestDiffIsWrittenAsEncodingJSONWould(t *testing.T) {
	diffs := rapid.Make[Diff]()
	for seed := range 300 {
		diff := diffs.Example(seed)
		diff.Rows = append(diff.Rows, Row{Status: Added, After: &Line{Text: "\t<2 x i8> c\"\\00\" & more"}}, Row{After: &Line{Text: "a\xff"}})
		want, err := json.Marshal(diff)
		if got := diff.appendJSON(nil); err != nil || string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s (%v)", got, want, err)
		}
	}
}
