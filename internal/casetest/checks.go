package casetest

import (
	"slices"
	"strings"
	"testing"
)

// scope is the lines that checks are matched against, from the last match on.
type scope struct {
	t         *testing.T
	name      string
	rest      []string
	forbidden []string
}

func containing(text string) func(string) bool {
	return func(line string) bool { return strings.Contains(line, text) }
}

// skip passes over lines, in none of which a forbidden text may stand.
func (s *scope) skip(count int) {
	for _, text := range s.forbidden {
		if i := slices.IndexFunc(s.rest[:count], containing(text)); i >= 0 {
			s.t.Errorf("in %s, CHECK-NOT: %s matches %s", s.name, text, s.rest[i])
		}
	}
	s.rest, s.forbidden = s.rest[count:], nil
}

// RunChecks matches the case's CHECK comments with the text of each unit, and with that of the remarks.
func (c Case) RunChecks(t *testing.T, units map[string]string, remarks string) {
	t.Helper()
	current := &scope{t: t}
	enter := func(name string) {
		current.skip(len(current.rest))
		current = &scope{t: t, name: name, rest: strings.Split(units[name], "\n")}
	}
	enter("globals")
	checks := 0
	for line := range strings.Lines(c.Source) {
		if strings.HasPrefix(line, "define ") {
			name, _, _ := strings.Cut(line[strings.IndexByte(line, '@'):], "(")
			enter(name)
		} else if name, ok := strings.CutPrefix(line, "name:"); ok {
			enter("@" + strings.TrimSpace(name))
		}
		_, comment, isCheck := strings.Cut(strings.TrimSpace(line), "; CHECK")
		if !isCheck {
			continue
		}
		checks++
		switch directive, text, _ := strings.Cut(comment, ": "); directive {
		case "", "-NEXT":
			i := slices.IndexFunc(current.rest, containing(text))
			if i < 0 || directive == "-NEXT" && i != 0 {
				t.Fatalf("in %s, CHECK%s: %s does not match what is left:\n%s", current.name, directive, text, strings.Join(current.rest, "\n"))
			}
			current.skip(i)
			current.skip(1)
		case "-NOT":
			if units[current.name] == "" {
				t.Fatalf("CHECK-NOT: %s is about %s, which is not in the output", text, current.name)
			}
			current.forbidden = append(current.forbidden, text)
		case "-IN":
			enter(text)
		case "-REMARK":
			if !strings.Contains(remarks, text) {
				t.Errorf("no remark has %q:%s", text, remarks)
			}
		default:
			t.Fatalf("CHECK%s is not a directive", directive)
		}
	}
	enter("")
	if checks == 0 {
		t.Error("the case has no CHECK line to say what its point is")
	}
}
