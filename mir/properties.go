package mir

import "strings"

// Property is a key of a YAML mapping. Value is the text after the colon and its spaces;
// that of a nested mapping or list begins with a newline, and keeps its indentation.
type Property struct{ Key, Value string }

// Properties are in the order of the text.
type Properties []Property

// Get is a key's value, or empty.
func (list Properties) Get(key string) string {
	for _, p := range list {
		if p.Key == key {
			return p.Value
		}
	}
	return ""
}

// Set replaces a key's value, or adds it at the end.
func (list *Properties) Set(key, value string) {
	for i, p := range *list {
		if p.Key == key {
			(*list)[i].Value = value
			return
		}
	}
	*list = append(*list, Property{key, value})
}

// lines counts those of their text.
func (list Properties) lines() (count int) {
	for _, p := range list {
		count += 1 + strings.Count(p.Value, "\n")
	}
	return count
}
