package main

import (
	"io"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
)

// tryBothSides gives use a text of the largest size, which it must take, and one of a byte more.
func tryBothSides(t *testing.T, largest, refusal string, use func(input) error) {
	t.Helper()
	source := []byte(largest + "\n")
	if err := use(input{"largest", source[:len(largest)]}); err != nil {
		t.Errorf("the largest gives %v", err)
	}
	if err := use(input{"larger", source}); err == nil || !strings.Contains(err.Error(), refusal) {
		t.Errorf("a byte more gives %v", err)
	}
}

func TestTheLimitOnALogInAReport(t *testing.T) {
	const dump = "; *** IR Dump After DCEPass on f ***\ndefine void @f() {\n  ret void\n}\n"
	mebibyte := dump + strings.Repeat("x", 1<<20-len(dump)-1) + "\n"
	tryBothSides(t, strings.Repeat(mebibyte, limits.ReportLogBytes>>20), "limit of 64 MiB", func(log input) error {
		_, err := reportInput(io.Discard, log, explorer.RunRequest{})
		return err
	})
}

func TestTheLimitOnALessonInALink(t *testing.T) {
	tryBothSides(t, strings.Repeat("x", limits.LessonBytes), "at most 128 KiB", func(lesson input) error {
		_, err := lessonFragment(lesson)
		return err
	})
}
