package ir

import "slices"

// LineKind says what a line of a Listing shows, and so what its ID means.
type LineKind uint8

// The kinds of line. Within one unit, Kind and ID tell the same thing in any two listings of one
// Lister; only the lines of one instruction, and OtherLines, share both.
const (
	// OtherLine is a closing brace, an empty line or a line of assembly. Its ID is 0.
	OtherLine LineKind = iota
	// InstrLine, LabelLine and RecordLine have the id of their Entity.
	// A switch, invoke, callbr or landingpad has several lines.
	InstrLine
	LabelLine
	RecordLine
	// DefinitionLine is a function's header, or defines a global, type, attribute group or metadata.
	// Its ID is a key and names no Entity.
	DefinitionLine
	// CommentLine lists a function's attributes, and GapLine is the empty line in front of a
	// block or a function. Both have the ID of what follows.
	CommentLine
	GapLine
)

// Span is a part of a line, in bytes. A listing's text is ASCII.
type Span struct{ Start, End int32 }

// NameSpan is where a line names the parameter, block or instruction with an id.
type NameSpan struct {
	Span
	ID int32
}

// Sigils are kinds of number in a line.
type Sigils uint8

// The numbers that LLVM gives out anew each time it prints.
const (
	MetadataNumbers Sigils = 1 << iota
	GroupNumbers
)

// String has the sigils themselves.
func (s Sigils) String() string { return [...]string{"", "!", "#", "!#"}[s] }

// Line is one line of a Listing.
type Line struct {
	Text string
	Kind LineKind
	// Shifting are the numbers that may differ from an earlier listing's and mean the same. A Lister has none.
	Shifting Sigils
	ID       int32
	Origin   Origin
	// Names are in the order of the text, and include the line's own result or label.
	Names []NameSpan
	// Attached covers the metadata attachments with their leading separators, and Debug, which
	// comes first in it, the !dbg alone. Either may be empty.
	Attached, Debug Span
	// Location is the DILocation of an instruction or a debug record, if it has one.
	Location *MDNode
}

// Listing is the text of part of a module at one moment. It never changes.
type Listing struct {
	// Text is all lines, each with its newline.
	Text  string
	Lines []Line
}

// Lister prints a module again and again as passes change it. Metadata nodes and attribute groups
// keep the numbers that the input gave them, and new ones get new numbers, so that text which did
// not change stays the same. What has not changed gives the very same *Listing as before.
type Lister struct {
	p            printer
	funcs        map[*Func]funcListing
	globals      *Listing
	metadata     *Listing
	nodes        []listedNode
	keys         map[any]int
	nodeNumbers  []int // by index: the number plus 1 of a node that a pass made
	numNewNodes  int
	groupNumbers map[*AttrSet]int
	nextGroup    int
}

type funcListing struct {
	*Listing
	version int
}

type listedNode struct {
	*MDNode
	listedNumber, listedVersion int
}

// NewLister has listed nothing yet.
func NewLister(m *Module) *Lister {
	l := &Lister{
		funcs: map[*Func]funcListing{}, keys: map[any]int{},
		groupNumbers: map[*AttrSet]int{},
	}
	for set, number := range m.groupNumbers {
		l.groupNumbers[set], l.nextGroup = number, max(l.nextGroup, number+1)
	}
	l.p = printer{m: m, nodeNumber: l.nodeNumber, groupNumber: l.groupNumber, lines: &lineRecorder{lister: l}}
	return l
}

func (l *Lister) nodeNumber(n *MDNode) int {
	if n.number > 0 {
		return n.number - 1
	}
	if n.index >= len(l.nodeNumbers) {
		l.nodeNumbers = append(l.nodeNumbers, make([]int, l.p.m.numNodes-len(l.nodeNumbers))...)
	}
	if l.nodeNumbers[n.index] == 0 {
		l.numNewNodes++
		l.nodeNumbers[n.index] = l.p.m.nodeNumberLimit + l.numNewNodes
	}
	return l.nodeNumbers[n.index] - 1
}

func (l *Lister) groupNumber(set *AttrSet) int {
	number, ok := l.groupNumbers[set]
	if !ok {
		number = l.nextGroup
		l.groupNumbers[set], l.nextGroup = number, number+1
	}
	return number
}

// key is negative, to keep clear of the keys of globals and nodes.
func (l *Lister) key(what any) int {
	if l.keys[what] == 0 {
		l.keys[what] = -1 - len(l.keys)
	}
	return l.keys[what]
}

// Func lists a function. It prints only if the function's Version has risen.
func (l *Lister) Func(f *Func) *Listing {
	known := l.funcs[f]
	if known.Listing == nil || known.version != f.version {
		known = funcListing{l.Reprint(f), f.version}
		l.funcs[f] = known
	}
	return known.Listing
}

// Reprint lists a function whatever its Version. Tests use it to find an edit that did not raise that.
func (l *Lister) Reprint(f *Func) *Listing {
	return l.list(l.funcs[f].Listing, func() { l.p.function(f) })
}

