// Package intrinsics knows the signatures and attributes of LLVM 22's target-independent
// intrinsics, and of most of those for NVPTX, AMDGPU and SPIR-V.
//
// table.txt begins with attribute sets, one on a line and numbered from 1. After an empty
// line come the intrinsics, sorted: the name after "llvm.", the number of the function's
// attribute set, and a pattern for the result and for each parameter, with ":" and a set's
// number if it has attributes. A pattern is
//
//	i32, p0, v4float, token   that type; pN is a pointer into address space N
//	A+B                       a struct of those
//	$0i, $0f, $0v, $0p, $0    overloaded type 0: integers, floats, a vector, a pointer, or anything
//	_                         a type that follows from an overloaded one
//	...                       further arguments
package intrinsics

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed table.txt
var tableText string

// Slot is a result or a parameter.
type Slot struct {
	Pattern string
	// Attrs is IR text.
	Attrs string
}

// Intrinsic is one row of the table.
type Intrinsic struct {
	// Name begins with "llvm." and has no type suffixes.
	Name string
	// Attrs are the function's, as IR text.
	Attrs string
	// Slots are the result and then the parameters.
	Slots                []Slot
	Variadic, Overloaded bool
}

var table = sync.OnceValues(func() (sets, rows []string) {
	head, tail, _ := strings.Cut(tableText, "\n\n")
	return strings.Split("\n"+head, "\n"), strings.Split(strings.TrimSpace(tail), "\n")
})

// Find returns the intrinsic that a function of this name is, with any type suffixes; or nil.
func Find(name string) *Intrinsic {
	rest, ok := strings.CutPrefix(name, "llvm.")
	if !ok {
		return nil
	}
	_, rows := table()
	for base := rest; ; {
		i, _ := slices.BinarySearch(rows, base+" ")
		if i < len(rows) && strings.HasPrefix(rows[i], base+" ") {
			if found := parseRow(rows[i]); found.Overloaded || base == rest {
				return found
			}
			return nil
		}
		dot := strings.LastIndexByte(base, '.')
		if dot < 0 {
			return nil
		}
		base = base[:dot]
	}
}

func parseRow(row string) *Intrinsic {
	sets, _ := table()
	set := func(number string) string {
		n, _ := strconv.Atoi(number)
		return sets[n]
	}
	words := strings.Fields(row)
	found := &Intrinsic{Name: "llvm." + words[0], Attrs: set(words[1]), Overloaded: strings.Contains(row, "$")}
	for _, word := range words[2:] {
		if pattern, number, _ := strings.Cut(word, ":"); pattern == "..." {
			found.Variadic = true
		} else {
			found.Slots = append(found.Slots, Slot{pattern, set(number)})
		}
	}
	return found
}

// ForTarget reports whether the intrinsic belongs to one back end.
func (i *Intrinsic) ForTarget() bool {
	return slices.Contains([]string{"nvvm", "amdgcn", "spv"}, strings.Split(i.Name, ".")[1])
}
