package ir

import "slices"

// room is memory for the small parts of a module's functions. It is taken in pieces, since in the engine an allocation is slow.
type room struct {
	blocks      []Block
	instrs      []Instr
	operands    []operand
	uses        []listedUse
	edges       []*Block
	attachments []Attachment
	recordLists []recordList
	edgeIndexes map[*[]*Block]*edgeIndex
}

// carve takes n elements from the front of a piece, or of a new one if too few are left.
func carve[T any](piece *[]T, n int) []T {
	const fresh = 64
	if len(*piece) < n {
		if n > fresh/4 {
			return make([]T, n)
		}
		*piece = make([]T, fresh)
	}
	taken := (*piece)[:n:n]
	*piece = (*piece)[n:]
	return taken
}

// without deletes an element. Near the front of a long list it moves what is before it, so that emptying the list from there is linear.
func without[T any](list []T, i int) []T {
	if len(list) <= 2*i+16 {
		return slices.Delete(list, i, i+1)
	}
	copy(list[1:], list[:i])
	return list[1:]
}

func (e *entity) room() *room { return &e.fn.module.room }
