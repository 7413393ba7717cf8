package explorer

import (
	"github.com/passlens/passlens/targets"
	"github.com/passlens/passlens/targets/amdgpu"
	"github.com/passlens/passlens/targets/nvptx"
	"github.com/passlens/passlens/targets/spirv"
)

// builtinBackends is the one list of back ends, in the order in which they are offered.
func builtinBackends() []*targets.Backend {
	return []*targets.Backend{nvptx.Backend(), amdgpu.Backend(), spirv.Backend()}
}
