// Package coro lowers coroutines as LLVM 22 does, and says why their frames are as they are.
//
// coro-early lowers what callers use and pins down the coroutine's structure. coro-split builds
// the frame and cuts the function at its suspend points, by one of the ABIs behind the interface
// ABI. coro-elide and coro-annotation-elide move a frame from the heap into its caller.
// coro-cleanup lowers what is left.
package coro

import "github.com/passlens/passlens/passes"

// Passes are the coroutine passes, with LLVM's ABIs alone.
func Passes() []*passes.Pass {
	return []*passes.Pass{earlyPass(), SplitPass(), elidePass(), annotationElidePass(), cleanupPass()}
}
