package passes

// Ref names a value, block or debug record within one trace. It must not be stored:
// ids change with the input.
type Ref struct {
	// Function is spelled as the IR spells it, with its @.
	Function string `json:"function"`
	ID       int    `json:"id"`
}

// SourceLine is a line of the program that the IR was compiled from, as its debug info has it.
type SourceLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// RemarkKind says whether a remark reports an action, a refusal or a finding.
type RemarkKind string

// The kinds of remark.
const (
	Applied RemarkKind = "applied"
	Missed  RemarkKind = "missed"
	Fact    RemarkKind = "fact"
)

// Remark is one decision of a pass, as data and as a sentence.
type Remark struct {
	// Code is stable across releases; the sentence is not.
	Code     string     `json:"code"`
	Kind     RemarkKind `json:"kind"`
	Function string     `json:"function,omitempty"`
	// Values are what the remark is about, its subject first.
	Values []Ref `json:"values,omitempty"`
	// Args are the words and figures that the sentence was filled in with.
	Args     map[string]string `json:"args,omitempty"`
	Sentence Sentence          `json:"sentence"`
}

// Sentence is prose in which some phrases are code or links.
type Sentence []Phrase

// Phrase is a run of a sentence that is set in one way.
type Phrase struct {
	Text string `json:"text"`
	// Code marks a name or a piece of IR.
	Code bool `json:"code,omitempty"`
	// Line is the input line that the phrase links to.
	Line int `json:"line,omitempty"`
	// Source is set when Text counts lines of the source program and not of the input.
	Source *SourceLine `json:"source,omitempty"`
}

// String is the sentence as plain text, with code between backquotes.
func (s Sentence) String() string {
	var text []byte
	for _, phrase := range s {
		if phrase.Code {
			text = append(append(append(text, '`'), phrase.Text...), '`')
		} else {
			text = append(text, phrase.Text...)
		}
	}
	return string(text)
}
