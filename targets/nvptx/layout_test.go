package nvptx_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/nvptx/internal/prepare"
)

func layoutsOf(t *testing.T, source, level string) []explorer.ExplainedLayout {
	t.Helper()
	explanation := explorer.NewEngine().Explain(explorer.RunRequest{Target: &passes.Target{Level: level}}, []byte(source))
	if explanation.Error != nil {
		t.Fatalf("%+v", explanation.Error)
	}
	return explanation.Layouts
}

func TestDepotHasTheWholeAnswer(t *testing.T) {
	source := readCases(t, examples[0])["depot.1.ll"]
	layout := layoutsOf(t, source, passes.O2)[0]
	got := []string{fmt.Sprint(layout.Size, " bytes, ", layout.Padding, " of padding")}
	for _, field := range layout.Fields {
		for _, item := range field.Items {
			got = append(got, fmt.Sprint(field.Offset, " ", item.Role, " ", item.Name, " ", item.Why[0].Code))
		}
	}
	for _, loop := range layout.Frame.Loops {
		got = append(got, fmt.Sprint(*loop.Trips, " turns into ", loop.To))
	}
	for _, advice := range layout.Advice {
		got = append(got, fmt.Sprint(advice.Remark.Code, " saves ", advice.Saving))
	}
	want := []string{
		"464 bytes, 20 of padding", "0 copy params nvptx-lower-args.escapes", "160 variable flag stack.passed", "176 variable vec stack.passed",
		"192 variable tag stack.passed", "200 variable d stack.passed", "208 variable tmpA stack.passed", "208 variable tmpB stack.passed",
		"256 turns into tmpA", "160 turns into params", "nvptx-lower-args.advice saves 160", "stack.advice-order saves 16",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if size := layoutsOf(t, source, passes.O0)[0].Size; size != 592 {
		t.Errorf("at -O0 the depot has %d bytes, want 592", size)
	}
}

func TestLayoutsAreWhole(t *testing.T) {
	cases := readCases(t, append(examples, "testdata/frames/*.ll", "testdata/copies/*.ll")...)
	cases["random"] = randomScopes()
	for name, source := range cases {
		t.Run(name, func(t *testing.T) {
			for _, layout := range slices.Concat(layoutsOf(t, source, passes.O0), layoutsOf(t, source, passes.O2)) {
				checkLayout(t, layout.Layout)
			}
		})
	}
}

func checkLayout(t *testing.T, layout passes.Layout) {
	t.Helper()
	var end, padding uint64
	items, keys := slices.Clone(layout.Outside), map[string]bool{}
	for _, field := range layout.Fields {
		if field.Offset != end || len(field.Items)+len(field.Why) == 0 {
			t.Errorf("%s: the field at %d leaves a gap, or is not explained", layout.Function, field.Offset)
		}
		if end, items = field.Offset+field.Size, append(items, field.Items...); field.Role == passes.Padding {
			padding += field.Size
		}
	}
	for _, item := range items {
		outsideAxis := slices.ContainsFunc(item.Lifetime, func(s passes.Stretch) bool { return s.From >= s.To || s.To >= len(layout.Frame.Points) })
		if keys[item.Key] || len(item.Why) == 0 || len(item.Lines) == 0 || outsideAxis {
			t.Errorf("%s: %+v has no key of its own, no reason, no line or a bad lifetime", layout.Function, item)
		}
		keys[item.Key] = true
	}
	var running uint64
	for _, step := range layout.Frame.Placements {
		if step.Before != running || step.Item != "" && !keys[step.Item] {
			t.Errorf("%s: %+v does not follow from the step before it", layout.Function, step)
		}
		running = step.After
	}
	if end != layout.Size || running != layout.Size || padding != layout.Padding {
		t.Errorf("%s has %d bytes with %d of padding, but its fields have %d with %d, and its steps %d", layout.Function, layout.Size, layout.Padding, end, padding, running)
	}
}

func TestEveryRemarkHasACase(t *testing.T) {
	var said strings.Builder
	cases := readCases(t, append(examples, "testdata/frames/*.ll", "testdata/reasons/*.ll")...)
	cases["random"] = randomScopes()
	for _, source := range cases {
		if err := json.NewEncoder(&said).Encode(slices.Concat(layoutsOf(t, source, passes.O0), layoutsOf(t, source, passes.O2))); err != nil {
			t.Fatal(err)
		}
	}
	for _, folder := range []string{"frames", "copies", "meaning"} {
		for _, golden := range readCases(t, "testdata/"+folder+"/*.golden") {
			said.WriteString(strings.ReplaceAll(golden, " ", `"`))
		}
	}
	for _, code := range passes.RemarkCodes() {
		name, _, _ := strings.Cut(code, ".")
		ours := slices.ContainsFunc(prepare.Passes(), func(pass *passes.Pass) bool { return pass.Name == name })
		if (ours || name == "stack" || name == "stack-coloring") && !strings.Contains(said.String(), `"`+code+`"`) {
			t.Errorf("no case gives the remark %s", code)
		}
	}
}
