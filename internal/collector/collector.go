// Package collector sets Go's garbage collector for a compiler's habits. A run keeps most of what it allocates,
// so to collect in the middle of one costs much and frees little, while to collect between two costs next to nothing.
package collector

import (
	"runtime"
	"runtime/debug"

	"github.com/passlens/passlens/internal/limits"
)

// ballast is never touched, so it takes no memory. But it counts as live, and so puts off the first collection.
var ballast []byte

// Relax lets the heap grow to five times what is live, and to 80 MiB in any case, until it nears the engine's limit.
// It is for programs that do nothing but compile.
func Relax() {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(limits.EngineMemoryBytes / 4 * 3)
	ballast = make([]byte, 16<<20)
}

// BetweenRuns frees what earlier runs have left, unless that is little. It does nothing without Relax.
func BetweenRuns() {
	if ballast == nil {
		return
	}
	var stats runtime.MemStats
	if runtime.ReadMemStats(&stats); stats.HeapAlloc > uint64(2*len(ballast)) {
		runtime.GC()
	}
}
