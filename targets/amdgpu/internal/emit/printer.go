package emit

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/ascii"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/passes"
	"github.com/passlens/passlens/targets/amdgpu/internal/code"
	"github.com/passlens/passlens/targets/amdgpu/internal/gcn"
	"github.com/passlens/passlens/targets/amdgpu/internal/isa"
)

func printerPass() *passes.Pass {
	return &passes.Pass{
		Name: "amdgpu-asm-printer", Class: "AMDGPU Assembly Printer",
		Phase: passes.OnMachine, Scope: passes.ModuleScope, Fidelity: passes.OwnChoices, Required: true,
		Purpose:  "Prints assembly, with the descriptor and the metadata that tell the runtime what each kernel needs.",
		OnModule: printModule,
	}
}

type printer struct {
	*mir.Writer
	gcn.Subtarget
	run     *passes.Run
	speller isa.Speller
	output  *mir.Output
	// index numbers the function that is being printed, for its labels.
	index   int
	unnamed map[*ir.Global]int
	usages  map[*ir.Func]*usage
	// callable has the most registers that any function uses which is no kernel.
	callable usage
}

func printModule(r *passes.Run) {
	p := &printer{
		Writer: mir.NewWriter(nil), Subtarget: gcn.SubtargetOf(r.Target, nil), run: r,
		output: &mir.Output{Language: "gcn", Extension: ".s"}, unnamed: map[*ir.Global]int{}, usages: map[*ir.Func]*usage{},
	}
	p.speller = isa.NewSpeller(min(max(p.Generation, 9), 11))
	for _, f := range r.Machine.Funcs {
		r.Enter(f.IR)
		requirePhysical(r, f)
		u := measure(f, code.NotesOf(r, f))
		if p.usages[f.IR] = u; !gcn.Info(f).Entry {
			p.callable.sgprs, p.callable.vgprs = max(p.callable.sgprs, u.sgprs), max(p.callable.vgprs, u.vgprs)
		}
	}
	p.Line("\t.amdgcn_target \"", p.targetID(), "\"")
	p.Line("\t.amdhsa_code_object_version ", strconv.Itoa(p.codeObjectVersion()))
	for _, line := range r.Module.Asm {
		p.Line(line)
	}
	p.finishPart(nil)
	for i, f := range r.Machine.Funcs {
		r.Enter(f.IR)
		p.Writer, p.index = mir.NewWriter(f), i
		p.function(f)
	}
	r.Leave()
	p.variables()
	p.metadata()
	p.finishPart(nil)
	r.Machine.Output = p.output
}

func (p *printer) finishPart(f *mir.Func) {
	p.output.Parts = append(p.output.Parts, mir.Part{Func: f, Listing: p.Listing()})
}

func (p *printer) targetID() string {
	id := "amdgcn-amd-amdhsa--" + p.CPU
	for _, feature := range []string{"sramecc", "xnack"} {
		if on, named := p.run.Target.Feature(feature); named && (p.UnifiedVGPRs || feature == "xnack" && p.Generation == 9) {
			id += ":" + feature + map[bool]string{true: "+", false: "-"}[on]
		}
	}
	return id
}

func (p *printer) codeObjectVersion() int {
	flag, ok := p.run.Module.Flag("amdhsa_code_object_version").(*ir.ValueMD)
	if !ok || ir.IntOf(flag.Value()) == nil {
		return 6
	}
	version := ir.IntOf(flag.Value()).Int64()
	if version != 500 && version != 600 {
		p.refuse(p.run.Module.Named("llvm.module.flags").Nodes[0].Origin, "code object version %d: passlens has 500 and 600", version)
	}
	return int(version / 100)
}

// plainName is a global's name in the object file.
func (p *printer) plainName(g *ir.Global) string {
	name := strings.TrimPrefix(g.Name(), "\x01")
	if name == "" {
		if p.unnamed[g] == 0 {
			p.unnamed[g] = len(p.unnamed) + 1
		}
		name = "__unnamed_" + strconv.Itoa(p.unnamed[g])
	}
	if g.Linkage == ir.Private {
		return ".L" + name
	}
	return name
}

func (p *printer) symbol(g *ir.Global) string { return quoted(p.plainName(g)) }

func isIdentifier(name string) bool {
	return name != "" && !ascii.IsDigit(name[0]) && !strings.ContainsFunc(name, func(c rune) bool {
		return c > 0x7f || c != '.' && c != '$' && !ascii.IsWord(byte(c))
	})
}

func quoted(name string) string {
	if isIdentifier(name) {
		return name
	}
	return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", `\n`).Replace(name) + `"`
}

// declare says who can see a global.
func (p *printer) declare(g *ir.Global) {
	switch {
	case g.Linkage.IsLocal():
	case g.Linkage != ir.External:
		p.Line("\t.weak ", p.symbol(g))
	case !g.IsDeclaration():
		p.Line("\t.globl ", p.symbol(g))
	}
	if g.Visibility != "" && g.Visibility != "default" {
		p.Line("\t.", g.Visibility, " ", p.symbol(g))
	}
}

func (p *printer) function(f *mir.Func) {
	info, name, align := gcn.Info(f), p.symbol(f.IR.Global()), "2"
	if info.Entry {
		align = "8"
	}
	p.Line("")
	p.Line("\t.text")
	p.declare(f.IR.Global())
	p.Line("\t.p2align ", align)
	p.Line("\t.type ", name, ",@function")
	p.Line(name, ":")
	for _, slot := range f.Frame.Objects {
		if p.Text("\t; ").Name(slot.String(), slot).Text(": ").Int(int64(slot.Size)); slot.StackID != "" {
			p.Text(" bytes in a lane").End(slot)
		} else {
			p.Text(" bytes at ").Int(slot.Offset).End(slot)
		}
	}
	for _, b := range f.Blocks {
		if p.Name(p.label(b), b).Text(":"); isIdentifier(b.Name) {
			p.Text(" ; %", b.Name)
		}
		p.End(b)
		for in := range b.Instrs() {
			p.instruction(in)
		}
	}
	end := ".Lfunc_end" + strconv.Itoa(p.index)
	p.Line(end, ":")
	p.Line("\t.size ", name, ", ", end, "-", name)
	if info.Entry {
		p.descriptor(f)
	}
	p.finishPart(f)
}
