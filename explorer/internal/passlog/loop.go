package passlog

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/ir"
)

// blocksOf cuts IR into blocks by their labels. A first block with no label has the empty one.
func blocksOf(text string) (labels []string, blocks map[string]string) {
	blocks = map[string]string{}
	var block strings.Builder
	label := ""
	end := func() {
		if _, repeated := blocks[label]; block.Len() > 0 && !repeated {
			labels, blocks[label] = append(labels, label), block.String()
		}
		block.Reset()
	}
	for line := range strings.Lines(text) {
		d, ok := draftIR(strings.TrimSuffix(line, "\n"))
		if ok && d.Kind == ir.LabelLine {
			end()
			label = d.defines
		}
		if ok && isEntity(d.Kind) {
			block.WriteString(line)
		}
	}
	end()
	return labels, blocks
}

// LoopIn is the dump that a loop would have had when its function was as given, going by the labels of its blocks.
func LoopIn(function, loop Code) Code {
	_, old := blocksOf(function.Text)
	var text strings.Builder
	first := true
	for line := range strings.Lines(loop.Text) {
		switch d, ok := draftIR(strings.TrimSuffix(line, "\n")); {
		case !ok:
		case d.Kind == ir.LabelLine:
			text.WriteString(old[d.defines])
			first = false
		case !isEntity(d.Kind):
			text.WriteString(line)
		case first:
			text.WriteString(old[""])
			first = false
		}
	}
	return Code{Name: loop.Name, Text: text.String(), Line: loop.Line}
}

// SameLoop guesses whether two dumps show one loop: they do if half the labels of the larger are in both.
func SameLoop(a, b Code) bool {
	inside := func(loop Code) []string {
		_, text, _ := strings.Cut(loop.Text, "; Loop:\n")
		text, _, _ = strings.Cut(text, "; Exit blocks\n")
		labels, _ := blocksOf(text)
		slices.Sort(labels)
		return labels
	}
	x, y, shared := inside(a), inside(b), 0
	for _, label := range x {
		if _, found := slices.BinarySearch(y, label); found {
			shared++
		}
	}
	return a.Name == b.Name && 2*shared >= max(len(x), len(y), 1)
}
