package codegen_test

import (
	"slices"
	"testing"

	"github.com/passlens/passlens/passes/codegen"
)

func TestStackGivesLLVMsOffsets(t *testing.T) {
	objects := [][2]uint64{{1, 1}, {16, 16}, {3, 1}, {12, 8}}
	for _, c := range []struct {
		down      bool
		addresses []int64
		size      uint64
	}{
		{false, []int64{0, 16, 32, 40}, 64},
		{true, []int64{-1, -32, -35, -48}, 48},
	} {
		stack := codegen.Stack{GrowsDown: c.down}
		var addresses []int64
		for _, o := range objects {
			p := stack.Place(o[0], o[1])
			if addresses = append(addresses, stack.Address(p)); p.Before+p.Padding != p.Offset || p.Offset+p.Size != p.After {
				t.Errorf("%+v does not add up", p)
			}
		}
		if last := stack.Finish(4); !slices.Equal(addresses, c.addresses) || last.After != c.size || last.MaxAlign != 16 {
			t.Errorf("growing down %v: got %v and then %+v, want %v and %d bytes", c.down, addresses, last, c.addresses, c.size)
		}
	}
}
