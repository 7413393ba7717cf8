package main

import (
	"strings"
	"testing"
)

func TestSummaryShowsFailuresAndNamesSkips(t *testing.T) {
	const events = `
{"Action":"output","Package":"x/a","Test":"TestQuiet","Output":"a log line\n"}
{"Action":"pass","Package":"x/a","Test":"TestQuiet"}
{"Action":"output","Package":"x/a","Test":"TestFrames/one","Output":"  a_test.go:9: missing tool: opt (make tools)\n"}
{"Action":"skip","Package":"x/a","Test":"TestFrames/one"}
{"Action":"output","Package":"x/a","Test":"TestWrong","Output":"got 1, want 2\n"}
{"Action":"fail","Package":"x/a","Test":"TestWrong"}
{"Action":"output","Package":"x/a","Test":"TestHangs","Output":"panic: test timed out\n"}
{"Action":"fail","Package":"x/a"}
{"Action":"skip","Package":"x/untested"}`
	const want = `got 1, want 2
panic: test timed out
Skipped for want of opt (make tools):
    a.TestFrames
1 passed, 1 failed, 1 skipped
`
	var out strings.Builder
	if skipped, err := summarise(strings.NewReader(events), &out); skipped != 1 || err != nil || out.String() != want {
		t.Errorf("got %d, %v and\n%s", skipped, err, &out)
	}
}
