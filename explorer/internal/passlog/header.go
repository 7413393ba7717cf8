// Package passlog reads what LLVM's tools print for -print-before-all, -print-after-all and -print-changed.
//
// It works on lines and does not parse the code, since a dump of one function is no module, and since
// each release of LLVM and each target has its own syntax.
package passlog

import (
	"bytes"
	"strings"
)

// When says how a dump stands to its pass.
type When uint8

// The kinds of header.
const (
	Before When = iota
	After
	// Start is the module before any pass, which only -print-changed has.
	Start
	// Deleted says that the pass erased its subject.
	Deleted
	// Empty has no dump under it: the pass changed nothing, or was filtered out.
	Empty
)

// Header is the line in front of a dump.
type Header struct {
	When When
	// Pass is the class of a new pass, such as SROAPass, or the flag of a legacy one, such as greedy.
	Pass string
	// Subject is what follows "on", if anything does.
	Subject string
}

const (
	stars = "***"
	mark  = stars + " IR "
)

// findHeader gives the start and the end, past its newline, of the first whole header line at or after from; or -1.
func findHeader(text []byte, from int) (start, end int) {
	for end = from; ; {
		found := bytes.Index(text[end:], []byte(stars))
		if found < 0 {
			return -1, -1
		}
		at := end + found
		length := bytes.IndexByte(text[at:], '\n')
		if length < 0 {
			return -1, -1
		}
		start, end = end+bytes.LastIndexByte(text[end:at], '\n')+1, at+length+1
		line := strings.TrimPrefix(unstyled(string(text[start:end])), "\uFEFF")
		if lead, _, found := strings.Cut(line, mark); found && (lead == "" || lead == "; " || lead == "# ") {
			return start, end
		}
	}
}

// Is reports whether a text has two headers. One dump with its header is more use as plain IR.
func Is(text []byte) bool {
	const preamble = 1 << 20
	if start := text[:min(len(text), preamble)]; bytes.IndexByte(start, '\n') < 0 && bytes.Contains(start, []byte(mark)) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	_, end := findHeader(text[:min(len(text), preamble)], 0)
	if end >= 0 {
		_, end = findHeader(text, end)
	}
	return end >= 0
}

func parseHeader(line string) Header {
	_, line, _ = strings.Cut(unstyled(line), mark)
	if end := strings.LastIndex(line, " ***"); end >= 0 {
		line = line[:end]
	}
	h := Header{When: Empty}
	for when, lead := range [...]string{Before: "Dump Before ", After: "Dump After ", Start: "Dump At Start", Deleted: "Deleted After "} {
		if rest, ok := strings.CutPrefix(line, lead); ok {
			h.When, line = When(when), rest
		}
	}
	for _, tail := range []string{" omitted because no change", " filtered out", " (invalidated)"} {
		if rest, ok := strings.CutSuffix(line, tail); ok {
			h.When, line = Empty, rest
		}
	}
	h.Pass, h.Subject, _ = strings.Cut(line, " on ")
	if class, _, _ := strings.Cut(h.Pass, "<"); !strings.Contains(class, " ") || strings.HasPrefix(class, "(anonymous") {
		return h
	}
	// A legacy pass has a description, which may have "on" in it, and then its flag in brackets.
	h.Pass, h.Subject = line, ""
	if end := strings.LastIndex(line, ") on "); end >= 0 {
		h.Pass, h.Subject = line[:end+1], line[end+len(") on "):]
	}
	// In LLVM 15 every target's instruction selection has the flag of AMDGPU's.
	if description, found := strings.CutSuffix(h.Pass, " (amdgpu-isel)"); found && !strings.HasPrefix(description, "AMDGPU") {
		h.Pass = description
	} else if open := strings.LastIndex(h.Pass, " ("); open >= 0 && strings.HasSuffix(h.Pass, ")") && open+3 < len(h.Pass) {
		h.Pass = h.Pass[open+2 : len(h.Pass)-1]
	}
	return h
}
