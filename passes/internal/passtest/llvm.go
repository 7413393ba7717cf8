package passtest

import (
	"bytes"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/passlens/passlens/internal/tooltest"
	"github.com/passlens/passlens/ir"
)

// Tool runs a program of LLVM 22 on an input, and returns its output. Without it the test is skipped.
func Tool(t testing.TB, name, input string, args ...string) string {
	t.Helper()
	cmd := exec.Command(tooltest.Need(t, name), args...)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%.4000s", name, strings.Join(args, " "), err, &complaints)
	}
	return string(output)
}

// Opt is what LLVM makes of a module.
func Opt(t testing.TB, source, pipeline string) string {
	t.Helper()
	return Tool(t, "opt", source, "-S", "-passes="+pipeline)
}

var groupNumber = regexp.MustCompile(` #\d+`)

// Structure lists the code of a module's functions so that two modules can be compared. It leaves
// out local names, metadata, debug records and attribute groups, and the order of functions, of
// blocks, of phis and of phi entries. It spoils the module.
func Structure(m *ir.Module) []string {
	bodies := map[string][]string{}
	for _, f := range m.Funcs() {
		if f.HasBody() {
			bodies[f.String()] = structureOf(f)
		}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		lines = append(lines, bodies[name]...)
	}
	return lines
}

func structureOf(f *ir.Func) (lines []string) {
	order := f.ReversePostorder()
	for _, p := range f.Params() {
		p.SetName("")
	}
	for b := range f.Blocks() {
		b.SetName("")
		for in := range b.Instrs() {
			in.SetName("")
		}
	}
	for i, b := range order {
		b.MoveAfter(order[max(i-1, 0)])
		b.SetName("b" + strconv.Itoa(i))
	}
	for _, b := range order {
		sortPhis(b)
	}
	for _, line := range ir.NewLister(f.Module()).Func(f).Lines {
		text := line.Text[:line.Attached.Start] + line.Text[line.Attached.End:]
		if line.Kind != ir.RecordLine && line.Kind != ir.CommentLine {
			text, _, _ = strings.Cut(groupNumber.ReplaceAllString(text, ""), "; preds")
			lines = append(lines, text)
		}
	}
	return lines
}

// sortPhis orders each phi's entries by block, and the phis by where their values end up.
func sortPhis(b *ir.Block) {
	var place func(v ir.Value, depth int) string
	place = func(v ir.Value, depth int) string {
		in, ok := v.(*ir.Instr)
		if !ok {
			return ir.NewNamer(b.Func()).Value(v)
		}
		text := in.Block().Name()
		for prev := in; prev != nil && prev.Op != ir.Phi; prev = prev.Prev() {
			text += "+"
		}
		if in.Op == ir.Phi && depth > 0 {
			var parts []string
			for i, from := range in.IncomingBlocks() {
				parts = append(parts, from.Name()+":"+place(in.Operand(i), depth-1))
			}
			slices.Sort(parts)
			text += in.Type().String() + "(" + strings.Join(parts, " ") + ")"
		}
		return text
	}
	phis := slices.Collect(b.Phis())
	keys := map[*ir.Instr]string{}
	for _, phi := range phis {
		blocks := slices.SortedFunc(slices.Values(phi.IncomingBlocks()), func(x, y *ir.Block) int { return strings.Compare(x.Name(), y.Name()) })
		for _, from := range blocks {
			i := phi.IncomingIndex(from)
			phi.AddIncoming(phi.Operand(i), from)
			phi.RemoveIncoming(i)
		}
		var users []string
		for _, use := range phi.Uses() {
			users = append(users, place(use.User, 0))
		}
		slices.Sort(users)
		keys[phi] = place(phi, 3) + strings.Join(users, " ")
	}
	slices.SortStableFunc(phis, func(x, y *ir.Instr) int { return strings.Compare(keys[x], keys[y]) })
	for _, phi := range phis {
		phi.InsertBefore(b.FirstNonPhi())
	}
}
