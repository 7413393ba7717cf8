package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/passlens/passlens/e2e/internal/product"
	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/workspace"
)

func TestALongLinkIsWarnedOfAndKeepsEveryByte(t *testing.T) {
	source, random := []byte("\uFEFF; not UTF-8: \xff\r\ndefine void @f() { ret void }\r\n"), rand.New(rand.NewPCG(1, 1))
	for range 300 {
		source = fmt.Appendf(source, "; %x\n", random.Uint64())
	}
	var warning strings.Builder
	link := exec.Command(product.Binary(t), "link")
	link.Stdin, link.Stderr = bytes.NewReader(source), &warning
	url, err := link.Output()
	if err != nil || !strings.Contains(warning.String(), "may cut one of over 2,000") {
		t.Fatalf("%v: %s", err, &warning)
	}
	if decoded, err := exec.Command(product.Binary(t), "link", "--decode", string(url)).Output(); !bytes.Equal(decoded, source) {
		t.Errorf("%v: got %.80q", err, decoded)
	}
}

func TestAWorkspaceFileMayBeLargerThanAnInput(t *testing.T) {
	source := make([]byte, 13<<20) // Its link takes four characters for three bytes.
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	fragment, err := explorer.Link(explorer.LinkState{}, source)
	if err != nil || len(fragment) <= limits.InputBytes {
		t.Fatalf("%d characters, %v", len(fragment), err)
	}
	report := exec.Command(product.Binary(t), "report", "-o", os.DevNull)
	report.Stdin = strings.NewReader(workspace.File(fragment))
	if output, err := report.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}
