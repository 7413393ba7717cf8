package ir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Attr is one attribute. AttrInfo says which of Int, Type and Text a keyword attribute has.
type Attr struct {
	Name string
	// Quoted marks a string attribute, whose value is Text.
	Quoted bool
	Int    uint64
	Type   *Type
	Text   string
}

func (a Attr) compare(b Attr) int {
	rank := func(a Attr) int {
		if a.Quoted {
			return len(attrInfos)
		}
		return attrRanks[a.Name]
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a.Name, b.Name))
}

// String is the attribute as the text has it.
func (a Attr) String() string { return string(a.appendTo(nil, false)) }

func (a Attr) appendTo(text []byte, inGroup bool) []byte {
	if a.Quoted {
		text = appendQuoted(text, a.Name)
		if a.Text != "" {
			text = appendQuoted(append(text, '='), a.Text)
		}
		return text
	}
	text = append(text, a.Name...)
	argument := a.Text
	switch {
	case inGroup && (a.Name == "align" || a.Name == "alignstack"):
		return strconv.AppendUint(append(text, '='), a.Int, 10)
	case a.Name == "align":
		return strconv.AppendUint(append(text, ' '), a.Int, 10)
	case a.Name == "memory":
		argument = Memory(a.Int).String()
	case a.Name == "captures":
		argument = Captures(a.Int).String()
	case a.Name == "range":
		argument = a.Type.text + " " + a.Text
	case a.Type != nil:
		argument = a.Type.text
	case a.Int != 0:
		argument = strconv.FormatUint(a.Int, 10)
	}
	if argument == "" {
		return text
	}
	return append(append(append(text, '('), argument...), ')')
}

// AttrSet is the attributes of one function, result or parameter. It never changes, and nil is the empty set.
type AttrSet struct {
	attrs []Attr
	text  string
}

// AttrSetOf interns a set. Of attributes with one name, the last counts. It may reorder attrs.
func (m *Module) AttrSetOf(attrs ...Attr) *AttrSet {
	if len(attrs) == 0 {
		return nil
	}
	// Most sets are written in order, and many times.
	text := appendAttrs(make([]byte, 0, 128), attrs, false)
	if set := m.attrSets[string(text)]; set != nil {
		return set
	}
	slices.Reverse(attrs)
	slices.SortStableFunc(attrs, Attr.compare)
	attrs = slices.CompactFunc(attrs, func(a, b Attr) bool { return a.Name == b.Name && a.Quoted == b.Quoted })
	text = appendAttrs(text[:0], attrs, false)
	set := m.attrSets[string(text)]
	if set == nil {
		set = &AttrSet{slices.Clone(attrs), string(text)}
		m.attrSets[set.text] = set
	}
	return set
}

func appendAttrs(text []byte, attrs []Attr, inGroup bool) []byte {
	for i, a := range attrs {
		if i > 0 {
			text = append(text, ' ')
		}
		text = a.appendTo(text, inGroup)
	}
	return text
}

// AddAttrs is set with more attributes, which replace those of the same name.
func (m *Module) AddAttrs(set *AttrSet, attrs ...Attr) *AttrSet {
	return m.AttrSetOf(slices.Concat(set.All(), attrs)...)
}

// RemoveAttrs is set without the named keyword attributes.
func (m *Module) RemoveAttrs(set *AttrSet, names ...string) *AttrSet {
	return m.AttrSetOf(slices.DeleteFunc(slices.Clone(set.All()), func(a Attr) bool {
		return !a.Quoted && slices.Contains(names, a.Name)
	})...)
}

// NumberAttrGroup asks that listings write set as #number, as the input did.
func (m *Module) NumberAttrGroup(set *AttrSet, number int) {
	if _, ok := m.groupNumbers[set]; !ok && set != nil {
		m.groupNumbers[set] = number
	}
}

// All lists the attributes in LLVM's order. The list must not be changed.
func (s *AttrSet) All() []Attr {
	if s == nil {
		return nil
	}
	return s.attrs
}

// String is the attributes as the text has them on a parameter.
func (s *AttrSet) String() string {
	if s == nil {
		return ""
	}
	return s.text
}

// Get finds a keyword attribute.
func (s *AttrSet) Get(name string) (Attr, bool) { return s.find(name, false) }

// GetQuoted finds a string attribute.
func (s *AttrSet) GetQuoted(name string) (Attr, bool) { return s.find(name, true) }

func (s *AttrSet) find(name string, quoted bool) (Attr, bool) {
	if i := s.index(name, quoted); i >= 0 {
		return s.attrs[i], true
	}
	return Attr{}, false
}

func (s *AttrSet) index(name string, quoted bool) int {
	for i := 0; s != nil && i < len(s.attrs); i++ {
		if a := &s.attrs[i]; a.Quoted == quoted && a.Name == name {
			return i
		}
	}
	return -1
}

// Has reports whether the set has a keyword attribute.
func (s *AttrSet) Has(name string) bool { return s != nil && s.index(name, false) >= 0 }

// Memory is the memory attribute; without one, anything may happen.
func (s *AttrSet) Memory() Memory {
	if a, ok := s.Get("memory"); ok {
		return Memory(a.Int)
	}
	return Everywhere(Reads | Writes)
}

// Captures is the captures attribute; without one, everything may be captured.
func (s *AttrSet) Captures() Captures {
	if a, ok := s.Get("captures"); ok {
		return Captures(a.Int)
	}
	return CapturesOf(CapturesAll, CapturesAll)
}

// Attrs are the attributes of a function or a call.
type Attrs struct {
	Fn, Ret *AttrSet
	// Params may be shorter than the list of parameters. It must not be changed in place.
	Params []*AttrSet
}

// Param is the set of parameter or argument i.
func (a Attrs) Param(i int) *AttrSet {
	if i < len(a.Params) {
		return a.Params[i]
	}
	return nil
}

// WithParam is a with another set for parameter i.
func (a Attrs) WithParam(i int, set *AttrSet) Attrs {
	params := make([]*AttrSet, max(len(a.Params), i+1))
	copy(params, a.Params)
	params[i], a.Params = set, params
	return a
}

// equal reports whether the two have the same attributes in the same places.
func (a Attrs) equal(b Attrs) bool {
	for i := range max(len(a.Params), len(b.Params)) {
		if a.Param(i) != b.Param(i) {
			return false
		}
	}
	return a.Fn == b.Fn && a.Ret == b.Ret
}
