package code

// Wait is the operand of S_WAITCNT: how many operations may still be under way when the wave goes on.
type Wait struct {
	// Vector counts accesses to global and scratch memory; Local those to local memory, and scalar loads.
	Vector, Local int
}

// NoWait is a count that holds nothing up.
const NoWait = 63

// Encode packs the counts as a generation does. It never waits for exports.
func (w Wait) Encode(generation int) int64 {
	vector, local := int64(w.Vector), int64(w.Local)
	switch generation {
	case 11:
		return vector<<10 | local<<4 | 7
	case 9:
		local = min(local, 15)
	}
	return vector>>4<<14 | local<<8 | 7<<4 | vector&15
}

// DecodeWait undoes Encode.
func DecodeWait(generation int, bits int64) Wait {
	if generation == 11 {
		return Wait{int(bits >> 10 & 63), int(bits >> 4 & 63)}
	}
	w := Wait{int(bits>>14&3<<4 | bits&15), int(bits >> 8 & 63)}
	if generation == 9 && w.Local == 15 {
		w.Local = NoWait
	}
	return w
}
