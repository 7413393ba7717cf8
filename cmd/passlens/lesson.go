package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/passlens/passlens/explorer"
)

// largestLesson is the viewer's limit.
const largestLesson = 128 << 10

func isLesson(in input) bool {
	extension := strings.ToLower(filepath.Ext(in.name))
	return extension == ".md" || extension == ".markdown"
}

// lessonFragment makes a link that holds a lesson. The viewer reads it, and reports its mistakes.
func lessonFragment(in input, request explorer.RunRequest) (string, error) {
	switch {
	case request.Pipeline != "" || request.Target != nil || request.IgnoreOptnone:
		return "", usagef("a lesson's steps set the pipeline and the target, so it takes no flags for them")
	case len(in.source) > largestLesson:
		return "", fmt.Errorf("%s: a lesson can have at most %d KiB", in.name, largestLesson>>10)
	case !utf8.Valid(in.source) || bytes.IndexByte(in.source, 0) >= 0:
		return "", fmt.Errorf("%s is not UTF-8 text; save it as UTF-8", in.name)
	case len(bytes.TrimSpace(in.source)) == 0:
		return "", fmt.Errorf("%s is empty", in.name)
	}
	return explorer.Link(explorer.LinkState{Lesson: &explorer.LessonState{Text: string(in.source)}}, nil)
}
