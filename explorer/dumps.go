package explorer

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/passlens/passlens/explorer/internal/pipeline"
	"github.com/passlens/passlens/internal/printable"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/passes"
)

// DumpFlags are the flags with which both opt and llc print the code around passes.
type DumpFlags struct {
	PrintBeforeAll bool     `json:"printBeforeAll,omitempty"`
	PrintAfterAll  bool     `json:"printAfterAll,omitempty"`
	PrintBefore    []string `json:"printBefore,omitempty"`
	PrintAfter     []string `json:"printAfter,omitempty"`
}

func (flags DumpFlags) printsBefore(pass *passes.Pass) bool {
	return flags.PrintBeforeAll || slices.Contains(flags.PrintBefore, pass.Name)
}

func (flags DumpFlags) printsAfter(pass *passes.Pass) bool {
	return flags.PrintAfterAll || slices.Contains(flags.PrintAfter, pass.Name)
}

// idleNotices tells of dumps that are asked for and will never come.
func (flags DumpFlags) idleNotices(stages []pipeline.Stage) (found []Notice) {
	for _, name := range slices.Concat(flags.PrintBefore, flags.PrintAfter) {
		if !hasPass(stages, name) {
			found = append(found, Notice{Code: "not-in-pipeline", Message: fmt.Sprintf("Nothing is dumped for '%s', which is not in the pipeline.", name)})
		}
	}
	return found
}

// dumpAsLlc prints each function under llc's header. Assembly is not dumped.
func (p *program) dumpAsLlc(out io.Writer, lister *ir.Lister, when string, pass *passes.Pass) {
	header := "*** IR Dump " + when + " " + pass.Class + " (" + pass.Name + ") ***"
	switch p.level() {
	case IR:
		for _, f := range p.Module.Funcs() {
			if f.HasBody() {
				fmt.Fprintf(out, "%s\n%s", header, lister.Func(f).Text)
			}
		}
	case MachineIR:
		for _, f := range p.Machine.Funcs {
			fmt.Fprintf(out, "# %s:\n%s\n", header, f.List(lister).Text)
		}
	case Assembly:
	}
}

// optDumper prints the IR around passes under opt's headers. It prints nothing that no flag asks for.
type optDumper struct {
	OptRequest
	out    io.Writer
	module *ir.Module
	lister *ir.Lister
	// wholeText is the module's text, if it has been printed since the last pass.
	wholeText string
}

// dump is what a pass runs on, the module or one function, at one moment.
type dump struct {
	// subject completes a header's "on".
	subject  string
	text     string
	filtered bool
}

func (d *optDumper) start() {
	if d.PrintChanged && !d.Quiet {
		fmt.Fprintf(d.out, "*** IR Dump At Start ***\n%s", d.whole())
	}
}

func (d *optDumper) beforePass(pass *passes.Pass) (before []dump) {
	if d.printsBefore(pass) || d.PrintChanged {
		before = d.take(pass)
	}
	return before
}

func (d *optDumper) failedPass(pass *passes.Pass, before []dump) {
	for _, dump := range before {
		d.print(d.printsBefore(pass), "Before", pass, dump)
	}
}

// afterPass prints the dumps from before and after a pass side by side, as if it had taken one function at a time.
func (d *optDumper) afterPass(pass *passes.Pass, before []dump) {
	d.wholeText = ""
	var after []dump
	if d.printsAfter(pass) || d.PrintChanged {
		after = d.take(pass)
	}
	remaining := make(map[string]*dump, len(after))
	for i := range after {
		remaining[after[i].subject] = &after[i]
	}
	for _, was := range before {
		d.print(d.printsBefore(pass), "Before", pass, was)
		if is := remaining[was.subject]; is != nil {
			d.printAfter(pass, *is, was.text != is.text)
			delete(remaining, was.subject)
		} else if d.PrintChanged && !was.filtered {
			fmt.Fprintf(d.out, "*** IR Deleted After %s on %s ***\n", pass.Class, was.subject)
		}
	}
	for _, is := range after {
		if remaining[is.subject] != nil {
			d.printAfter(pass, is, true)
		}
	}
}

func (d *optDumper) printAfter(pass *passes.Pass, after dump, changed bool) {
	d.print(d.printsAfter(pass), "After", pass, after)
	switch header := "*** IR Dump After " + pass.Class + " on " + after.subject; {
	case !d.PrintChanged:
	case changed && !after.filtered:
		fmt.Fprintf(d.out, "%s ***\n%s", header, after.text)
	case d.Quiet:
	case after.filtered:
		fmt.Fprintf(d.out, "%s filtered out ***\n", header)
	default:
		fmt.Fprintf(d.out, "%s omitted because no change ***\n", header)
	}
}

func (d *optDumper) print(wanted bool, when string, pass *passes.Pass, dump dump) {
	if wanted && !dump.filtered {
		fmt.Fprintf(d.out, "; *** IR Dump %s %s on %s ***\n%s", when, pass.Class, dump.subject, dump.text)
	}
}

// take lists what a pass runs on.
func (d *optDumper) take(pass *passes.Pass) (dumps []dump) {
	if pass.Name == verifyPass { // LLVM dumps nothing for it.
		return nil
	}
	if pass.Scope == passes.ModuleScope {
		return []dump{d.takeModule()}
	}
	for _, f := range d.module.Funcs() {
		if !f.HasBody() || skips(pass, f) && !d.IgnoreOptnone {
			continue
		}
		next := dump{subject: printable.String(f.Name()), filtered: !d.selects(f)}
		if f.Name() == "" {
			next.subject = f.String()
		}
		if pass.Scope == passes.CGSCCScope {
			next.subject = "(" + next.subject + ")"
		}
		if !next.filtered {
			next.text = d.function(f)
		}
		dumps = append(dumps, next)
	}
	return dumps
}

func (d *optDumper) takeModule() dump {
	if len(d.FilterFuncs) == 0 {
		return dump{subject: "[module]", text: d.whole()}
	}
	var texts []string
	for _, f := range d.module.Funcs() {
		if d.selects(f) && (len(texts) == 0 || !d.PrintModuleScope) {
			texts = append(texts, d.function(f))
		}
	}
	return dump{"[module]", strings.Join(texts, ""), len(texts) == 0}
}

func (d *optDumper) selects(f *ir.Func) bool {
	return len(d.FilterFuncs) == 0 || slices.Contains(d.FilterFuncs, f.Name())
}

func (d *optDumper) function(f *ir.Func) string {
	if d.PrintModuleScope {
		return d.whole()
	}
	if d.lister == nil {
		d.lister = ir.NewLister(d.module)
		d.lister.Rest() // This numbers the attribute groups in LLVM's order.
	}
	return d.lister.Func(f).Text
}

func (d *optDumper) whole() string {
	if d.wholeText == "" {
		d.wholeText = moduleText(d.module, d.File)
	}
	return d.wholeText
}
