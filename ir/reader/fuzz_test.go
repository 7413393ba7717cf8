package reader_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
)

// checkAnyText holds for every input: it is turned down with a position, or printing it settles at once.
func checkAnyText(t *testing.T, source string) (valid bool) {
	m, err := reader.Read([]byte(source))
	if err == nil {
		err = verify.Module(m)
	}
	if err != nil {
		var positioned *ir.Error
		if !errors.As(err, &positioned) || positioned.Line < 1 {
			t.Fatalf("%v has no position, in:\n%s", err, source)
		}
		return false
	}
	printed := m.String()
	again, err := reader.Read([]byte(printed))
	if err != nil {
		t.Fatalf("%v in what was printed:\n%s", err, printed)
	}
	expectSame(t, printed, again.String())
	return true
}

func TestDamagedModules(t *testing.T) {
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	words := regexp.MustCompile(`[-\w.$@%!#]+|"[^"]*"|\s+|.`).FindAllString(file(t, "testdata/everything.llvm.ll")+"\n", -1)
	for range 3000 {
		damaged, at := slices.Clone(words), random.IntN(len(words))
		damaged[at] = []string{"", words[random.IntN(len(words))], words[at] + " " + words[random.IntN(len(words))]}[random.IntN(3)]
		if checkAnyText(t, strings.Join(damaged, "")) {
			valid++
		}
	}
	if valid < 100 || valid > 2900 {
		t.Errorf("%d of the damaged modules are valid, so one side is hardly tested", valid)
	}
}
