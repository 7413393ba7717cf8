package explorer

// LessonState is a place in a lesson. Only the viewer reads lessons.
type LessonState struct {
	// Name is that of one of the viewer's lessons. Any other has its Markdown in Text.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Step is made from a step's heading. With none the lesson begins, and the rest of the link is not used.
	Step string `json:"step,omitempty"`
}
