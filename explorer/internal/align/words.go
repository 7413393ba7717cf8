package align

import (
	"slices"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
)

// maxTable bounds the work on one pair of lines. Past it, all from the first to the last changed word is marked.
const maxTable = 1 << 16

// word is a name, a keyword, a number, a string or one punctuation mark.
type word struct {
	meaning
	start, end int
}

// meaning is what is compared of a word. A numbered value such as %7 has an id and no text,
// since its number shifts when others come and go.
type meaning struct {
	text string
	id   int32
}

// scanner yields the words of a line.
type scanner struct {
	text  string
	names []ir.NameSpan
	// shifting are the sigils whose numbers are not compared.
	shifting string
	at       int
}

func scan(line *ir.Line, shifting ir.Sigils) scanner {
	return scanner{text: line.Text, names: line.Names, shifting: shifting.String()}
}

// next returns a word with no meaning at the end of the line.
func (s *scanner) next() word {
	for s.at < len(s.text) && (s.text[s.at] == ' ' || s.text[s.at] == '\t') {
		s.at++
	}
	start := s.at
	for len(s.names) > 0 && int(s.names[0].End) <= start {
		s.names = s.names[1:]
	}
	// In assembly a name may follow a word with nothing between them, as in @%p1.
	end := len(s.text)
	if len(s.names) > 0 {
		end = int(s.names[0].Start)
	}
	switch {
	case start == len(s.text):
	case end <= start:
		name := s.names[0]
		s.names, s.at = s.names[1:], int(name.End)
		if rest := strings.TrimPrefix(strings.TrimPrefix(s.text[start:s.at], "%"), s.blockPrefix()); rest != "" && ascii.IsDigit(rest[0]) {
			return word{meaning{id: name.ID}, start, s.at}
		}
	case s.text[start] == '"':
		_, rest, _ := strings.Cut(s.text[start+1:], `"`)
		s.at = len(s.text) - len(rest)
	default:
		for s.at++; isWordByte[s.text[start]] && s.at < end && isWordByte[s.text[s.at]]; {
			s.at++
		}
		if s.shifting != "" && s.at > start+1 && strings.IndexByte(s.shifting, s.text[start]) >= 0 && ascii.IsDigit(s.text[start+1]) {
			return word{meaning{text: s.text[start : start+1]}, start, s.at}
		}
	}
	return word{meaning{text: s.text[start:s.at]}, start, s.at}
}

// blockPrefix is that of a machine block's number, where numbers shift.
func (s *scanner) blockPrefix() string {
	if s.shifting == "" {
		return ""
	}
	return "bb."
}

var isWordByte = func() (is [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-+$%@!#" {
		is[c] = true
	}
	return is
}()

func words(line *ir.Line, shifting ir.Sigils) []word {
	var all []word
	s := scan(line, shifting)
	for w := s.next(); w.start < w.end; w = s.next() {
		all = append(all, w)
	}
	return all
}

// Same reports whether two lines say the same, whatever numbers their unnamed values have.
func Same(before, after *ir.Line) bool {
	if before.Text == after.Text && slices.Equal(before.Names, after.Names) {
		return true
	}
	if len(before.Names) != len(after.Names) {
		return false
	}
	if onlyRenumbered(before, after) {
		return true
	}
	for b, a := scan(before, after.Shifting), scan(after, after.Shifting); ; {
		if x, y := b.next(), a.next(); x.meaning != y.meaning || x.start == x.end {
			return x.meaning == y.meaning
		}
	}
}

// onlyRenumbered is a short cut for lines with equally many names: whether they differ in nothing but the numbers of %7 and the like.
func onlyRenumbered(before, after *ir.Line) bool {
	var b, a int32
	for i, was := range before.Names {
		is := after.Names[i]
		if was.ID != is.ID || was.Start < b || is.Start < a || before.Text[b:was.Start] != after.Text[a:is.Start] {
			return false
		}
		if x, y := before.Text[was.Start:was.End], after.Text[is.Start:is.End]; x != y && (!isNumbered(x) || !isNumbered(y)) {
			return false
		}
		b, a = was.End, is.End
	}
	return before.Text[b:] == after.Text[a:]
}

func isNumbered(name string) bool { return len(name) > 1 && name[0] == '%' && ascii.IsDigit(name[1]) }

// Marks lists, for each of two lines, the start and end of each run of words that the other lacks.
func Marks(before, after *ir.Line) (inBefore, inAfter []int) {
	b, a := words(before, after.Shifting), words(after, after.Shifting)
	for len(b) > 0 && len(a) > 0 && b[0].meaning == a[0].meaning {
		b, a = b[1:], a[1:]
	}
	for len(b) > 0 && len(a) > 0 && b[len(b)-1].meaning == a[len(a)-1].meaning {
		b, a = b[:len(b)-1], a[:len(a)-1]
	}
	keptBefore, keptAfter := make([]bool, len(b)), make([]bool, len(a))
	if len(b) <= maxTable/max(len(a), 1) {
		keepCommon(b, a, keptBefore, keptAfter)
	}
	return runs(b, keptBefore), runs(a, keptAfter)
}

// keepCommon flags the words of a longest common subsequence.
func keepCommon(b, a []word, keptBefore, keptAfter []bool) {
	stride := len(a) + 1
	// common[i*stride+j] is its length for b[i:] and a[j:].
	common := make([]uint16, (len(b)+1)*stride)
	for i := len(b) - 1; i >= 0; i-- {
		for j := len(a) - 1; j >= 0; j-- {
			if at := i*stride + j; b[i].meaning == a[j].meaning {
				common[at] = common[at+stride+1] + 1
			} else {
				common[at] = max(common[at+stride], common[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(b) && j < len(a); {
		switch at := i*stride + j; {
		case b[i].meaning == a[j].meaning:
			keptBefore[i], keptAfter[j] = true, true
			i, j = i+1, j+1
		case common[at+stride] >= common[at+1]:
			i++
		default:
			j++
		}
	}
}

func runs(words []word, kept []bool) []int {
	var marks []int
	for i, w := range words {
		switch {
		case kept[i]:
		case i > 0 && !kept[i-1]:
			marks[len(marks)-1] = w.end
		default:
			marks = append(marks, w.start, w.end)
		}
	}
	return marks
}
