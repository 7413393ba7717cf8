package main

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
)

func TestAReportRefusesALogPastItsLimit(t *testing.T) {
	dump := []byte("; *** IR Dump After DCEPass on f ***\ndefine void @f() {\n  ret void\n}\n")
	log := input{"large.log", bytes.Repeat(dump, limits.ReportLogBytes/len(dump)+1)}
	if _, err := reportInput(io.Discard, log, explorer.RunRequest{}); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}
