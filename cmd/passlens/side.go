package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/passlens/passlens/explorer"
)

// pickSide gives one side of a comparison as if it were a link of its own, and tells of a file that is then left out.
func pickSide(notes io.Writer, link *explorer.OpenedLink, second bool) (*explorer.OpenedLink, error) {
	side := link.State.Compare
	switch {
	case side == nil && second:
		return nil, errors.New("this link holds no comparison, so it has no second file")
	case side == nil:
		return link, nil
	case !second:
		if side.Text != nil && *side.Text != link.Source {
			fmt.Fprintln(notes, "passlens: note: this link compares two files; --second prints the other")
		}
		return link, nil
	case side.Text == nil:
		return &explorer.OpenedLink{State: side.LinkState, Source: link.Source, Binary: link.Binary, LLVM: link.LLVM}, nil
	}
	return &explorer.OpenedLink{State: side.LinkState, Source: *side.Text, LLVM: link.LLVM}, nil
}
