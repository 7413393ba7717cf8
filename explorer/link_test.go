package explorer_test

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/explorer/internal/permalink"
	"github.com/passlens/passlens/internal/limits"
)

func TestMain(m *testing.M) {
	// Every run tries the same cases, unless -rapid.seed asks for others.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func anyLink(t *rapid.T) (explorer.LinkState, []byte, string) {
	state, source := rapid.Make[explorer.LinkState]().Draw(t, "state"), rapid.SliceOf(rapid.Byte()).Draw(t, "source")
	if state.Compare != nil {
		state.Compare.Compare = nil
	}
	fragment, err := explorer.Link(state, source)
	if err != nil {
		t.Fatal(err)
	}
	return state, source, fragment
}

func TestALinkKeepsItsStateAndEveryByte(t *testing.T) {
	plain := regexp.MustCompile(`^[\w./-]+[0-9a-f]$`)
	rapid.Check(t, func(t *rapid.T) {
		state, source, fragment := anyLink(t)
		got, err := explorer.OpenLink(fragment)
		want := &explorer.OpenedLink{State: state, Source: string(source), LLVM: explorer.LLVMVersion}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" || !plain.MatchString(fragment) {
			t.Fatalf("%s: %v\n%s", fragment, err, diff)
		}
	})
}

func TestEveryCutOfALinkSaysSo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, _, fragment := anyLink(t)
		for length := range len(fragment) {
			for _, end := range []string{"", "…"} {
				if _, err := explorer.OpenLink(fragment[:length] + end); !errors.Is(err, permalink.ErrCutShort) {
					t.Fatalf("%s%s: %v", fragment[:length], end, err)
				}
			}
		}
	})
}

func TestAChangedOrLostCharacterIsDamage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, _, fragment := anyLink(t)
		data := len("v1/" + explorer.LLVMVersion + "/")
		at := rapid.IntRange(data, strings.LastIndex(fragment, "/")-1).Draw(t, "at")
		with := rapid.StringMatching(`[\w/%-]?`).Filter(func(s string) bool { return s != fragment[at:at+1] && s != "/" }).Draw(t, "with")
		if _, err := explorer.OpenLink(fragment[:at] + with + fragment[at+1:]); !errors.Is(err, permalink.ErrDamaged) {
			t.Fatal(err)
		}
	})
}

func TestALinkSurvivesProse(t *testing.T) {
	fragment, _ := explorer.Link(explorer.LinkState{}, []byte("source"))
	if link, err := explorer.OpenLink(fragment[:20] + "\r\n  " + fragment[20:] + ").\n"); err != nil || link.Source != "source" {
		t.Errorf("got %v, %v", link, err)
	}
}

func TestAnUnchangedExampleIsNamed(t *testing.T) {
	for _, example := range explorer.Examples() {
		source, _ := explorer.ExampleSource(example.ExampleRef)
		for text, want := range map[string]*explorer.ExampleRef{source: &example.ExampleRef, source[:len(source)-1] + " ": nil} {
			fragment, _ := explorer.Link(explorer.LinkState{}, []byte(text))
			link, err := explorer.OpenLink(fragment)
			if err != nil || link.Source != text || !cmp.Equal(link.Example, want) || want != nil && len(fragment) > 150 {
				t.Errorf("%s: a link of %d characters names %v, %v; want %v", example.Name, len(fragment), link.Example, err, want)
			}
		}
	}
}

func TestLinksThatCannotBeShownAreRefused(t *testing.T) {
	pack := func(payload string) string { return permalink.Pack(explorer.LLVMVersion, []byte(payload)) }
	for fragment, want := range map[string]error{
		"section-2":                       permalink.ErrNotALink,
		"v2/anything":                     permalink.ErrNewer,
		pack(`{"language":"c++"}` + "\n"): permalink.ErrNewer,
		pack(`{"example":{"name":"../link.go","revision":1}}` + "\n"): permalink.ErrNewer,
		pack("not JSON\n"): permalink.ErrDamaged,
		pack("{}\n" + strings.Repeat(" ", limits.InputBytes)):   nil,
		pack("{}\n" + strings.Repeat(" ", limits.InputBytes+1)): permalink.ErrTooLarge,
	} {
		if _, err := explorer.OpenLink(fragment); !errors.Is(err, want) {
			t.Errorf("%.40s: got %v, want %v", fragment, err, want)
		}
	}
	if _, err := explorer.Link(explorer.LinkState{}, bytes.Repeat([]byte(" "), limits.InputBytes+1)); err == nil {
		t.Error("a link was made that cannot be opened")
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
