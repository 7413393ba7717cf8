// Package label turns the symbol names of C++ and Rust into names for people.
package label

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/passlens/passlens/internal/printable"
)

const (
	// maxMangled bounds the demangler's recursion, which can go a level deeper with each byte.
	// A browser's stack holds that many levels.
	maxMangled = 1024
	// A short name can stand for an exponentially long one, so labels end at 1<<maxLengthLog bytes.
	maxLengthLog = 10
)

// Of demangles a name that has no sigil. A suffix that a pass added is kept, as in
// "fib(int) (.resume)". A name that is not mangled stays as it is. The result is printable.
func Of(name string) string { return label(name) }

// Short is like Of, without parameters and template arguments, for use in a sentence.
func Short(name string) string { return label(name, demangle.NoParams, demangle.NoTemplateParams) }

func label(name string, options ...demangle.Option) string {
	symbol := strings.TrimPrefix(name, "\x01") // LLVM's mark for a name that the target must not decorate
	if len(symbol) <= maxMangled && (strings.HasPrefix(symbol, "_Z") || strings.HasPrefix(symbol, "_R")) {
		// Rust's older mangling has dots of its own, so the suffix begins at the first dot that follows a whole name.
		for end := range len(symbol) + 1 {
			if end < len(symbol) && symbol[end] != '.' {
				continue
			}
			if text, ok := demangled(symbol[:end], options); ok {
				if end < len(symbol) {
					text += " (" + symbol[end:] + ")"
				}
				return printable.String(text)
			}
		}
	}
	return printable.String(symbol)
}

func demangled(symbol string, options []demangle.Option) (text string, ok bool) {
	// A label is not worth a run: if the library panics, the name stays mangled.
	defer func() { _ = recover() }()
	text, err := demangle.ToString(symbol, append(options, demangle.LLVMStyle, demangle.NoABITags, demangle.MaxLength(maxLengthLog))...)
	if len(text) == 1<<maxLengthLog {
		text += "…"
	}
	return text, err == nil
}
