// Package limits holds the sizes past which passlens refuses input.
package limits

const (
	// InputBytes is the most text that is read, from a file or out of a link.
	InputBytes = 16 << 20
	// LinkBytes is above the length of any link, whose text may not deflate at all.
	LinkBytes = 2 * InputBytes
	// LessonBytes is the largest lesson that a link is made of. The viewer, which reads lessons, has the same limit.
	LessonBytes = 128 << 10
	// SPIRVBytes is the largest SPIR-V module that is opened. Its words, as text, must fit in InputBytes.
	SPIRVBytes = 4 << 20
	// SPIRVInstructions keeps a module of very short instructions within EngineMemoryBytes.
	SPIRVInstructions = 400_000
	// LogBytes is the largest log of a compiler's passes that is read.
	LogBytes = 256 << 20
	// EditedLogBytes is the size past which the page reads a log in pieces, and not into its editor.
	EditedLogBytes = 1 << 20
	// ReportLogBytes is the largest log that a report carries, and reads again each time that it is opened.
	ReportLogBytes = 64 << 20
	// Nesting bounds every recursion over the input: a browser's stack ends
	// near 1,500 levels, and WebAssembly cannot recover from that.
	Nesting = 256
	// Passes is the longest pipeline.
	Passes = 1000
	// EngineMemoryBytes is the most memory that the WebAssembly engine may grow to.
	EngineMemoryBytes = 1 << 30
)
