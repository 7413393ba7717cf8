// Package diag is the positioned error that every reader, verifier and pass reports.
package diag

import (
	"fmt"
	"strings"
)

// Pos is a place in the input. Both numbers start at 1; the zero Pos is nowhere.
type Pos struct {
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// Error says what is wrong with the input, or what about it is unsupported.
type Error struct {
	Pos
	// Length is how many characters to underline; 0 means the rest of the line.
	Length  int    `json:"length,omitempty"`
	Message string `json:"message"`
	// Hint says what to do about it.
	Hint string `json:"hint,omitempty"`
	// Command is a shell command that the hint refers to.
	Command string `json:"command,omitempty"`
}

// Errorf reports bad input.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Unsupportedf reports valid input that passlens cannot handle.
func Unsupportedf(pos Pos, format string, args ...any) *Error {
	return Errorf(pos, "unsupported "+format, args...)
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return "error: " + e.Message
	}
	return fmt.Sprintf("%d:%d: error: %s", e.Line, max(e.Column, 1), e.Message)
}

// Report is the error as a compiler prints it, with its hint.
func (e *Error) Report(file string) string {
	var b strings.Builder
	b.WriteString(file + ":")
	if e.Line == 0 {
		b.WriteByte(' ')
	}
	b.WriteString(e.Error() + "\n")
	if e.Hint != "" {
		b.WriteString("note: " + e.Hint + "\n")
	}
	if e.Command != "" {
		b.WriteString("    " + e.Command + "\n")
	}
	return b.String()
}

// Catch, when deferred, turns a panic with an *Error into the function's result.
// Readers and passes use it to leave deep call chains at the first mistake.
func Catch(result *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*result = cause
	default:
		panic(cause)
	}
}
