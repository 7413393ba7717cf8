package tables

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/printable"
)

const pageWidth = 100

// page sets headings, prose and tables for a terminal. Whatever it is given comes out printable.
type page struct{ text strings.Builder }

func (p *page) line(format string, args ...any) {
	p.text.WriteString(strings.TrimRight(printable.String(fmt.Sprintf(format, args...)), " ") + "\n")
}

// heading begins a section, after an empty line.
func (p *page) heading(format string, args ...any) {
	if p.text.Len() > 0 {
		p.line("")
	}
	p.line(format, args...)
}

// prose wraps text at the page's width.
func (p *page) prose(indent int, text string) {
	margin := strings.Repeat(" ", indent)
	line := margin
	for word := range strings.SplitSeq(printable.String(text), " ") {
		if line != margin && width(line)+width(word) > pageWidth {
			p.line("%s", line)
			line = margin
		}
		line += word + " "
	}
	p.line("%s", line)
}

// table sets rows in columns under their titles, with the first few columns flush right.
func (p *page) table(flushRight int, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = printable.String(row[i])
			widths[i] = max(widths[i], width(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if i < flushRight {
				fmt.Fprintf(&line, "  %*s", widths[i], cell)
			} else {
				fmt.Fprintf(&line, "  %-*s", widths[i], cell)
			}
		}
		p.line("%s", &line)
	}
}

func width(text string) int { return utf8.RuneCountInString(text) }

// clipped keeps one long name or type from pushing a table off the screen.
func clipped(text string, limit int) string {
	if width(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-3]) + "..."
}

// Number writes 5440 as 5,440.
func Number(n uint64) string {
	digits := strconv.FormatUint(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func plural[N int | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(uint64(n)) + " " + noun
}

func byteCount(n uint64) string { return plural(n, "byte") }
