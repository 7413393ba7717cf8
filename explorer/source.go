package explorer

import "github.com/passlens/passlens/explorer/internal/clang"

// Source says that an input is a program for clang, and how it is compiled. The engine does not run clang.
// Its caller does, as often as ClangFlags asks, and gives Run what clang printed in place of the input.
type Source struct {
	// Language is "c", "c++", "cuda", "hip" or "opencl".
	Language string `json:"language"`
	// Level is clang's: "O0" to "O3", "Os" or "Oz". Empty is "O2".
	Level string `json:"level,omitempty"`
	// Flags are further arguments for clang, as a shell would take them.
	Flags string `json:"flags,omitempty"`
	// Clang is the version of the clang that a link was made with.
	Clang string `json:"clang,omitempty"`
	// Name is that of the file, if it has one.
	Name    string   `json:"name,omitempty"`
	Headers []Header `json:"headers,omitempty"`
}

// Header is a file that a Source can include, by a path from its own folder.
type Header struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (s *Source) isForGPU() bool { return s.Language != "c" && s.Language != "c++" }

// ClangFlags are the arguments that the next run of clang needs, or nil if printed has all that Run does.
// They go behind the source's own, and behind -g -fno-discard-value-names -S -emit-llvm.
// For each run so far, printed has the IR, a zero byte, the standard error and a zero byte.
func ClangFlags(source Source, printed []byte) []string {
	return clang.NextFlags(clang.Runs(printed), source.isForGPU())
}
