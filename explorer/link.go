package explorer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/passlens/passlens/explorer/internal/permalink"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/targets/spirv/inspect"
)

// linkHead is the first line of a link's payload. The source's bytes follow it, unless it names an example.
type linkHead struct {
	LinkState
	Example *ExampleRef `json:"example,omitempty"`
	// Compare hides the field of that name in LinkState.
	Compare *packedSide `json:"compare,omitempty"`
}

// maxLinkHead has room for a source's headers, and for the longest pipeline with options on every pass.
const maxLinkHead = 4 << 20

// Link makes the fragment of a permalink, with no #.
func Link(state LinkState, source []byte) (string, error) {
	if len(source) > limits.InputBytes || state.Compare != nil && state.Compare.Text != nil && len(*state.Compare.Text) > limits.InputBytes {
		return "", fmt.Errorf("the input is larger than the limit of %d MiB", limits.InputBytes>>20)
	}
	head := linkHead{LinkState: state, Example: findExample(source)}
	first := string(source)
	if head.Example != nil {
		source = nil
	} else if binary := inspect.Binary(source); binary != nil {
		source, first = binary, "" // It is much shorter than its listing, which may come back spelled otherwise.
	}
	var second string
	if head.Compare, second = packSide(state.Compare, first); len(source)+len(second) > limits.InputBytes {
		return "", fmt.Errorf("the two inputs together are larger than a link's limit of %d MiB", limits.InputBytes>>20)
	}
	payload, err := json.Marshal(head)
	if err != nil {
		return "", err
	}
	if len(payload) >= maxLinkHead {
		return "", fmt.Errorf("the headers, the pipeline and the selection are larger than a link's limit of %d MiB", maxLinkHead>>20)
	}
	return permalink.Pack(LLVMVersion, append(append(append(payload, '\n'), source...), second...)), nil
}

// OpenLink reads a fragment that Link made, in this or any earlier release. The error says whether
// the link was cut short, damaged, too large or made by a newer release.
func OpenLink(fragment string) (*OpenedLink, error) {
	llvm, payload, err := permalink.Unpack(fragment, maxLinkHead+limits.InputBytes)
	line, source, _ := bytes.Cut(payload, []byte("\n"))
	if errors.Is(err, permalink.ErrTooLarge) || len(source) > limits.InputBytes || len(line) >= maxLinkHead {
		return nil, fmt.Errorf("%w: the limit is %d MiB", permalink.ErrTooLarge, limits.InputBytes>>20)
	}
	if err != nil {
		return nil, err
	}
	if !json.Valid(line) {
		return nil, permalink.ErrDamaged
	}
	// To ignore a field that a later release added would be to show something else than the sender saw.
	var head linkHead
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&head) != nil {
		return nil, permalink.ErrNewer
	}
	source, second := head.Compare.cut(source)
	link := &OpenedLink{State: head.LinkState, Source: string(source), Example: head.Example, LLVM: llvm}
	if binary := inspect.Binary(source); binary != nil {
		link.Binary = binary
		link.Source, _ = inspect.Listing(binary) // Binary has read it.
	}
	if head.Example != nil {
		if link.Source, err = ExampleSource(*head.Example); err != nil {
			return nil, fmt.Errorf("%w: %w", permalink.ErrNewer, err)
		}
	}
	if link.State.Compare, err = head.Compare.unpack(link.Source, second); err != nil {
		return nil, err
	}
	return link, nil
}
