// Package clang says how the page must run clang on a program, and reads what those runs print.
package clang

import "bytes"

// Run is the IR that one run of clang wrote, and its standard error.
type Run struct{ Code, Messages []byte }

// Runs cuts up what clang printed: for each run the IR, a zero byte, the messages and a zero byte.
func Runs(printed []byte) (runs []Run) {
	for len(printed) > 0 {
		var run Run
		run.Code, printed, _ = bytes.Cut(printed, []byte{0})
		run.Messages, printed, _ = bytes.Cut(printed, []byte{0})
		runs = append(runs, run)
	}
	return runs
}
