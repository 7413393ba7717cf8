package passlog

import (
	"strings"

	"github.com/passlens/passlens/passes"
)

// IsUnsplit reports whether a function is a coroutine that is yet to be split.
func (c Code) IsUnsplit() bool {
	head, _, _ := strings.Cut(c.Text, "\n")
	return strings.Contains(head, " presplitcoroutine")
}

// FrameOf reads a coroutine frame's size and alignment from the parameter of its resume function.
func FrameOf(resume Code) (size, align uint64, found bool) {
	_, define, _ := strings.Cut(resume.Text, resume.Name+"(")
	define, _, _ = strings.Cut(define, "\n")
	bytes, found := NumberAfter(define, "dereferenceable(")
	alignment, _ := NumberAfter(define, " align ")
	return uint64(bytes), uint64(max(alignment, 1)), found && bytes > 0
}

// BareFrame is a frame of which only the size is known.
func BareFrame(function, resume string, size, align uint64) passes.Layout {
	item := passes.Item{Key: "frame", Name: "fields that the log does not show", Role: passes.Variable, Size: size, Why: []passes.Remark{fact("log.frame-size")}}
	return passes.Layout{
		Kind: passes.CoroutineFrame, Function: function, Size: size, Align: align, Notes: item.Why,
		Fields:    []passes.Field{{Size: size, Align: align, Role: item.Role, Items: []passes.Item{item}}},
		Coroutine: &passes.Coroutine{ABI: "switch", Parts: []string{resume}},
	}
}

// Patched is a module made of a whole dump's globals and of functions that were dumped since. The first of those
// keeps the line numbers that it has in the log.
func Patched(globals Code, funcs []Code) string {
	var head, tail strings.Builder
	for line := range strings.Lines(globals.Text) {
		if strings.ContainsAny(line[:1], "ts%$") { // the target, the source file, types and comdats
			head.WriteString(line)
		} else {
			tail.WriteString(line)
		}
	}
	head.WriteString(strings.Repeat("\n", max(funcs[0].Line-1-strings.Count(head.String(), "\n"), 0)))
	writeDetached(&head, funcs[0].Text)
	writeDetached(&head, tail.String())
	known := map[string]bool{funcs[0].Name: true}
	for _, code := range funcs[1:] { // Only their attributes matter, and their bodies may name types that are new.
		signature, _, _ := strings.Cut(code.Text, " {\n")
		writeDetached(&head, strings.Replace(signature, " presplitcoroutine", "", 1)+" {\n  unreachable\n}\n")
		known[code.Name] = true
	}
	for line := range strings.Lines(tail.String()) {
		known[firstGlobal(line)] = true
	}
	// Passes have declared some globals since the whole dump.
	for rest := funcs[0].Text + tail.String(); strings.Contains(rest, " @"); {
		rest = rest[strings.Index(rest, " @")+1:]
		if name := firstGlobal(rest); !known[name] && len(name) > 1 && !strings.HasPrefix(name, "@llvm.") {
			definition := "external global i8"
			if strings.Contains(name, ".resumers") { // It tells an inlined ramp from the coroutine's own beginning.
				definition = "constant [1 x ptr] [ptr " + name + "]"
			}
			known[name] = true
			head.WriteString(name + " = " + definition + "\n")
		}
	}
	return head.String()
}

// writeDetached copies code line for line. The numbers of different dumps do not fit each other,
// so all metadata goes, and attributes are taken from the comments that list them.
func writeDetached(out *strings.Builder, code string) {
	attrs := ""
	for line := range strings.Lines(code) {
		line = strings.TrimSuffix(line, "\n")
		list, listsAttrs := strings.CutPrefix(line, attrsComment)
		switch {
		case listsAttrs, strings.HasPrefix(line, "attributes "), strings.Contains(line, "#dbg_"):
		case strings.Contains(line, "@llvm.") && strings.Contains(line, "(metadata"):
		case strings.Contains(line, "!coro.outside.frame "):
			out.WriteString(withoutNumbers(line, "") + ", !coro.outside.frame !{}")
		default:
			out.WriteString(withoutNumbers(line, attrs))
		}
		if attrs = ""; listsAttrs {
			attrs = list
		}
		out.WriteByte('\n')
	}
}

// withoutNumbers takes out each "!kind !N", and puts attrs in place of "#N".
func withoutNumbers(line, attrs string) string {
	var kept []byte
	for at := 0; at < len(line); at++ {
		switch c := line[at]; c {
		case '"':
			end := min(at+2+strings.IndexByte(line[at+1:]+`"`, '"'), len(line))
			kept, at = append(kept, line[at:end]...), end-1
		case '#':
			kept, at = append(kept, attrs...), digitsEnd(line, at+1)-1
		case '!':
			kept, at = []byte(strings.TrimRight(string(kept), ", ")+" "), nameEnd(line, at)-1
		default:
			kept = append(kept, c)
		}
	}
	return string(kept)
}
