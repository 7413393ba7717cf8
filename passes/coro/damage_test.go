package coro_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/passlens/passlens/ir/reader"
	"github.com/passlens/passlens/ir/verify"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/passes/coro"
	"github.com/passlens/passlens/passes/internal/passtest"
)

var damages = flag.Int("damages", 150, "how many times to damage each case")

var operand = regexp.MustCompile(`[%@][\w.]+|\b(null|none|true|false|\d+)\b`)

// damage drops, moves or repeats a line, or puts another of the module's operands in it.
func damage(random *rand.Rand, lines []string) []string {
	at, to := random.IntN(len(lines)), random.IntN(len(lines))
	line, lines := lines[at], slices.Clone(lines)
	switch places, others := operand.FindAllStringIndex(line, -1), operand.FindAllString(lines[to], -1); random.IntN(5) {
	case 0:
		return slices.Delete(lines, at, at+1)
	case 1:
		return slices.Insert(slices.Delete(lines, at, at+1), min(to, len(lines)-1), line)
	case 2:
		return slices.Insert(lines, to, strings.Replace(line, "  %", "  %again.", 1))
	default:
		if len(places) > 0 {
			place, others := places[random.IntN(len(places))], append(others, "null", "poison", "none", "0", "true")
			lines[at] = line[:place[0]] + others[random.IntN(len(others))] + line[place[1]:]
		}
		return lines
	}
}

// outcome is empty if the passes give a valid module or refuse with a position.
func outcome(source string, known []*passes.Pass) (problem string, valid bool) {
	m, err := reader.Read([]byte(source))
	if err != nil || verify.Module(m) != nil {
		return "", false
	}
	defer func() {
		if cause := recover(); cause != nil {
			problem = fmt.Sprint("panic: ", cause)
		}
	}()
	for _, pass := range known {
		if err := (&passes.Run{Module: m, Options: passes.Options{"reuse-storage": 0}, Report: &passes.Report{}}).Apply(pass); err != nil {
			return "", true
		}
		if err := verify.Module(m); err != nil {
			return fmt.Sprint("after ", pass.Name, ": ", err), true
		}
	}
	return "", true
}

func TestAMalformedCoroutineNeverBreaksAPass(t *testing.T) {
	tried := 0
	for i, c := range passtest.Cases(t, "testdata/cases") {
		random := rand.New(rand.NewPCG(uint64(i), 7))
		lines := slices.DeleteFunc(strings.Split(c.Source, "\n"), func(line string) bool { return line == "" || strings.HasPrefix(strings.TrimSpace(line), ";") })
		for n, current := 0, lines; n < *damages; n++ {
			if n%40 == 0 {
				current = lines
			}
			damaged := damage(random, current)
			// Every third try leaves out coro-early.
			problem, valid := outcome(strings.Join(damaged, "\n"), coro.Passes()[n%3/2:])
			if problem != "" {
				t.Errorf("%s: %s\n%s", c.Name, problem, strings.Join(damaged, "\n"))
				break
			}
			if valid {
				current, tried = damaged, tried+1
			}
		}
	}
	if tried < 500 {
		t.Errorf("only %d damaged cases were valid IR", tried)
	}
}
