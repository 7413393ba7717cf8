package asm

import (
	"strconv"
	"strings"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/targets/nvptx/internal/ptx"
)

// prototype is the head of f under the name of g, which is f or an alias of it.
// If eachLine is given, it gets all lines but the last, each with the parameter that it declares or nil.
func (p *printer) prototype(g *ir.Global, f *ir.Func, eachLine func(string, *ir.Param)) string {
	kernel, signature := p.abi.IsKernel(f), p.abi.SignatureOf(f)
	if !signature.Fits() {
		p.refuse(g, "parameter or result with a size or an alignment of 2 GiB or more")
	}
	head := p.linkage(g) + ".func "
	if kernel {
		head = p.linkage(g) + ".entry "
	} else if signature.Result != nil {
		head += "(" + signature.Result.Declaration(ptx.ResultName) + ") "
	}
	head += p.symbol(g) + "("
	var text strings.Builder
	if eachLine == nil {
		eachLine = func(line string, _ *ir.Param) { text.WriteString(line + "\n") }
	}
	for i, slot := range signature.Params {
		if i == 0 {
			eachLine(head, nil)
			head = ""
		}
		name := p.abi.ParamName(f, i)
		line := slot.Declaration(name)
		if kernel && slot.Scalar {
			line = ".param " + p.kernelParamType(f.Params()[i], slot) + " " + name
		}
		if i+1 < len(signature.Params) {
			line += ","
		}
		eachLine("\t"+line, f.Params()[i])
	}
	text.WriteString(head + ")")
	if !kernel && signature.Result == nil && f.HasAttr("noreturn") && p.target.Has(ptx.NoReturn) {
		text.WriteString(" .noreturn")
	}
	return text.String()
}

// kernelParamType says what a number is, and what a pointer points to.
func (p *printer) kernelParamType(param *ir.Param, slot ptx.Slot) string {
	t, width := param.Type(), decimal(8*slot.Size)
	switch {
	case t.IsFloat():
		return ".f" + width
	case !t.IsPtr():
		return ".u" + width
	}
	text := ".u" + width + " .ptr"
	if space, _ := ptx.StateSpace(t.AddrSpace); space != "" && t.AddrSpace <= ptx.Local {
		text += " " + space
	}
	align, _ := param.Attrs().Get("align")
	return text + p.alignment(param.Func().Global(), max(align.Int, 1))
}

// launchDirectives are a kernel's bounds on how it is launched.
func (p *printer) launchDirectives(f *ir.Func) (lines []string) {
	add := func(directive string, numbers []string) {
		if len(numbers) > 0 {
			lines = append(lines, directive+" "+strings.Join(numbers, ", "))
		}
	}
	add(".reqntid", p.launchBound(f, "reqntid", "reqntid"))
	add(".maxntid", p.launchBound(f, "maxntid", "maxntid"))
	add(".minnctapersm", p.launchBound(f, "minctasm", ""))
	add(".maxnreg", p.launchBound(f, "maxnreg", ""))
	if p.target.SM < 90 {
		return lines
	}
	if cluster := p.launchBound(f, "cluster_dim", "cluster_dim_"); len(cluster) > 0 {
		if lines = append(lines, ".explicitcluster"); cluster[0] != "0" {
			add(".reqnctapercluster", cluster)
		}
	}
	add(".maxclusterrank", p.launchBound(f, "maxclusterrank", ""))
	return lines
}

// launchBound reads the attribute "nvvm.name", or else the old annotations: name, or an axis after a prefix.
func (p *printer) launchBound(f *ir.Func, name, axisPrefix string) (numbers []string) {
	if attr, ok := f.Attrs().Fn.GetQuoted("nvvm." + name); ok {
		for text := range strings.SplitSeq(attr.Text, ",") {
			n, err := strconv.ParseUint(strings.TrimSpace(text), 0, 32)
			if numbers = append(numbers, decimal(n)); err != nil || len(numbers) > 3 || len(numbers) > 1 && axisPrefix == "" {
				p.refuse(f.Global(), "value %.40q of nvvm.%s", attr.Text, name)
			}
		}
		return numbers
	}
	keys := []string{name}
	if axisPrefix != "" {
		keys = []string{axisPrefix + "x", axisPrefix + "y", axisPrefix + "z"}
	}
	for axis, key := range keys {
		if stated := p.abi.Annotated(f.Global(), key); len(stated) > 0 {
			for len(numbers) < axis {
				numbers = append(numbers, "1")
			}
			numbers = append(numbers, decimal(stated[0]))
		}
	}
	return numbers
}
