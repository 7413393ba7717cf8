package explorer

import (
	"sort"
	"strings"

	"github.com/passlens/passlens/ir"
)

// unitHistory is the text of one unit through a run.
type unitHistory struct {
	Unit
	// snapshots are in the order of their steps. Each holds until the next.
	snapshots []*snapshot
}

// snapshot is a unit's text from one step on. Nil, or one with no listing, is a unit that does not exist.
type snapshot struct {
	step    int
	listing *ir.Listing
	// lineOf maps an id to its first line, or a parameter's to the header. It is made on first use.
	lineOf map[int32]int
}

func (u *unitHistory) at(step int) *snapshot {
	if n := sort.Search(len(u.snapshots), func(i int) bool { return u.snapshots[i].step > step }); n > 0 {
		return u.snapshots[n-1]
	}
	return nil
}

func (s *snapshot) lines() []ir.Line {
	if s == nil || s.listing == nil {
		return nil
	}
	return s.listing.Lines
}

func showsEntity(line *ir.Line) bool {
	return line.Kind == ir.InstrLine || line.Kind == ir.LabelLine || line.Kind == ir.RecordLine
}

// find is the text of the entity with an id, or nil.
func (s *snapshot) find(id int32) *sighting {
	lines := s.lines()
	if lines == nil {
		return nil
	}
	if s.lineOf == nil {
		s.lineOf = make(map[int32]int, len(lines))
		for i := len(lines) - 1; i >= 0; i-- {
			if showsEntity(&lines[i]) {
				s.lineOf[lines[i].ID] = i
			} else {
				// A list of successors names blocks too, which have lines of their own.
				for _, parameter := range lines[i].Names {
					if own, known := s.lineOf[parameter.ID]; !known || !showsEntity(&lines[own]) {
						s.lineOf[parameter.ID] = i
					}
				}
			}
		}
	}
	start, ok := s.lineOf[id]
	if !ok {
		return nil
	}
	end := start + 1
	for end < len(lines) && lines[end].Kind == lines[start].Kind && lines[end].ID == lines[start].ID {
		end++
	}
	return &sighting{id, lines[start:end]}
}

// sighting is an entity as one snapshot shows it.
type sighting struct {
	id    int32
	lines []ir.Line
}

func (s *sighting) isParameter() bool { return !showsEntity(&s.lines[0]) }

// name has its %, or is empty for an instruction with no result and for a debug record.
func (s *sighting) name() string {
	for _, name := range s.lines[0].Names {
		if name.ID == s.id {
			return spelling(&s.lines[0], name)
		}
	}
	return ""
}

// spelling is a name as an operand has it. A label lacks the % where it is defined.
func spelling(line *ir.Line, name ir.NameSpan) string {
	return "%" + strings.TrimPrefix(line.Text[name.Start:name.End], "%")
}

const longestCode = 400

// code is the entity on one line, with no attachments.
func (s *sighting) code() string {
	if line := &s.lines[0]; line.Kind == ir.LabelLine {
		if name := s.name(); name != "" {
			return name[1:] + ":"
		}
		// In a log, a label may repeat another or have letters that no span can count.
		label, _, _ := strings.Cut(line.Text, ";")
		return clip(strings.TrimSpace(label), longestCode)
	}
	text := bareText(&s.lines[0])
	for i := 1; i < len(s.lines) && len(text) <= longestCode; i++ {
		text += " " + bareText(&s.lines[i])
	}
	return clip(text, longestCode)
}

func bareText(line *ir.Line) string {
	return strings.TrimSpace(DiffQuery{HideMetadata: true, HideDebug: line.Kind != ir.RecordLine}.filter(line).Text)
}

// title is the name, or else the start of the code.
func (s *sighting) title() string {
	if name := s.name(); name != "" {
		return name
	}
	if entry, isFrameObject := strings.CutPrefix(s.code(), "- { id: "); isFrameObject {
		number, _, _ := strings.Cut(entry, ",")
		return "frame object " + number
	}
	return clip(s.code(), 60)
}

// clip shortens a text to so many bytes.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-3], "") + "..."
}
