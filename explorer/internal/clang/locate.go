package clang

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/explorer/internal/passlog"
	"github.com/passlens/passlens/ir"
)

// Locate gives the text of a line of IR, and the place in the program's own file that the debug info has for it, if any.
// It works on the text, since it is for IR that cannot be read.
func Locate(code string, line int) (pos ir.Pos, text string) {
	const maxInlined = 100
	lines, at := strings.Split(code, "\n"), line-1
	if at < 0 || at >= len(lines) {
		return ir.Pos{}, ""
	}
	text = strings.TrimSpace(lines[at])
	// An instruction with no location has that of the one before it, or of its function.
	for at > 0 && strings.HasPrefix(lines[at], " ") && !strings.Contains(lines[at], "!dbg !") {
		at--
	}
	_, unit, _ := strings.Cut(code, "!DICompileUnit(")
	location := nodeIn(code, lines[at], "!dbg !")
	for depth := 0; location != "" && depth < maxInlined; depth, location = depth+1, nodeIn(code, location, "inlinedAt: !") {
		scope := location
		if !strings.Contains(location, "file: !") {
			scope = nodeIn(code, location, "scope: !")
		}
		if number, _ := passlog.NumberAfter(location, "line: "); number > 0 && fileOf(code, scope) == fileOf(code, unit) {
			column, _ := passlog.NumberAfter(location, "column: ")
			return ir.Pos{Line: int(number), Column: max(int(column), 1)}, text
		}
	}
	return ir.Pos{}, text
}

// nodeIn is the definition of the metadata node whose number follows field in text, or empty.
func nodeIn(code, text, field string) string {
	number, found := passlog.NumberAfter(text, field)
	if !found {
		return ""
	}
	_, rest, _ := strings.Cut(code, "\n!"+strconv.FormatInt(number, 10)+" = ")
	definition, _, _ := strings.Cut(rest, "\n")
	return definition
}

func fileOf(code, scope string) string {
	_, name, _ := strings.Cut(nodeIn(code, scope, "file: !"), `filename: "`)
	name, _, _ = strings.Cut(name, `"`)
	return name[strings.LastIndexByte(name, '/')+1:]
}
