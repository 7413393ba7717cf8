package explorer

import (
	"encoding/json"
	"strconv"
)

// appendJSON writes what json.Marshal would. A diff is by far the longest reply, and reflection takes five times as long over it.
func (d *Diff) appendJSON(text []byte) []byte {
	text = append(text, `{"rows":[`...)
	for i := range d.Rows {
		row := &d.Rows[i]
		if i > 0 {
			text = append(text, ',')
		}
		if text = appendString(append(text, `{"status":`...), string(row.Status)); row.Moved {
			text = append(text, `,"moved":true`...)
		}
		if row.Before != nil {
			text = row.Before.appendJSON(append(text, `,"before":`...))
		}
		if row.After != nil {
			text = row.After.appendJSON(append(text, `,"after":`...))
		}
		text = append(text, '}')
	}
	text = appendInt(appendInt(appendInt(text, `],"added":`, d.Added), `,"removed":`, d.Removed), `,"changed":`, d.Changed)
	if d.Hidden != 0 {
		text = appendInt(text, `,"hidden":`, d.Hidden)
	}
	return append(text, '}')
}

// jsonBytes is about how long the JSON is.
func (d *Diff) jsonBytes() int {
	const perRow, perLine, perNumber = 24, 56, 4
	total := perRow * (len(d.Rows) + 4)
	for i := range d.Rows {
		for _, line := range [...]*Line{d.Rows[i].Before, d.Rows[i].After} {
			if line != nil {
				total += perLine + len(line.Text) + perNumber*(len(line.Refs)+len(line.Marks))
			}
		}
	}
	return total
}

func (l *Line) appendJSON(text []byte) []byte {
	text = appendString(append(appendInt(text, `{"number":`, l.Number), `,"text":`...), l.Text)
	if l.ID != 0 {
		text = appendInt(text, `,"id":`, l.ID)
	}
	return append(appendInts(appendInts(text, `,"refs":[`, l.Refs), `,"marks":[`, l.Marks), '}')
}

func appendInt(text []byte, lead string, n int) []byte {
	return strconv.AppendInt(append(text, lead...), int64(n), 10)
}

// appendInts leaves an empty list out.
func appendInts(text []byte, lead string, list []int) []byte {
	if len(list) == 0 {
		return text
	}
	text = append(text, lead...)
	for _, n := range list {
		text = append(strconv.AppendInt(text, int64(n), 10), ',')
	}
	text[len(text)-1] = ']'
	return text
}

// jsonEscapes are those of the bytes that code has often. Any other that needs one has a question mark.
var jsonEscapes = func() (escapes [256]string) {
	for c := range escapes {
		if c < ' ' || c > '~' {
			escapes[c] = "?"
		}
	}
	escapes['"'], escapes['\\'], escapes['\t'] = `\"`, `\\`, `\t`
	escapes['<'], escapes['>'], escapes['&'] = `\u003c`, `\u003e`, `\u0026`
	return escapes
}()

func appendString(text []byte, s string) []byte {
	start, done := len(text), 0
	text = append(text, '"')
	for i := range len(s) {
		switch escape := jsonEscapes[s[i]]; len(escape) {
		case 0:
		case 1:
			quoted, _ := json.Marshal(s) // A string always marshals.
			return append(text[:start], quoted...)
		default:
			text, done = append(append(text, s[done:i]...), escape...), i+1
		}
	}
	return append(append(text, s[done:]...), '"')
}
