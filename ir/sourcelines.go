package ir

import (
	"cmp"
	"slices"
	"strings"
)

// sourcePlace is where a line of IR comes from in the program's main file. For inlined code the
// position is the innermost in that file, and call is the line of the outermost.
type sourcePlace struct {
	Pos
	call int
}

// sourceMap turns the lines of the IR that a module was read from into those of its program.
type sourceMap struct {
	main   string
	places map[Origin]sourcePlace
}

// CountSourceLines makes OriginLines and PosOf count the lines of the file that the module was compiled from,
// as its debug info has them. Code from a header gets the line that calls it, or else none.
// Origins themselves stay as they are, since they tell instructions apart. No pass may have run yet.
func (m *Module) CountSourceLines() {
	m.source = &sourceMap{places: map[Origin]sourcePlace{}}
	if units := m.Named("llvm.dbg.cu"); units != nil && len(units.Nodes) > 0 {
		m.source.main = pathOf(units.Nodes[0])
	}
	var reached []*Func
	for _, g := range m.Globals() {
		declared := g.Attachments.Get("dbg")
		if m.source.set(g.Origin, m.placeOf(cmp.Or(declared.Node("var"), declared), nil)) && g.Func() != nil {
			reached = append(reached, g.Func())
		}
	}
	for i := 0; i < len(reached); i++ {
		m.placeBody(reached[i])
		for in := range reached[i].Instrs() {
			for _, operand := range in.Operands() {
				if g, ok := operand.(*Global); ok && m.source.set(g.Origin, m.source.places[in.origin]) && g.Func() != nil {
					reached = append(reached, g.Func())
				}
			}
		}
	}
}

// CountsSourceLines reports whether CountSourceLines was called.
func (m *Module) CountsSourceLines() bool { return m.source != nil }

// InSource reports whether a location, scope or variable lies in the file whose lines are counted. node may be nil.
func (m *Module) InSource(node *MDNode) bool {
	return m.source != nil && node != nil && m.source.main != "" && pathOf(node) == m.source.main
}

// pathOf joins the two parts of a node's file, which clang does not always cut in the same place.
func pathOf(node *MDNode) string {
	file := cmp.Or(node.Node("file"), node.Node("scope").Node("file"))
	name := strings.TrimPrefix(file.Text("filename"), "./")
	if strings.HasPrefix(name, "/") {
		return name
	}
	return strings.TrimSuffix(file.Text("directory"), "/") + "/" + name
}

// set keeps the first place that an origin is given, and reports whether this is it.
func (s *sourceMap) set(origin Origin, place sourcePlace) bool {
	if place.Line == 0 || s.places[origin].Line != 0 {
		return false
	}
	s.places[origin] = place
	return true
}

// placeOf looks at a location or a variable, and then at the calls that location is inlined at.
func (m *Module) placeOf(node, location *MDNode) (place sourcePlace) {
	last := location.Outermost()
	for depth := 0; depth < maxInlining; depth++ {
		if line := node.Int("line"); line > 0 && m.InSource(node) {
			if place.call = line; place.Line == 0 {
				place.Pos = Pos{Line: line, Column: node.Int("column")}
			}
		}
		if location == last {
			break
		}
		location = location.Node("inlinedAt")
		node = location
	}
	return place
}

func (m *Module) placeBody(f *Func) {
	for b := range f.Blocks() {
		// What has no place of its own goes with what follows it, or else with what comes before.
		var waiting []Origin
		last := m.source.places[f.global.Origin]
		for in := range b.Instrs() {
			for record := in.FirstRecord(); record != nil; record = record.next {
				m.source.set(record.origin, m.placeOf(record.data.Variable, record.data.DebugLoc))
				waiting = append(waiting, record.origin)
			}
			waiting = append(waiting, in.origin)
			if place := m.placeOfInstr(in); place.Line > 0 {
				for _, origin := range waiting {
					m.source.set(origin, place)
				}
				waiting, last = waiting[:0], place
			} else if in.Op == Alloca {
				m.source.set(in.origin, m.source.places[f.global.Origin]) // Its neighbours have nothing to do with it.
			}
		}
		for _, origin := range waiting {
			m.source.set(origin, last)
		}
		m.source.set(b.origin, m.source.places[b.First().origin])
	}
}

// placeOfInstr falls back on the variable that an instruction holds, and for an alloca on its first use.
func (m *Module) placeOfInstr(in *Instr) sourcePlace {
	location := in.DebugLoc()
	if in.Intrinsic() == "llvm.coro.id" {
		location = location.Outermost() // What is left of an inlined call of a coroutine stands for that call.
	}
	if location.Int("line") > 0 {
		return m.placeOf(location, location)
	}
	var place sourcePlace
	for _, record := range in.DebugUsers() {
		if data := record.data; place.Line == 0 || data.DebugLoc.Node("inlinedAt") == nil {
			if place = m.placeOf(data.Variable, data.DebugLoc); place.Line > 0 && data.DebugLoc.Node("inlinedAt") == nil {
				break
			}
		}
	}
	if in.Op == Alloca {
		for _, user := range in.Users() {
			if place.Line == 0 {
				place = m.placeOf(user.DebugLoc(), user.DebugLoc())
			}
		}
	}
	return cmp.Or(place, m.placeOf(location, location))
}

// lines has the innermost line of a single line of IR first.
func (s *sourceMap) lines(irLines []int) (lines []int) {
	for _, line := range irLines {
		if place := s.places[Origin(line)]; place.Line > 0 {
			lines = append(lines, place.Line, place.call)
		}
	}
	if len(irLines) > 1 {
		slices.Sort(lines)
	}
	return slices.Compact(lines)
}
