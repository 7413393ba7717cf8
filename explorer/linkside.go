package explorer

import (
	"fmt"

	"github.com/passlens/passlens/explorer/internal/permalink"
	"github.com/passlens/passlens/internal/limits"
)

// packedSide is a Side in the head of a link. Its text is too large for that, and mostly an edit of the first.
type packedSide struct {
	Side
	// These two hide the fields of the same names, so that a link can have neither.
	Compare *struct{} `json:"compare,omitempty"`
	Text    *struct{} `json:"text,omitempty"`

	Example *ExampleRef `json:"example,omitempty"`
	// Splice is how many bytes of the text are the first input's start, the payload's end, and the first input's end.
	Splice *[3]uint32 `json:"splice,omitempty"`
}

// packSide also returns the bytes that end the payload.
func packSide(side *Side, first string) (packed *packedSide, own string) {
	if side == nil {
		return nil, ""
	}
	if packed = (&packedSide{Side: *side}); side.Text == nil {
		return packed, ""
	}
	text := *side.Text
	if packed.Example = findExample([]byte(text)); packed.Example != nil {
		return packed, ""
	}
	start, end, most := 0, 0, min(len(first), len(text))
	for start < most && first[start] == text[start] {
		start++
	}
	for start+end < most && first[len(first)-1-end] == text[len(text)-1-end] {
		end++
	}
	own = text[start : len(text)-end]
	packed.Splice = &[3]uint32{uint32(start), uint32(len(own)), uint32(end)}
	return packed, own
}

// cut parts the bytes behind a link's head into the first input's and the side's own.
func (p *packedSide) cut(rest []byte) (first, own []byte) {
	if p == nil || p.Splice == nil {
		return rest, nil
	}
	at := max(len(rest)-int(p.Splice[1]), 0)
	return rest[:at], rest[at:]
}

func (p *packedSide) unpack(first string, own []byte) (*Side, error) {
	switch {
	case p == nil:
		return nil, nil
	case p.Compare != nil || p.Text != nil:
		return nil, permalink.ErrNewer
	case p.Example != nil:
		text, err := ExampleSource(*p.Example)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", permalink.ErrNewer, err)
		}
		p.Side.Text = &text
	case p.Splice != nil:
		start, end := int(p.Splice[0]), int(p.Splice[2])
		if start+end > len(first) || int(p.Splice[1]) != len(own) || start+len(own)+end > limits.InputBytes {
			return nil, permalink.ErrDamaged
		}
		p.Side.Text = new(first[:start] + string(own) + first[len(first)-end:])
	}
	return &p.Side, nil
}
