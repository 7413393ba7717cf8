package isel

import "github.com/passlens/passlens/targets/nvptx/internal/ptx"

// The first processors and versions of PTX that have some instructions.
var (
	wideAtomics       = ptx.Level{SM: 32, PTX: 31}
	dynamicStack      = ptx.Level{SM: 52, PTX: 73}
	halfArithmetic    = ptx.Level{SM: 53, PTX: 42}
	scopedAtomics     = ptx.Level{SM: 60, PTX: 50}
	dotProducts       = ptx.Level{SM: 61, PTX: 50}
	memoryModel       = ptx.Level{SM: 70, PTX: 60}
	halfAtomics       = ptx.Level{SM: 70, PTX: 63}
	genericParameters = ptx.Level{SM: 70, PTX: 77}
	tanhApproximation = ptx.Level{SM: 75, PTX: 70}
	bfloatFMA         = ptx.Level{SM: 80, PTX: 70}
	bfloatArithmetic  = ptx.Level{SM: 90, PTX: 78}
	clusters          = ptx.Level{SM: 90, PTX: 78}
)
