package passes

import (
	"slices"
	"strings"
)

// Target is the machine that a back end compiles for, and llc's flags for it.
type Target struct {
	Triple string `json:"triple,omitempty"`
	CPU    string `json:"cpu,omitempty"`
	// Features are as -mattr has them: "+a,-b".
	Features string `json:"features,omitempty"`
	// Level is "O0" or "O2".
	Level string `json:"level,omitempty"`
	// Flags are those of the back end's own that were given, by name. Yes and no are 1 and 0.
	Flags map[string]int `json:"flags,omitempty"`
}

// The levels of optimisation.
const (
	O0 = "O0"
	O2 = "O2"
)

// Arch is the first part of the triple.
func (t Target) Arch() string {
	arch, _, _ := strings.Cut(t.Triple, "-")
	return arch
}

// Optimises is false at -O0.
func (t Target) Optimises() bool { return t.Level != O0 }

// Feature reports whether a feature is switched on, and whether it is named at all. The last mention counts.
func (t Target) Feature(name string) (on, named bool) {
	for _, feature := range slices.Backward(strings.Split(t.Features, ",")) {
		if strings.TrimLeft(feature, "+-") == name {
			return !strings.HasPrefix(feature, "-"), true
		}
	}
	return false, false
}

// Flag is the value of one of the back end's flags.
func (t Target) Flag(name string, otherwise int) int {
	if value, given := t.Flags[name]; given {
		return value
	}
	return otherwise
}
