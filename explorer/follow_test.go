package explorer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

const toFollow = `define i32 @f(i32 %n, ptr %frame) {
entry:
  %a = add i32 %n, 1
  %b = mul i32 %a, 2
  store i32 %b, ptr %frame
  ret i32 %b
}`

func follow(run *explorer.Run, selector explorer.Selector) *explorer.Story {
	return must(run.Follow(explorer.FollowQuery{Selector: &selector}))
}

func events(story *explorer.Story) (lines []string) {
	for _, event := range story.Events {
		lines = append(lines, fmt.Sprintf("%d %s: %s", event.Step, event.Kind, event.Sentence))
	}
	return lines
}

// lit is the code that a story lights up at a step.
func lit(run *explorer.Run, story *explorer.Story, step int) (lines []string) {
	for _, ref := range story.Steps[step] {
		for _, row := range must(run.Diff(explorer.DiffQuery{Unit: ref.Function, From: step, To: step})).Rows {
			if row.After.ID == ref.ID {
				lines = append(lines, ref.Function+" "+strings.TrimSpace(row.After.Text))
			}
		}
	}
	return lines
}

func copyOf(f *ir.Func, name string) *ir.BodyCopy {
	clone := f.Module().NewFunc(name, f.Type(), f.Global().Origin)
	var args []ir.Value
	for i, param := range clone.Params() {
		param.SetName(f.Params()[i].Name())
		args = append(args, param)
	}
	return ir.CopyBody(f, clone, nil, args, nil)
}

// split does what coro-split does: it makes a reload for %a, clones the function, and erases the reload again.
func split(r *passes.Run, f *ir.Func) {
	a, b, frame := at(f, 3), at(f, 4), f.Params()[1]
	reload := ir.Before(b).For(a, "to load it from the frame").Load(a.Type(), frame, "a.reload")
	index := ir.Before(at(f, 6)).Store(r.Module.Int(a.Type(), 0), frame)
	b.SetOperand(0, reload)
	copyOf(f, "f.resume")
	b.SetOperand(0, a)
	reload.Erase()
	r.Report.Layouts = []passes.Layout{{Function: "@f", Fields: []passes.Field{
		{Items: []passes.Item{{Key: "index", Name: "suspend index", Accesses: []passes.Ref{passes.RefOf(index)}}}},
		{Items: []passes.Item{{Key: "%a", Name: "a", Value: new(passes.RefOf(a))}}},
	}}}
}

func TestAValueIsFollowedThroughChangesAndReplacements(t *testing.T) {
	run := mustRunEdits(t, toFollow,
		func(_ *passes.Run, f *ir.Func) { at(f, 4).SetFlags(ir.NSW) },
		func(_ *passes.Run, f *ir.Func) {
			a, b := at(f, 3), at(f, 4)
			passing := ir.Before(b).Binary(ir.Add, a, a, "passing")
			b.ReplaceWith(passing)
			passing.ReplaceWith(ir.Before(passing).Binary(ir.Shl, a, a, "c"))
		},
		func(r *passes.Run, f *ir.Func) { at(f, 4).ReplaceWith(r.Module.Int(at(f, 4).Type(), 42)) },
		func(r *passes.Run, f *ir.Func) { at(f, 3).ReplaceWith(r.Module.Poison(at(f, 3).Type())) },
	)
	story := follow(run, explorer.Selector{Line: 4})
	expectLines(t, events(story), "0 read: `%b` is on line 4 of the input.\n"+
		"1 changed: `p1` changed `%b`.\n"+
		"2 replaced: `p2` replaced `%b` with `%c`.\n"+
		"3 replaced: `p3` replaced `%c` with `42`.")
	expectLines(t, lit(run, story, 2), "@f %c = shl i32 %a, %a")
	expectLines(t, lit(run, story, 3), "")
	expectLines(t, events(follow(run, explorer.Selector{Line: 3}))[1:], "4 erased: `p4` erased `%a` from `f`.")
	made := follow(run, explorer.Selector{Function: "@f", Step: &explorer.StepName{Pass: "p2"}, Name: "%c"})
	expectLines(t, events(made)[:1], "2 made: `p2` made `%c` in place of `%b`.")
}

func TestClonesAndReloadsLeadToTheOriginalAndItsField(t *testing.T) {
	run, afterSplit := mustRunEdits(t, toFollow, split), &explorer.StepName{Pass: "p1"}
	field := []explorer.ItemRef{{Step: 1, Function: "@f", Key: "%a"}}

	story := follow(run, explorer.Selector{Function: "@f.resume", Step: afterSplit, Name: "%a"})
	expectLines(t, events(story), "0 read: `%a` is on line 3 of the input.\n"+
		"1 cloned: `p1` copied `%a` into `f.resume`.\n"+
		"1 made: For `%a`, `p1` made `%a.reload` to load it from the frame.")
	expectLines(t, lit(run, story, 1), `
		@f %a = add i32 %n, 1
		@f.resume %a = add i32 %n, 1
		@f.resume %a.reload = load i32, ptr %frame, align 4`)
	if story.Selector != (explorer.Selector{Function: "@f", Name: "%a"}) || !slices.Equal(story.Items, field) {
		t.Errorf("the clone's story has %+v and %v", story.Selector, story.Items)
	}
	if item := follow(run, explorer.Selector{Function: "@f", Step: afterSplit, Item: "%a"}); !cmp.Equal(item.Steps, story.Steps) || !slices.Equal(item.Lines, []int{3}) {
		t.Errorf("the field's story is %+v", item)
	}

	reload := follow(run, explorer.Selector{Function: "@f.resume", Step: afterSplit, Name: "%a.reload"})
	expectLines(t, events(reload), "1 made: For `%a`, `p1` made `%a.reload` to load it from the frame.")
	if !slices.Equal(reload.Items, field) || !slices.Equal(reload.Lines, []int{3}) {
		t.Errorf("the reload's story has %v and the lines %v", reload.Items, reload.Lines)
	}

	index := follow(run, explorer.Selector{Function: "@f", Step: afterSplit, Item: "index"})
	expectLines(t, lit(run, index, 1), "@f store i32 0, ptr %frame, align 4\n@f.resume store i32 0, ptr %frame, align 4")
	expectLines(t, events(index), "1 made: `p1` made `suspend index` and the instructions that reach it.")
	if store := must(run.Follow(explorer.FollowQuery{Value: &index.Steps[1][1], Step: 1})); !slices.Equal(store.Items, index.Items) {
		t.Errorf("a store to the index has the items %v", store.Items)
	}
}

