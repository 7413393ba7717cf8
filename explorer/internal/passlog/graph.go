package passlog

import (
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
)

// standIn is a line of a listing as an entity.
type standIn struct {
	f  *ir.Func
	id int32
}

func (s standIn) ID() int           { return int(s.id) }
func (s standIn) Func() *ir.Func    { return s.f }
func (s standIn) Origin() ir.Origin { return 1 }
func (s standIn) Name() string      { return "" }

var anything = &mir.Opcode{}

// Skeleton is a function with the blocks, edges, definitions and uses of a listing, under the listing's ids,
// so that it can be asked for dominators, loops and live values. entry is the id of a first block with no label.
func Skeleton(lines []ir.Line, entry int32) *mir.Func {
	m := ir.NewModule()
	s := &skeleton{Func: mir.NewModule(m).NewFunc(m.TopLevel()), blocks: map[int32]*mir.Block{}, regs: map[int32]*mir.Reg{}}
	homes := make([]*mir.Block, len(lines))
	var home *mir.Block
	for i, line := range lines {
		switch {
		case line.Kind == ir.LabelLine:
			home = s.addBlock(line.ID)
		case home == nil && isEntity(line.Kind) && !strings.HasPrefix(line.Text, "  fi#"):
			home = s.addBlock(entry)
		}
		homes[i] = home
	}
	for i, line := range lines {
		switch {
		case homes[i] == nil:
		case line.Kind == ir.InstrLine || line.Kind == ir.RecordLine:
			s.addInstr(homes[i], &line)
		case strings.HasPrefix(line.Text, "  successors:"):
			for _, name := range line.Names {
				s.addEdge(homes[i], name)
			}
		}
	}
	return s.Func
}

type skeleton struct {
	*mir.Func
	blocks map[int32]*mir.Block
	regs   map[int32]*mir.Reg
}

func (s *skeleton) addBlock(id int32) *mir.Block {
	s.blocks[id] = s.LowerBlock(standIn{s.IR, id})
	return s.blocks[id]
}

func (s *skeleton) addEdge(from *mir.Block, name ir.NameSpan) {
	if to := s.blocks[name.ID]; to != nil {
		from.AddSucc(to)
	}
}

func (s *skeleton) addInstr(b *mir.Block, line *ir.Line) {
	in := b.Last()
	if in == nil || in.ID() != int(line.ID) {
		in = mir.AtEnd(b).Lower(standIn{s.IR, line.ID}).Instr(anything)
	}
	equals := strings.Index(line.Text, " = ")
	if operation := line.Text[equals+1:]; strings.HasPrefix(operation, "= phi ") || strings.HasPrefix(operation, "= PHI ") {
		in.Op = mir.Phi
	}
	for i, name := range line.Names {
		if s.regs[name.ID] == nil {
			s.regs[name.ID] = s.NewReg("")
		}
		switch reg := s.regs[name.ID]; {
		case line.Kind == ir.RecordLine:
		case strings.HasSuffix(line.Text[:name.Start], "label "):
			s.addEdge(b, name)
		case s.blocks[name.ID] != nil:
		case int(name.Start) < equals:
			in.Operands = append(in.Operands, mir.Def(reg))
		case in.Op != mir.Phi:
			in.Operands = append(in.Operands, mir.Use(reg))
		case i+1 < len(line.Names) && s.blocks[line.Names[i+1].ID] != nil:
			in.Operands = append(in.Operands, mir.Use(reg), mir.Label(s.blocks[line.Names[i+1].ID]))
		}
	}
}
