package robust

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// rareConstructs reads testdata/rare.txt, whose first paragraph describes the rest.
func rareConstructs(t testing.TB) []string {
	return strings.Split(files(t, "e2e/robust/testdata/rare.txt")[0], "\n\n")[1:]
}

var (
	definition  = regexp.MustCompile(`(?ms)^(define [^\n]*?(@[\w.]+)\([^\n]*) \{\n(.*?)^\}`)
	placeholder = regexp.MustCompile(`\bT\b`)
)

// withRare spreads a construct over one of a module's functions.
func (u mutator) withRare(source, construct string) string {
	functions := definition.FindAllStringSubmatchIndex(source, -1)
	if functions == nil {
		return source
	}
	at := pick(u.Rand, functions...)
	head, name, lines := source[at[2]:at[3]], source[at[4]:at[5]], strings.SplitAfter(source[at[6]:at[7]], "\n")
	construct = placeholder.ReplaceAllString(construct, pick(u.Rand, "i32", "ptr", pick(u.Rand, oddTypes...), pick(u.Rand, oddTypes...)))
	construct = strings.NewReplacer("#", fmt.Sprint(".", u.IntN(1000)), "FUNCTION", name).Replace(construct)
	parts := strings.Split("\n"+construct, "\n...")
	globals, attributes, _ := strings.Cut(parts[0], "\n+")
	// Only the entry block may have some things, and what is there dominates the rest.
	places := []int{pick(u.Rand, u.IntN(2), u.IntN(len(lines)))}
	for range parts[2:] {
		places = append(places, u.IntN(len(lines)))
	}
	slices.Sort(places)
	for i, place := range slices.Backward(places) {
		lines = slices.Insert(lines, place, parts[i+1]+"\n")
	}
	return source[:at[0]] + head + attributes + " {\n" + strings.Join(lines, "") + source[at[7]:] + globals + "\n"
}

func TestEachRareConstructCanBeValid(t *testing.T) {
	u := mutator{Rand: rand.New(rand.NewPCG(1, 1))}
	for _, construct := range rareConstructs(t) {
		source := ""
		for tries := 0; tries < 100 && (source == "" || readValid(source) == nil); tries++ {
			source = u.withRare("define void @f() {\nret void\n}\n", construct)
		}
		if readValid(source) == nil {
			t.Errorf("this is not valid:\n%s", source)
		}
	}
}