func TestAStoryOfManyClonesIsAbridged(t *testing.T) {
	const clones = 30
	run := mustRunEdits(t, toFollow,
		func(_ *passes.Run, f *ir.Func) {
			for i := range clones {
				copyOf(f, fmt.Sprint("f", i))
			}
		},
		func(r *passes.Run, _ *ir.Func) {
			for _, f := range r.Module.Funcs() {
				at(f, 3).SetFlags(ir.NSW)
			}
		})
	story := follow(run, explorer.Selector{Line: 3})
	expectLines(t, events(story)[24:], "1 cloned: `p1` copied `%a` into `f23`.\n"+
		"1 cloned: This step has 6 more events.\n"+
		strings.Repeat("2 changed: `p2` changed `%a`.\n", 1+clones))
	if len(story.Steps[2]) != 1+clones {
		t.Errorf("%d are lit", len(story.Steps[2]))
	}
}

func TestWhatIsNotThereHasNoStory(t *testing.T) {
	run := mustRunEdits(t, toFollow, split)
	for _, selector := range []explorer.Selector{
		{}, {Line: 7}, {Function: "@g", Name: "%a"}, {Function: "@f", Name: "%z"}, {Function: "@f.resume", Name: "%a"},
		{Function: "@f", Text: "ret i32 %b", Skip: 1}, {Function: "@f", Item: "%a"},
		{Function: "@f", Name: "%a", Step: &explorer.StepName{Pass: "p1", Occurrence: 1}},
	} {
		if story := follow(run, selector); story != nil {
			t.Errorf("%+v finds %s", selector, story.Title)
		}
	}
}

func TestEveryLineHasAStoryThatItsSelectorFindsAgain(t *testing.T) {
	forEachExample(t, func(t *testing.T, _ []byte, run *explorer.Run) {
		for step, outline := range run.Trace.Modules[0].Steps {
			for _, change := range outline.Changes {
				rows := must(run.Diff(explorer.DiffQuery{Unit: change.Unit, From: step, To: step})).Rows
				// A sample of a long function does, and keeps the test from taking quadratic time.
				for i := 0; i < len(rows); i += 1 + len(rows)/100 {
					ref := passes.Ref{Function: change.Unit, ID: rows[i].After.ID}
					if ref.ID == 0 {
						continue
					}
					story := must(run.Follow(explorer.FollowQuery{Value: &ref, Step: step}))
					// What every SPIR-V module has, such as its memory model, comes from no line.
					needsLine := change.Unit != explorer.GlobalsUnit
					if story == nil || !slices.Contains(story.Steps[step], ref) || needsLine && len(story.Lines) == 0 || len(story.Events) == 0 {
						t.Fatalf("%s, after %s: %q has the story %+v", change.Unit, outline.Title, rows[i].After.Text, story)
					}
					if diff := cmp.Diff(story, follow(run, story.Selector)); diff != "" {
						t.Fatalf("%q: %+v finds another story:\n%s", rows[i].After.Text, story.Selector, diff)
					}
				}
			}
		}
	})
}

func TestEveryItemHasAStory(t *testing.T) {
	forEachExample(t, func(t *testing.T, _ []byte, run *explorer.Run) {
		for step, outline := range run.Trace.Modules[0].Steps {
			for _, picture := range outline.Pictures {
				layout := must(run.Layout(explorer.LayoutQuery{Step: step, Function: picture.Function}))
				var items []passes.Item
				for _, field := range layout.Fields {
					items = append(items, field.Items...)
				}
				if layout.SPIRV != nil { // Its fields are sections, and what can be selected is the instructions.
					items = layout.SPIRV.Items()
				}
				for _, item := range items {
					story := follow(run, explorer.Selector{Function: picture.Function, Step: &outline.StepName, Item: item.Key})
					// These slots hold nothing of the program's, so the pass that lays them out also makes them.
					since := step - 1
					if item.Role == passes.Emergency || item.Role == passes.CalleeSaved || layout.SPIRV != nil {
						since = step
					}
					if story == nil || story.Items[0].Key != item.Key || item.Value != nil && len(story.Steps[since]) == 0 {
						t.Errorf("%s of %s has the story %+v", item.Key, picture.Function, story)
					}
				}
			}
		}
	})
}
