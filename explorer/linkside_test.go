package explorer_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/explorer/internal/permalink"
	"github.com/passlens/passlens/internal/limits"
)

// linkOfBoth checks that a link gives two texts back, and returns its length.
func linkOfBoth(t rapid.TB, first, second string) int {
	t.Helper()
	fragment, err := explorer.Link(explorer.LinkState{Compare: &explorer.Side{Text: &second}}, []byte(first))
	if err != nil {
		t.Fatal(err)
	}
	link, err := explorer.OpenLink(fragment)
	if err != nil || link.Source != first || *link.State.Compare.Text != second {
		t.Fatalf("%.40q and %.40q did not come back: %v", first, second, err)
	}
	return len(fragment)
}

func TestALinkKeepsBothTextsHoweverTheyOverlap(t *testing.T) {
	text := rapid.StringMatching(`[aé\n]{0,6}`)
	rapid.Check(t, func(t *rapid.T) { linkOfBoth(t, text.Draw(t, "first"), text.Draw(t, "second")) })
}

func TestASecondTextCostsOnlyWhatIsNew(t *testing.T) {
	var noise strings.Builder
	for random := rand.New(rand.NewPCG(1, 1)); noise.Len() < 200_000; {
		fmt.Fprintf(&noise, "; %x\n", random.Uint64())
	}
	first := noise.String()
	alone, _ := explorer.Link(explorer.LinkState{}, []byte(first))
	example, _ := explorer.ExampleSource(explorer.Examples()[0].ExampleRef)
	for name, second := range map[string]string{"the same": first, "an edit": first[:1000] + "new" + first[1010:], "an example": example} {
		if more := linkOfBoth(t, first, second) - len(alone); more > 150 {
			t.Errorf("%s makes the link %d characters longer", name, more)
		}
	}
	if length := linkOfBoth(t, example, strings.Replace(example, "i32", "i64", 1)); length > 200 {
		t.Errorf("an example and an edit of it take %d characters", length)
	}
}

func TestASecondTextMayBeLargerThanAHead(t *testing.T) {
	half := limits.InputBytes / 2
	linkOfBoth(t, strings.Repeat("a", half), strings.Repeat("b", half))
	side := &explorer.Side{Text: new(strings.Repeat("b", half+1))}
	if _, err := explorer.Link(explorer.LinkState{Compare: side}, []byte(strings.Repeat("a", half))); err == nil {
		t.Error("a link was made that cannot be opened")
	}
}

func TestASideThatCannotBeShownIsRefused(t *testing.T) {
	for side, want := range map[string]error{
		`{"splice":[1,1,1]}`:                    nil,
		`{"splice":[2,1,1]}`:                    permalink.ErrDamaged,
		`{"splice":[0,4,0]}`:                    permalink.ErrDamaged,
		`{"splice":[-1,0,0]}`:                   permalink.ErrNewer,
		`{"compare":{}}`:                        permalink.ErrNewer,
		`{"text":"x"}`:                          permalink.ErrNewer,
		`{"example":{"name":"x","revision":1}}`: permalink.ErrNewer,
	} {
		if _, err := explorer.OpenLink(permalink.Pack(explorer.LLVMVersion, []byte(`{"compare":`+side+"}\nabc"))); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", side, err, want)
		}
	}
}

func TestListsAreMatchedCloselyAndThenRoughly(t *testing.T) {
	reply := explorer.NewEngine().Handle([]byte(`{"method":"match","params":{` +
		`"before":[["a","a"],["add 1","add"],["z","z"]],"after":[["a","a"],["new","new"],["add 2","add"],["z","z"]]}}`))
	var got []int
	if err := explorer.ReadReply(reply, &got); err != nil || !slices.Equal(got, []int{0, -1, 1, 2}) {
		t.Errorf("got %v, %v", got, err)
	}
}
