package pipeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/passlens/passlens/internal/diag"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/passes"
)

var managers = []string{"module", "cgscc", "function", "loop", "loop-mssa"}

// managerOptions only steer LLVM's caching of analyses. Its -print-pipeline-passes writes them.
var managerOptions = []string{"eager-inv", "no-rerun"}

// Parse reads pipeline text. Any pass may stand in any manager, and spaces and spare commas
// are ignored. An error is a *diag.Error on line 1, whose column counts characters of the text.
func Parse(text string, known []*passes.Pass) (stages []Stage, err error) {
	defer diag.Catch(&err)
	p := &parser{text: text, known: known}
	p.list(0)
	if next := p.peek(); next.text != "" {
		panic(p.errorAt(next, "this ')' closes nothing"))
	}
	return p.stages, nil
}

type parser struct {
	text   string
	at     int
	known  []*passes.Pass
	stages []Stage
}

// token is a word, one punctuation mark, or empty at the end of the text.
type token struct {
	text  string
	start int
}

const punctuation = ",()<>;"

func (t token) isWord() bool { return t.text != "" && !strings.Contains(punctuation, t.text[:1]) }

func (t token) String() string {
	if t.text == "" {
		return "the end of the pipeline"
	}
	return fmt.Sprintf("'%.60s'", t.text)
}

// isBlank takes in the byte order mark and the space of no width, which come along when text is copied.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func (p *parser) peek() token {
	rest := strings.TrimLeftFunc(p.text[p.at:], isBlank)
	length := strings.IndexFunc(rest, func(r rune) bool { return isBlank(r) || strings.ContainsRune(punctuation, r) })
	if length < 0 {
		length = len(rest)
	} else {
		length = max(length, 1)
	}
	return token{rest[:length], len(p.text) - len(rest)}
}

func (p *parser) next() token {
	t := p.peek()
	p.at = t.start + len(t.text)
	return t
}

func (p *parser) accept(mark string) bool {
	return p.peek().text == mark && p.next().text == mark
}

func (p *parser) errorAt(t token, format string, args ...any) *diag.Error {
	err := diag.Errorf(diag.Pos{Line: 1, Column: utf8.RuneCountInString(p.text[:t.start]) + 1}, format, args...)
	err.Length = utf8.RuneCountInString(t.text)
	return err
}

// list reads up to a closing parenthesis or the end.
func (p *parser) list(depth int) {
	for separated := true; ; {
		switch t := p.peek(); {
		case t.text == "" || t.text == ")":
			return
		case p.accept(","):
			separated = true
		case !separated:
			panic(p.errorAt(t, "expected ',' before %v", t))
		case !t.isWord():
			panic(p.errorAt(t, "expected the name of a pass, not %v", t))
		default:
			p.element(depth)
			separated = false
		}
	}
}

func (p *parser) element(depth int) {
	name := p.next()
	if slices.Contains(managers, name.text) {
		p.manager(name, depth)
		return
	}
	index := slices.IndexFunc(p.known, func(pass *passes.Pass) bool { return pass.Name == name.text })
	if index < 0 {
		panic(p.unknownPass(name))
	}
	if len(p.stages) == limits.Passes {
		panic(p.errorAt(name, "the pipeline is longer than the limit of %d passes", limits.Passes))
	}
	stage := Stage{Pass: p.known[index]}
	for _, word := range p.options() {
		p.checkOption(stage.Pass, word)
		stage.Options = append(stage.Options, word.text)
	}
	p.stages = append(p.stages, stage)
}

func (p *parser) manager(name token, depth int) {
	if depth == limits.Nesting {
		panic(p.errorAt(name, "the pipeline is nested deeper than the limit of %d levels", limits.Nesting))
	}
	for _, word := range p.options() {
		if !slices.Contains(managerOptions, word.text) {
			panic(p.errorAt(word, "%v has no option %v", name, word))
		}
	}
	open := p.next()
	if open.text != "(" {
		panic(p.errorAt(open, "expected '(' after %v, not %v", name, open))
	}
	first := len(p.stages)
	p.list(depth + 1)
	inside := p.stages[first:]
	// LLVM has no module pass in a cgscc(...), so a list that has one is simply run in order.
	hasModulePass := slices.ContainsFunc(inside, func(s Stage) bool { return s.Pass.Scope == passes.ModuleScope })
	if name.text == "cgscc" && len(inside) > 1 && slices.ContainsFunc(inside, isSplit) && !hasModulePass {
		for i := range inside {
			inside[i].Group = first + 1
		}
	}
	if !p.accept(")") {
		panic(p.errorAt(open, "this '(' is never closed"))
	}
}

func (p *parser) options() []token {
	open := p.peek()
	if !p.accept("<") {
		return nil
	}
	var words []token
	for {
		switch t := p.next(); {
		case t.isWord():
			words = append(words, t)
		case t.text == ">":
			return words
		case t.text == "":
			panic(p.errorAt(open, "this '<' is never closed"))
		case t.text != ";":
			panic(p.errorAt(t, "expected ';' or '>' among the options, not %v", t))
		}
	}
}

func (p *parser) checkOption(pass *passes.Pass, word token) {
	name, value, hasValue := strings.Cut(word.text, "=")
	switch option := findOption(pass, name); {
	case option == nil:
		var names []string
		for _, option := range pass.Options {
			names = append(names, option.Name)
		}
		err := p.errorAt(word, "%s has no option %v", pass.Name, word)
		if llvmHasOption(pass.Name, name) {
			err = p.errorAt(word, "unsupported option %v: LLVM's %s has it, and passlens's does not", word, pass.Name)
		} else if near := diag.Nearest(name, names); near != "" {
			err.Message += "; did you mean '" + near + "'?"
		}
		if len(names) > 0 {
			err.Hint = "The options of " + pass.Name + " are: " + strings.Join(names, ", ") + "."
		}
		panic(err)
	case option.Number:
		if _, err := strconv.ParseUint(value, 10, 31); err != nil {
			panic(p.errorAt(word, "'%s' needs a whole number, as in %[1]s=4", name))
		}
	case hasValue:
		panic(p.errorAt(word, "'%s' takes no value", name))
	}
}

func (p *parser) unknownPass(name token) *diag.Error {
	var ours []string
	for _, pass := range p.known {
		ours = append(ours, pass.Name)
	}
	err := p.errorAt(name, "unknown pass %v", name)
	err.Hint = "passlens has: " + strings.Join(ours, ", ") + "."
	switch llvm := llvmNames(); {
	case name.text == "default" || strings.HasSuffix(name.text, "lto") || strings.HasSuffix(name.text, "lto-pre-link"):
		p.options()
		whole := token{p.text[name.start:p.at], name.start}
		err.Message, err.Length = "unsupported pipeline "+whole.String()+": it needs passes that passlens lacks", utf8.RuneCountInString(whole.text)
	case slices.Contains(llvm, name.text):
		err.Message = "unsupported pass " + name.String() + ": LLVM has it, and passlens does not"
	case strings.HasPrefix(strings.TrimLeft(name.text, "-"), "passes="):
		err.Hint = "Give only what follows passes=."
	default:
		if near := diag.Nearest(name.text, slices.Concat(ours, managers)); near != "" {
			err.Message += "; did you mean '" + near + "'?"
		} else if near := diag.Nearest(name.text, llvm); near != "" {
			err.Message += "; LLVM has '" + near + "', and passlens does not"
		}
	}
	return err
}
