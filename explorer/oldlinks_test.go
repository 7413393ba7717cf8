package explorer_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/explorer/internal/permalink"
	"github.com/passlens/passlens/internal/workspace"
)

// oldLinks are the links and workspace files that releases have made in one version of the format,
// with what each holds. Entries are added to these files, and never changed.
func oldLinks(t *testing.T, version int) (links map[string]*explorer.OpenedLink) {
	t.Helper()
	if err := json.Unmarshal(readFile(t, fmt.Sprintf("testdata/links/v%d.json", version)), &links); err != nil || len(links) == 0 {
		t.Fatalf("version %d has no links: %v", version, err)
	}
	return links
}

func TestOldLinksStillOpen(t *testing.T) {
	for version := 1; version <= permalink.Version; version++ {
		for text, want := range oldLinks(t, version) {
			got, err := explorer.OpenLink(text)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(explorer.OpenedLink{}, "Binary")); diff != "" {
				t.Errorf("%s: %v\n%s", text, err, diff)
			}
		}
	}
}

// A field that no kept link has could be renamed or dropped unnoticed.
func TestOldLinksHaveEveryField(t *testing.T) {
	isUsed := map[string]bool{}
	var walk func(value reflect.Value)
	walk = func(value reflect.Value) {
		switch value.Kind() {
		case reflect.Pointer:
			walk(value.Elem())
		case reflect.Slice:
			for _, element := range value.Seq2() {
				walk(element)
			}
		case reflect.Struct:
			for field, content := range value.Fields() {
				name := value.Type().Name() + "." + field.Name
				isUsed[name] = isUsed[name] || !content.IsZero()
				walk(content)
			}
		}
	}
	for _, link := range oldLinks(t, permalink.Version) {
		walk(reflect.ValueOf(link.State))
	}
	for name, is := range isUsed {
		if !is {
			t.Errorf("add a link that has %s to testdata/links/v%d.json", name, permalink.Version)
		}
	}
}

// This holds whether or not the menu still has the example, or has it at a later revision.
func TestALinkOpensEveryRevisionThatWasReleased(t *testing.T) {
	for line := range strings.Lines(string(readFile(t, "testdata/examples.sha256"))) {
		pin, file, _ := strings.Cut(line, "  ")
		parts := strings.Split(file, ".")
		head := fmt.Appendf(nil, `{"example":{"name":%q,"revision":%s}}`+"\n", parts[0], parts[1])
		link, err := explorer.OpenLink(permalink.Pack(explorer.LLVMVersion, head))
		if err != nil || fmt.Sprintf("%x", sha256.Sum256([]byte(link.Source))) != pin {
			t.Errorf("%s does not open as it was released: %v", head, err)
		}
	}
}

func TestAWorkspaceFileOpensWholeOrNotAtAll(t *testing.T) {
	fragment, _ := explorer.Link(explorer.LinkState{Pipeline: "dce"}, []byte("; größe # 1"))
	file := workspace.File(fragment)
	for _, saved := range []string{file, "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n"), strings.TrimSpace(file)} {
		if link, err := explorer.OpenLink(saved); err != nil || link.Source != "; größe # 1" || link.State.Pipeline != "dce" {
			t.Errorf("%q gives %v, %v", saved, link, err)
		}
	}
	for length := len("passlens workspace"); length < len(file)-1; length++ {
		if _, err := explorer.OpenLink(file[:length]); !errors.Is(err, permalink.ErrBadFile) {
			t.Errorf("%q: %v", file[:length], err)
		}
	}
	if _, err := explorer.OpenLink(workspace.File("v99/anything")); !errors.Is(err, permalink.ErrNewer) {
		t.Errorf("a later version: %v", err)
	}
}
