//go:build wasip1

// Command engine is the explorer as a WebAssembly reactor, for the browser's worker and for wazero.
//
// The host writes a message where passlens_buffer says, calls passlens_call, and reads as many
// bytes as that returns from where passlens_reply says. docs/formats.md has the messages.
package main

import (
	"unsafe"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/collector"
)

var (
	engine = explorer.NewEngine()
	// These keep what the host points into from the collector.
	message, reply []byte
)

func init() {
	collector.Relax()
	engine.Progress = func(done, total int) { progress(int32(done), int32(total)) }
}

//go:wasmimport passlens progress
func progress(done, total int32)

//go:wasmexport passlens_buffer
func buffer(size uint32) unsafe.Pointer {
	message, reply = make([]byte, size), nil
	return unsafe.Pointer(unsafe.SliceData(message))
}

//go:wasmexport passlens_call
func call() uint32 {
	message, reply = nil, engine.Handle(message)
	return uint32(len(reply))
}

//go:wasmexport passlens_reply
func replyAddress() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(reply)) }

func main() {}
