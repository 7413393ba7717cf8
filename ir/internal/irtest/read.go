// Package irtest reads modules for tests, and checks that bad ones are turned down in the right place and words.
package irtest

import (
	"testing"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/reader"
)

// Read fails the test if the reader refuses the source. It does not verify.
func Read(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := reader.Read([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return m
}
