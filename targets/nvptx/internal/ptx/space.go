package ptx

import "github.com/passlens/passlens/ir"

// The address spaces.
const (
	Generic       uint32 = 0
	Global        uint32 = 1
	Shared        uint32 = 3
	Const         uint32 = 4
	Local         uint32 = 5
	SharedCluster uint32 = 7
	Param         uint32 = 101
)

// StateSpace is PTX's word for an address space, with its dot. That of Generic is empty.
func StateSpace(space uint32) (word string, known bool) {
	switch space {
	case Generic:
		return "", true
	case Global:
		return ".global", true
	case Shared:
		return ".shared", true
	case Const:
		return ".const", true
	case Local:
		return ".local", true
	case SharedCluster:
		return ".shared::cluster", true
	case Param:
		return ".param", true
	}
	return "", false
}

// Home is the space that a global's symbol is an address in. PTX has no generic variables, so those live in Global.
func Home(g *ir.Global) uint32 {
	if space := g.Type().AddrSpace; space != Generic || g.Kind != ir.VarGlobal {
		return space
	}
	return Global
}
