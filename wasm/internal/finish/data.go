package main

import (
	"bytes"
	"encoding/binary"
)

// flatten gives the memory that the segments make. Go's linker cuts out every run of
// zeros, and the headers of its 100,000 segments compress far worse than the zeros would.
func flatten(section []byte) (image []byte) {
	in := &cursor{section}
	for range in.number() {
		if !bytes.Equal(in.take(2), []byte{0, opI32Const}) {
			panic("expected an active segment")
		}
		offset := in.number()
		in.take(1)
		data := in.sized()
		image = append(image, make([]byte, max(int(offset)+len(data)-len(image), 0))...)
		copy(image[offset:], data)
	}
	return image
}

// segments is a data section that leaves out only long runs of zeros, which a browser would have to inflate, hash and copy.
func segments(image []byte) []byte {
	var section []byte
	count, gap := uint64(0), make([]byte, 1024)
	for rest := bytes.TrimLeft(image, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, gap)
		section = appendSized(append(appendSigned(append(section, 0, opI32Const), uint64(len(image)-len(rest))), opEnd), data)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, count), section...)
}
