package tables

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

func why(text string) passes.Remark { return passes.Remark{Sentence: passes.Sentence{{Text: text}}} }

// fullExplanation has one of everything, with name wherever a user chooses the text.
func fullExplanation(name string, suspends int) *explorer.Explanation {
	source := &passes.SourceLine{File: name + ".cpp", Line: 3}
	coroutine := &passes.Coroutine{
		ABI: "switch", Buffer: &passes.Buffer{Size: 8, Align: 8}, Context: &passes.AsyncContext{Header: 16, FrameOffset: 32, Size: 1072, Align: 16},
	}
	for i := range suspends {
		coroutine.Suspends = append(coroutine.Suspends, passes.Suspend{Name: fmt.Sprint("S", i), Lines: []int{20 + i}, Final: i == suspends-1})
	}
	coroutine.Suspends[0] = passes.Suspend{Name: "S0", Index: new(uint64(0)), Lines: []int{20}, Source: source, Next: []int{1, 2},
		Entries: []passes.Entry{{Action: "resume", Label: "%" + name, Block: passes.Ref{Function: "@f.resume"}}}}
	layout := passes.Layout{
		Function: "@f", Size: 1040, Align: 16, Padding: 8, Coroutine: coroutine, Notes: []passes.Remark{why("A note on " + name + ".")},
		Fields: []passes.Field{
			{Size: 8, Items: []passes.Item{{Key: "resume", Name: "resume", Size: 8, Role: passes.Header, Type: "ptr", Live: []int{0, 1, 2}, Why: []passes.Remark{why("The ABI needs it.")}}}},
			{Offset: 8, Size: 8, Role: passes.Padding, Why: []passes.Remark{why("The next is aligned.")}},
			{Offset: 16, Size: 1024, Items: []passes.Item{
				{Key: "%7", Name: name, IRName: "%7", Role: passes.Variable, SourceType: name + "[256]", Size: 1024, Live: []int{0, 2}, Source: source, Lines: []int{9},
					Why: []passes.Remark{why(strings.Repeat("It is used again. ", 6) + "So it stays.")}},
				{Key: "%b", Name: "b", IRName: "%b", Role: passes.Variable, Type: "i8", Size: 1, Live: []int{1}},
			}},
		},
		Outside: []passes.Item{{Name: "t", Role: passes.Stack, Size: 1, Lines: []int{10}, Why: []passes.Remark{why("It crosses nothing.")}}},
		Advice:  []passes.Advice{{Saving: 1008, Remark: why("End the scope of " + name + ".")}},
	}
	x := &explorer.Explanation{
		Layouts: []explorer.ExplainedLayout{{Label: name + "()", Title: "coro-split", Caveats: []string{"A caveat."}, Layout: layout}},
		Elisions: []explorer.ExplainedElision{{CoroutineLabel: name + "()", CallerLabel: "main",
			Elision: passes.Elision{Lines: []int{40}, Why: why("The handle is passed to " + name + ".")}}},
	}
	older := passes.Layout{Function: "@f", Size: 4096, Fields: []passes.Field{
		layout.Fields[0],
		{Offset: 8, Items: []passes.Item{{Key: "old", Name: "scratch", Size: 4088}, {Key: "%b", Size: 1}}},
	}}
	x.CompareWith(&explorer.Explanation{Layouts: []explorer.ExplainedLayout{{Layout: older}, {Label: "g()", Layout: passes.Layout{Function: "@g", Size: 24}}}})
	return x
}

func TestEveryPartOfALayoutIsPrinted(t *testing.T) {
	const want = `Frame of a()
1,040 bytes, align 16, 8 of padding; laid out for @f by coro-split
The caller's buffer has 8 bytes, align 8: the frame does not fit, and is allocated.
The async context has 1,072 bytes, align 16: a header of 16 bytes, then the frame at offset 32.
A caveat.
A note on a.

  Offset   Size  Name    Role              S0  S1  S2  Type
       0      8  resume  header            x   x   x   ptr
       8      8  -       padding
      16  1,024  a       variable, shared  x   .   x   a[256]
      16      1  b       variable, shared  .   x   .   i8
  (x: kept across that suspend point)

Why
  resume at 0
      The ABI needs it.
  padding at 8
      The next is aligned.
  a at 16 (%7, a.cpp:3, IR line 9)
      It is used again. It is used again. It is used again. It is used again. It is used again. It
      is used again. So it stays.
  b at 16

Kept out of the frame
  t, stack, 1 byte (IR line 10)
      It crosses nothing.

Advice
  To save 1,008 bytes:
      End the scope of a.

States, in the switch ABI
  S0, index 0, followed by S1-S2 (a.cpp:3, IR line 20)
      resume  enters %a in @f.resume
  S1 (IR line 21)
  S2, final (IR line 22)

Since the older file
  3,056 bytes fewer: it had 4,096.
  Name     Change   Before            After
  scratch  removed  4,088 bytes at 8  -
  a        added    -                 1,024 bytes at 16
  b        moved    1 byte at 8       1 byte at 16

g() had a frame of 24 bytes, and now has none.

Calls of coroutines
  a() in main (IR line 40): on the heap
      The handle is passed to a.
`
	if diff := cmp.Diff(want, Of(fullExplanation("a", 3), true)); diff != "" {
		t.Error(diff)
	}
}

func TestManySuspendPointsAreListedAsRanges(t *testing.T) {
	text := Of(fullExplanation("a", maxGridColumns+1), false)
	for _, want := range []string{"Live across", "header            S0-S2 ", "variable, shared  S0, S2 "} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	text := Of(fullExplanation("a\x1b[2J\r\a\x7f\u009b", 3), true)
	if !strings.Contains(text, "[2J") || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
		t.Errorf("%q", text)
	}
}
