package ir

import (
	"encoding/binary"
	"slices"

	"github.com/passlens/passlens/internal/diag"
)

// Pos is a line and a column of the input.
type Pos = diag.Pos

// Error is a positioned message about the input.
type Error = diag.Error

// Origin is a handle to a set of input lines, kept apart from !dbg. The zero Origin is empty.
type Origin int32

// maxOriginLines keeps repeated merging linear. The first lines are the ones kept.
const maxOriginLines = 32

// A positive Origin is a line itself; a negative one indexes sets.
type originTable struct {
	sets  [][]int
	byKey map[string]Origin
}

// LineOrigin is the origin of what was read from a line.
func LineOrigin(line int) Origin { return Origin(line) }

// OriginLines lists an origin's lines in order. The list must not be changed.
func (m *Module) OriginLines(origin Origin) []int {
	if m.source != nil {
		return m.source.lines(m.irLines(origin))
	}
	return m.irLines(origin)
}

func (m *Module) irLines(origin Origin) []int {
	switch {
	case origin > 0:
		return []int{int(origin)}
	case origin < 0:
		return m.origins.sets[-origin-1]
	}
	return nil
}

// OriginLine is the first of an origin's lines, or 0.
func (m *Module) OriginLine(origin Origin) int {
	return m.originPos(origin).Line
}

func (m *Module) originPos(origin Origin) Pos {
	if origin < 0 {
		origin = Origin(m.origins.sets[-origin-1][0])
	}
	if m.source != nil {
		return m.source.places[origin].Pos
	}
	return Pos{Line: int(origin)}
}

// MergeOrigins is the origin of something that stands for two others.
func (m *Module) MergeOrigins(a, b Origin) Origin {
	if a == b || b == 0 {
		return a
	}
	if a == 0 {
		return b
	}
	lines := slices.Concat(m.irLines(a), m.irLines(b))
	slices.Sort(lines)
	lines = slices.Compact(lines)
	lines = lines[:min(len(lines), maxOriginLines)]
	var key []byte
	for _, line := range lines {
		key = binary.AppendUvarint(key, uint64(line))
	}
	origin, ok := m.origins.byKey[string(key)]
	if !ok {
		m.origins.sets = append(m.origins.sets, lines)
		origin = Origin(-len(m.origins.sets))
		m.origins.byKey[string(key)] = origin
	}
	return origin
}

// PosOf is where to report an error about e.
func PosOf(e Entity) Pos {
	m := e.Func().module
	pos := m.originPos(e.Origin())
	if in, ok := e.(*Instr); ok && m.source == nil {
		pos.Column = int(in.column)
	}
	pos.Column = max(pos.Column, 1)
	return pos
}
