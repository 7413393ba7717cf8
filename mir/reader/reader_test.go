package reader_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/mir"
	"github.com/passlens/passlens/mir/reader"
)

// toy has the registers whose names begin with r, and pairs such as r0_r1.
type toy struct{}

func (toy) Opcode(name string) *mir.Opcode {
	traits := map[string]mir.Traits{"JUMP": mir.Terminator | mir.Branch | mir.Barrier, "IF": mir.Terminator | mir.Branch, "RET": mir.Terminator | mir.Barrier}
	return &mir.Opcode{Name: name, Traits: traits[name]}
}

func (toy) IsRegister(name string) bool { return strings.HasPrefix(name, "r") }

func (toy) Lanes(register string, mask uint64) (parts []string) {
	for i, part := range strings.Split(register, "_") {
		if mask>>i&1 != 0 && strings.HasPrefix(part, "r") {
			parts = append(parts, part)
		}
	}
	return parts
}

func (toy) Finish(*mir.Func, *reader.Node) {}

func read(source string) (*mir.Module, error) {
	file, err := reader.Open([]byte(source), "")
	if err != nil {
		return nil, err
	}
	return file.Machine(toy{})
}

func file(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRead(t *testing.T, source string) *mir.Module {
	t.Helper()
	m, err := read(source)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, source)
	}
	return m
}

