package main

import (
	"bytes"
	"math"
)

// flatten gives the memory that the segments make, from the first on. Go's linker cuts out every run of
// zeros, and the headers of its 100,000 segments compress far worse than the zeros would.
func flatten(section []byte) (start uint64, image []byte) {
	in := &cursor{section}
	start = math.MaxInt32
	for range in.number() {
		if !bytes.Equal(in.take(2), []byte{0, opI32Const}) {
			panic("expected an active segment")
		}
		offset := in.number()
		in.take(1)
		data := in.sized()
		start, image = min(start, offset), append(image, make([]byte, max(int(offset)+len(data)-len(image), 0))...)
		copy(image[offset:], data)
	}
	return start, image[start:]
}

// segments is a data section with one segment.
func segments(start uint64, image []byte) []byte {
	return appendSized(append(appendSigned([]byte{1, 0, opI32Const}, start), opEnd), image)
}
