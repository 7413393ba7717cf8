package passlog

import "strings"

// asPrinted undoes what Windows, a web page, a terminal and an editor do to a dump. LLVM prints only plain ASCII.
func asPrinted(body string) string {
	body = unstyled(strings.ReplaceAll(body, "\r\n", "\n"))
	isPadded := strings.Contains(body, "\n} ")
	if !isPadded && !strings.Contains(body, "\n\t") {
		return body
	}
	var restored strings.Builder
	restored.Grow(len(body))
	for line := range strings.Lines(body) {
		// LLVM's own tab stands for a missing slot index, and has spaces or a comment behind it.
		if code := strings.TrimLeft(line, "\t"); code != "" && strings.IndexByte(" ;\n", code[0]) < 0 {
			for range len(line) - len(code) {
				restored.WriteString("  ")
			}
			line = code
		}
		if isPadded {
			line = strings.TrimRight(line, " \n") + "\n"
		}
		restored.WriteString(line)
	}
	return restored.String()
}

// unstyled has plain spaces for non-breaking ones, and none of a terminal's codes for colours.
func unstyled(text string) string {
	const escape = "\x1b["
	if text = strings.ReplaceAll(text, "\u00A0", " "); !strings.Contains(text, escape) {
		return text
	}
	var plain strings.Builder
	for found := true; found; {
		var part string
		part, text, found = strings.Cut(text, escape)
		plain.WriteString(part)
		if rest := strings.TrimLeft(text, "0123456789;"); rest != "" && (rest[0] == 'm' || rest[0] == 'K') {
			text = rest[1:]
		}
	}
	return plain.String()
}
