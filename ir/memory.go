package ir

import "strings"

// Access is reading, writing, both or neither.
type Access uint8

// The kinds of access.
const (
	Reads Access = 1 << iota
	Writes
)

var accessNames = [...]string{"none", "read", "write", "readwrite"}

// String is a keyword of the memory attribute.
func (a Access) String() string { return accessNames[a] }

// Location is a class of memory that the memory attribute tells apart.
type Location uint8

// The locations.
const (
	ArgMem Location = iota
	InaccessibleMem
	ErrnoMem
	OtherMem
	TargetMem0
	TargetMem1
	numLocations
)

var locationNames = [...]string{"argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"}

// LocationNamed is the location that a keyword stands for.
func LocationNamed(keyword string) (Location, bool) {
	for l := range numLocations {
		if locationNames[l] == keyword {
			return l, true
		}
	}
	return 0, false
}

// Memory is an Access for each Location. & and | work on it location by location.
type Memory uint16

// Everywhere is the same access to every location.
func Everywhere(access Access) Memory { return Memory(access) * 0b010101010101 }

// At is the access to one location.
func (m Memory) At(l Location) Access { return Access(m >> (2 * l) & 3) }

// With is m with another access to one location.
func (m Memory) With(l Location, access Access) Memory {
	return m&^(3<<(2*l)) | Memory(access)<<(2*l)
}

// Anywhere is the union of the accesses to all locations.
func (m Memory) Anywhere() Access {
	var access Access
	for l := range numLocations {
		access |= m.At(l)
	}
	return access
}

// String is the argument of a memory attribute.
func (m Memory) String() string {
	var parts []string
	usual := m.At(OtherMem)
	if usual != 0 || m == 0 {
		parts = append(parts, usual.String())
	}
	for l := range numLocations {
		if m.At(l) != usual {
			parts = append(parts, locationNames[l]+": "+m.At(l).String())
		}
	}
	return strings.Join(parts, ", ")
}

// CaptureParts are the things about a pointer that a callee may keep.
type CaptureParts uint8

// The parts of a pointer. An address includes its nullness, and provenance the right to read.
const (
	CapturesNullness       CaptureParts = 0b0001
	CapturesAddress        CaptureParts = 0b0011
	CapturesReadProvenance CaptureParts = 0b0100
	CapturesProvenance     CaptureParts = 0b1100
	CapturesAll                         = CapturesAddress | CapturesProvenance
)

// String is the keywords of the parts.
func (p CaptureParts) String() string {
	address := [...]string{"", "address_is_null", "", "address"}[p&3]
	provenance := [...]string{"", "read_provenance", "", "provenance"}[p>>2]
	switch {
	case p == 0:
		return "none"
	case address != "" && provenance != "":
		return address + ", " + provenance
	}
	return address + provenance
}

// Captures is the argument of a captures attribute; 0 is captures(none).
type Captures uint8

// CapturesOf joins what is captured through the result with what is captured in other ways.
func CapturesOf(result, other CaptureParts) Captures { return Captures(other<<4 | result) }

// String is the argument of a captures attribute.
func (c Captures) String() string {
	result, other := CaptureParts(c&15), CaptureParts(c>>4)
	switch other {
	case result:
		return other.String()
	case 0:
		return "ret: " + result.String()
	}
	return other.String() + ", ret: " + result.String()
}
