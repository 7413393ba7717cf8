package isa

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden file")

// The viewer's tests read the golden file, and check that each opcode in it has a sentence.
func TestMnemonics(t *testing.T) {
	const path = "testdata/mnemonics.txt"
	var got strings.Builder
	for _, info := range All() {
		names := []string{info.Name}
		for generation := 9; generation <= 11 && info.Unit != Pseudo; generation++ {
			names = append(names, NewSpeller(generation).Mnemonic(info.Name))
		}
		got.WriteString(strings.Join(slices.Compact(names), " ") + "\n")
	}
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); string(want) != got.String() {
		t.Errorf("the mnemonics are not those of %s, which -update rewrites: %v", path, err)
	}
}