func TestEverythingIsCarried(t *testing.T) {
	source, want := file(t, "everything.mir"), file(t, "everything.printed.mir")
	for name, variant := range map[string]string{
		"as it is":        source,
		"CRLF":            strings.ReplaceAll(source, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(source, "\n", "\r"),
		"byte order mark": "\uFEFF" + source,
		"tabs":            regexp.MustCompile(`\n    ([A-Z%])`).ReplaceAllString(source, "\n\t$1"),
		"trailing blanks": strings.ReplaceAll(source, "\n", " \n"),
		"no last line":    strings.TrimSuffix(source, "\n...\n"),
	} {
		if !reader.IsMIR([]byte(variant)) {
			t.Errorf("%s: not recognised", name)
		}
		if diff := cmp.Diff(want, mustRead(t, variant).Text()); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOddKeysAndValuesAreReadBackAsTheyWerePrinted(t *testing.T) {
	for _, odd := range []string{`'a, b'`, `"a\nb"`, `''`, `'- a'`, `'...'`, `'a: b'`, `'| a'`, `'a #b'`, `a, b`, `a]`, `!DIExpression(1, 2)`} {
		source := strings.ReplaceAll("---\nname: f\nX: X\nmore:\n  X: X\n  list:\n    - X: X\nstack:\n  - id: 0\n    size: 4\n    stack-id: X\n    X: X\nbody: |\n  bb.0:\n    RET\n", "X", odd)
		first := mustRead(t, source)
		again := mustRead(t, first.Text())
		if diff := cmp.Diff(first.Text(), again.Text()); diff != "" || first.Funcs[0].Frame.Objects[0].StackID != again.Funcs[0].Frame.Objects[0].StackID {
			t.Errorf("%s: %s", odd, diff)
		}
	}
}

func TestIRIsNotMIR(t *testing.T) {
	for _, source := range []string{"", "; ---\n", "define void @f() {\nname:\n  ret void\n}", "#include <stdio.h>\nint main() {}"} {
		if reader.IsMIR([]byte(source)) {
			t.Errorf("%q is taken for MIR", source)
		}
	}
}

func TestLinesAreThoseOfTheFile(t *testing.T) {
	source := file(t, "everything.mir")
	m, lines := mustRead(t, source), strings.Split(source, "\n")
	f := m.Funcs[0]
	for text, e := range map[string]ir.Entity{
		"alloca i32": f.IR.Entry().First(), "bb.0.entry": f.Blocks[0], "COPY": f.Blocks[0].First(), "name: x": f.Frame.Objects[2],
	} {
		if line := lines[ir.PosOf(e).Line-1]; !strings.Contains(line, text) {
			t.Errorf("%s is said to be on the line %q", text, line)
		}
	}
	if f.Frame.Objects[2].Value != f.IR.Entry().First() {
		t.Error("the stack object does not know its alloca")
	}
}

func TestMistakes(t *testing.T) {
	const head, body = "---\nname: f\n", "body: |\n  bb.0:\n    "
	// The mistake is where the § is.
	for _, c := range [][2]string{
		{"--- |\n  define void @f() {\n    §bogus\n  }\n...\n", "instruction"},
		{"§--- |\n  define void @f() { ret void }\n...\n", "no machine function"},
		{"--- |\n  declare void @f()\n...\n---\nname: §f\n" + body, "does not define @f"},
		{"--- |\n  define void @f() { ret void }\n" + head + body + "\n---\nname: §f\n" + body, "defined twice"},
		{"---\n§body: |\n  bb.0:\n", "needs a name"},
		{"---\nname: §f\n", "needs 'body: |'"},
		{head + "§no colon\n", "a key and a colon"},
		{head + "a: 1\n   §b: 2\n", "indented"},
		{head + "a:\n  b: 1\n\t§c: 2\n", "with a tab"},
		{head + "a: [] §b\n", "end of the line"},
		{head + "a: §'open\n", "quote is not closed"},
		{head + "a: §[ 1,\n...\n", "never closed"},
		{head + "a: { b: 1 §]\n", "expected ',' or '}'"},
		{head + "a: " + strings.Repeat("[", 255) + "§[[", "limit of 256"},
		{head + "registers:\n  - { id: 0, class: §'a, b' }\n" + body, "register class"},
		{head + "stack: §7\n" + body, "expected a list"},
		{head + "stack: [ §{ id: 0 } ]\n" + body, "needs the key 'size'"},
		{head + "stack: [ { id: 0, size: §-4 } ]\n" + body, "a number from 0"},
		{head + "stack: [ { id: 0, size: 4, alignment: §3 } ]\n" + body, "power of two"},
		{head + "stack: [ { id: 0, size: 4 }, §{ id: 0, size: 4 } ]\n" + body, "two stack objects"},
		{head + "stack: [ { id: 0, size: 4, name: §x } ]\n" + body, "no alloca called %x"},
		{head + "body: |\n  §NOP\n", "block's label"},
		{head + body + "NOP\n  §bb.0:\n", "two blocks"},
		{head + body + "JUMP %bb.§7", "no block %bb.7"},
		{head + body + "NOP §%stack.0", "no stack object %stack.0"},
		{head + body + "NOP :: (load (s32) from §%stack.3)", "no stack object %stack.3"},
		{head + body + "NOP $§x0", "no register $x0"},
		{head + body + "NOP §@g", "has no @g"},
		{head + body + "NOP §!3", "!3 is not defined"},
		{head + body + "NOP debug-location §!{}", "DILocation"},
		{head + body + "NOP §kiled $r0", "found 'kiled'"},
		{head + body + "NOP $r0 §$r1", "expected ','"},
		{head + body + "NOP §1 2", "expected an integer"},
		{head + body + "NOP killed§, 1", "expected a register"},
		{head + body + "NOP killed;§", "expected a register"},
		{head + body + "NOP 1,§", "expected an operand"},
		{head + body + "$r0 §NOP", "expected '='"},
		{head + body + "$r0 = §nop", "expected an opcode"},
		{head + body + "%§99999999999 = NOP", "a number from 0"},
		{head + body + "NOP &§\"open", "quote is not closed"},
		{head + body + "§BUNDLE {\n      NOP\n", "never closed"},
		{head + body + "RET\n§    NOP", "follows a terminator"},
		{head + body + "NOP\n§    NOP %3", "never defined"},
	} {
		before, after, _ := strings.Cut(c[0], "§")
		want := strconv.Itoa(strings.Count(before, "\n")+1) + ":" + strconv.Itoa(len(before)-strings.LastIndex(before, "\n")) + ": "
		if _, err := read(before + after); err == nil || !strings.HasPrefix(err.Error(), want) || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %s%s, in:\n%s", err, want, c[1], c[0])
		}
	}
}

// checkAnyText holds for every input: it is turned down with a position, or it can be printed.
func checkAnyText(t *testing.T, source string) (valid bool) {
	m, err := read(source)
	if err != nil {
		var positioned *ir.Error
		if !errors.As(err, &positioned) || positioned.Line < 1 {
			t.Fatalf("%v has no position, in:\n%s", err, source)
		}
		return false
	}
	if printed := m.Text(); !strings.Contains(printed, "\n---\nname:") {
		t.Fatalf("no function is printed for:\n%s", source)
	}
	return true
}

func TestDamagedFiles(t *testing.T) {
	random, valid := rand.New(rand.NewPCG(1, 2)), 0
	words := regexp.MustCompile(`[-\w.$@%!#]+|\s+|.`).FindAllString(file(t, "everything.mir"), -1)
	for range 3000 {
		damaged, at := slices.Clone(words), random.IntN(len(words))
		damaged[at] = []string{"", words[random.IntN(len(words))], words[at] + " " + words[random.IntN(len(words))]}[random.IntN(3)]
		if source := strings.Join(damaged, ""); checkAnyText(t, source) {
			valid++
		}
	}
	if valid < 100 || valid > 2900 {
		t.Errorf("%d of the damaged files are valid, so one side is hardly tested", valid)
	}
}

func TestPrintedTextIsReadAgain(t *testing.T) {
	printed := file(t, "everything.printed.mir")
	again := mustRead(t, printed).Text()
	// Fixed objects are numbered from the last each time, as in LLVM.
	if diff := cmp.Diff(printed, mustRead(t, again).Text()); diff != "" {
		t.Error(diff)
	}
}