// Metadata spells md as an operand, with the number that listings give it.
func (l *Lister) Metadata(md Metadata) string {
	p := printer{m: l.p.m, nodeNumber: l.nodeNumber, groupNumber: l.groupNumber}
	p.metadata(md)
	return string(p.text)
}

// Rest lists all that is not a function with a body: first the target, types, global variables,
// declarations and attribute groups, and then the metadata.
func (l *Lister) Rest() (globals, metadata *Listing) {
	s := surveyModule(l.p.m)
	for _, set := range s.groups {
		l.groupNumber(set)
	}
	l.globals = l.list(l.globals, func() { l.p.globals(s, false) })

	if nodes := l.inOrder(s.nodes); l.metadata == nil || !slices.Equal(nodes, l.nodes) {
		l.metadata, l.nodes = l.list(l.metadata, func() { l.writeMetadata(nodes) }), nodes
	}
	return l.globals, l.metadata
}

// inOrder gives nodes their numbers, and sorts them by those.
func (l *Lister) inOrder(nodes []*MDNode) []listedNode {
	keys := make([]uint64, len(nodes)) // Numbers sort far faster than what needs a function to compare it.
	for i, n := range nodes {
		keys[i] = uint64(l.nodeNumber(n))<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]listedNode, len(nodes))
	for i, key := range keys {
		n := nodes[uint32(key)]
		sorted[i] = listedNode{n, int(key >> 32), n.version}
	}
	return sorted
}

// writeMetadata takes from the last listing the line of each node that cannot have changed.
func (l *Lister) writeMetadata(nodes []listedNode) {
	l.p.namedMetadata()
	l.p.paragraph(len(nodes))
	old := l.nodes
	for _, n := range nodes {
		for len(old) > 0 && old[0].listedNumber < n.listedNumber {
			old = old[1:]
		}
		if len(old) == 0 || old[0] != n || n.spellsOthers() {
			l.p.node(n.MDNode)
			continue
		}
		l.p.word(l.metadata.Lines[len(l.metadata.Lines)-len(old)].Text)
		l.p.endLineOf(DefinitionLine, n.index+1, n.Origin)
	}
}

// spellsOthers reports whether the node's text may have that of a value or of an inline node, which change without it.
func (n *MDNode) spellsOthers() bool {
	for i := range n.Fields {
		switch md := n.Fields[i].Value.(type) {
		case *ValueMD:
			return true
		case *MDNode:
			if md.Kind == DIExpression || md.Kind == DIArgList {
				return true
			}
		}
	}
	return len(n.Elems) > 0
}

// list runs write, and returns previous if that has the same lines.
func (l *Lister) list(previous *Listing, write func()) *Listing {
	r := l.p.lines
	*r = lineRecorder{lister: l, lines: r.lines[:0], ends: r.ends[:0], names: r.names[:0]}
	l.p.text = l.p.text[:0]
	write()
	sameEntity := func(a, b Line) bool { return a.ID == b.ID && a.Origin == b.Origin }
	if previous != nil && previous.Text == string(l.p.text) && slices.EqualFunc(previous.Lines, r.lines, sameEntity) {
		return previous
	}
	listing := &Listing{Text: string(l.p.text), Lines: slices.Clone(r.lines)}
	names, start := slices.Clone(r.names), lineEnd{text: -1}
	for i, end := range r.ends {
		listing.Lines[i].Text, listing.Lines[i].Names = listing.Text[start.text+1:end.text], names[start.names:end.names:end.names]
		start = end
	}
	return listing
}

// lineRecorder gathers a Listing while the printer writes it.
type lineRecorder struct {
	lister *Lister
	lines  []Line
	ends   []lineEnd
	names  []NameSpan

	// These are about the line that is being written.
	start           int
	attached, debug Span
	location        *MDNode
}

type lineEnd struct{ text, names int }

func (r *lineRecorder) span(start, end int) Span {
	return Span{int32(start - r.start), int32(end - r.start)}
}

func (r *lineRecorder) ref(start, end int, id int32) {
	r.names = append(r.names, NameSpan{Span{int32(start - r.start), int32(end - r.start)}, id})
}

func (r *lineRecorder) attachment(start, end int, a Attachment) {
	span := r.span(start, end)
	if r.attached.End == 0 {
		r.attached.Start, r.debug = span.Start, Span{span.Start, span.Start}
	}
	r.attached.End = span.End
	if a.Kind == "dbg" {
		r.debug.End = span.End
	}
}

func (r *lineRecorder) end(at int, kind LineKind, id int, origin Origin) {
	if len(r.lines) == cap(r.lines) {
		r.lines, r.ends = roomFor(r.lines, 64), roomFor(r.ends, 64)
	}
	r.lines, r.ends = r.lines[:len(r.lines)+1], append(r.ends, lineEnd{at, len(r.names)})
	line := &r.lines[len(r.lines)-1]
	line.Kind, line.ID, line.Origin, line.Attached, line.Debug, line.Location = kind, int32(id), origin, r.attached, r.debug, nil
	if kind == InstrLine || kind == RecordLine {
		line.Location = r.location
	}
	r.start, r.attached, r.debug = at+1, Span{}, Span{}
}
