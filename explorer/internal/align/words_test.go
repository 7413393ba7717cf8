package align

import (
	"slices"
	"testing"

	"github.com/passlens/passlens/ir"
)

func TestMarksOfAssembly(t *testing.T) {
	line := func(text string, start, end int32) *ir.Line {
		return &ir.Line{Text: text, Names: []ir.NameSpan{{Span: ir.Span{Start: start, End: end}, ID: 7}}}
	}
	for name, c := range map[string]struct {
		before, after *ir.Line
		want          []int
	}{
		"a name that ends a word":   {line("bra %p1 a", 4, 7), line("bra @%p1 a", 5, 8), []int{4, 5}},
		"a name inside a string":    {line(`asm "a %r" b`, 7, 9), line(`asm "a %r" c`, 7, 9), []int{11, 12}},
		"a name that is only a %":   {line("% a", 0, 1), line("% b", 0, 1), []int{2, 3}},
		"tabs in place of a spacer": {line("  neg %r", 6, 8), line("\tneg\t%r;", 5, 7), []int{7, 8}},
	} {
		if _, got := Marks(c.before, c.after); !slices.Equal(got, c.want) {
			t.Errorf("%s: the marks are %v, not %v", name, got, c.want)
		}
	}
}
