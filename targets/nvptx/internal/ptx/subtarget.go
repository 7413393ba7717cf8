// Package ptx holds what the parts of the NVPTX back end agree on: processors, address spaces,
// registers, and the names and parameter layouts by which a module is linked and launched.
package ptx

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/ir"
)

// processors pairs each processor with the first version of PTX that knows it.
const processors = "20:32 21:32 30:32 32:40 35:32 37:41 50:40 52:41 53:42 60:50 61:50 62:50 70:60 72:61 75:63 80:70 86:71 87:74 " +
	"88:90 89:78 90:78 90a:80 100:86 100a:86 100f:88 101:86 101a:86 101f:88 103:88 103a:88 103f:88 110:90 110a:90 110f:90 " +
	"120:87 120a:87 120f:88 121:88 121a:88 121f:88"

var versions = []int{32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72, 73, 74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88, 90}

// CPUs lists the processors, the oldest first.
func CPUs() []string {
	var names []string
	for entry := range strings.FieldsSeq(processors) {
		name, _, _ := strings.Cut(entry, ":")
		names = append(names, "sm_"+name)
	}
	return names
}

// Level is a generation of hardware and a version of PTX: sm_90 with PTX 7.8 is {90, 78}.
type Level struct{ SM, PTX int }

// Has reports whether l is at least need in both respects.
func (l Level) Has(need Level) bool { return l.SM >= need.SM && l.PTX >= need.PTX }

// Version is that of PTX as its directive has it, such as "7.8".
func (l Level) Version() string { return strconv.Itoa(l.PTX/10) + "." + strconv.Itoa(l.PTX%10) }

// Subtarget is the processor that code is made for.
type Subtarget struct {
	Level
	CPU string
	// OpenCL is set for NVIDIA's OpenCL driver, whose modules have another header.
	OpenCL bool
}

// NewSubtarget reads a triple, -mcpu and -mattr. Of several versions of PTX, the latest counts.
func NewSubtarget(triple, cpu, features string) (Subtarget, error) {
	at := slices.Index(CPUs(), cpu)
	if at < 0 {
		return Subtarget{}, fmt.Errorf("%q is not an NVPTX processor, such as sm_75 or sm_90", cpu)
	}
	name, version, _ := strings.Cut(strings.Fields(processors)[at], ":")
	var least Level
	least.SM, _ = strconv.Atoi(strings.TrimRight(name, "af"))
	least.PTX, _ = strconv.Atoi(version)

	asked, err := askedVersion(features)
	s := Subtarget{Level: Level{least.SM, max(least.PTX, asked)}, CPU: cpu, OpenCL: strings.HasSuffix(triple, "-nvcl")}
	if asked != 0 && asked < least.PTX {
		err = fmt.Errorf("%s needs PTX %s or later: leave out +ptx%d, or raise it", cpu, least.Version(), asked)
	}
	return s, err
}

// SubtargetOf is NewSubtarget for a pass, which a mistake stops. If no feature names a version of PTX,
// that of the module's first function counts: clang says there what it compiled for.
func SubtargetOf(m *ir.Module, cpu, features string) Subtarget {
	s, err := NewSubtarget(m.Triple, cpu, features)
	if err != nil {
		panic(diag.Errorf(diag.Pos{}, "%v", err))
	}
	asked, _ := askedVersion(features)
	if first := slices.IndexFunc(m.Funcs(), (*ir.Func).HasBody); asked == 0 && first >= 0 {
		stated, _ := m.Funcs()[first].Attrs().Fn.GetQuoted("target-features")
		asked, _ = askedVersion(stated.Text)
		s.PTX = max(s.PTX, asked)
	}
	return s
}

// askedVersion is 0 if the features name none.
func askedVersion(features string) (int, error) {
	enabled := []int{0}
	for feature := range strings.FieldsFuncSeq(features, func(r rune) bool { return r == ',' }) {
		name := strings.TrimLeft(feature, "+-")
		digits, isVersion := strings.CutPrefix(name, "ptx")
		version, _ := strconv.Atoi(digits)
		switch {
		case slices.Contains(CPUs(), name): // clang repeats the processor as a feature.
		case !isVersion || !slices.Contains(versions, version):
			return 0, fmt.Errorf("%q is not an NVPTX feature, such as +ptx78", feature)
		case feature[0] == '-':
			enabled = slices.DeleteFunc(enabled, func(v int) bool { return v == version })
		default:
			enabled = append(enabled, version)
		}
	}
	return slices.Max(enabled), nil
}

// Flags are the flags of llc that raise have to l.
func (l Level) Flags(have Level) string {
	var flags []string
	if have.SM < l.SM {
		flags = append(flags, "-mcpu=sm_"+strconv.Itoa(l.SM))
	}
	if have.PTX < l.PTX {
		flags = append(flags, "-mattr=+ptx"+strconv.Itoa(l.PTX))
	}
	return strings.Join(flags, " and ") + " or later"
}

// Features lists the names that -mattr may have.
func Features() []string {
	var names []string
	for _, version := range versions {
		names = append(names, "ptx"+strconv.Itoa(version))
	}
	return append(names, CPUs()...)
}
