package ptxrun

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// variable is a declaration in a state space, a parameter included.
type variable struct {
	name, space       string
	unit, size, align uint64
	values            []string
}

type function struct {
	name   string
	params []variable
	result *variable
	locals []variable
	code   []*instr
	labels map[string]int
}

type instr struct {
	text string
	// guard is a predicate, perhaps after a !.
	guard string
	// head is the first word of the mnemonic, types are those words that name a type, and modifiers the others.
	head             string
	types, modifiers []string
	operands         []string
	// declares is set for a .param in a function's body.
	declares *variable
}

// Module is PTX that has been read.
type Module struct {
	variables []variable
	functions []*function
	aliases   map[string]string
}

var (
	ignored     = regexp.MustCompile(`(?m)//.*|^\s*\.(version|target|address_size|file|loc|maxntid|reqntid)\b.*|\.pragma[^;]*;`)
	functionTop = regexp.MustCompile(`^(?:\.\w+\s+)?\.(?:entry|func)\s*(?:\(([^)]*)\))?\s*([\w$]+)\s*\(([^)]*)\)[^;{]*([;{])`)
	declaration = regexp.MustCompile(`(?s)\.(global|const|shared|local|param)\s+(?:\.align (\d+)\s+)?\.[buf](\d+)\s+(?:\.ptr.*\.align \d+\s+)?([\w$]+)(?:\[(\d*)\])?(?:\s*=\s*\{?([^}]*))?`)
	labelled    = regexp.MustCompile(`^([\w$]+)\s*:`)
	typeName    = regexp.MustCompile(`^([busf](8|16|32|64)|bf16|pred)$`)
)

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

type failure struct{ error }

func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case failure:
		*err = cause.error
	default:
		panic(cause)
	}
}

// Parse reads a module. It checks only what it needs to: ptxas is the judge of syntax.
func Parse(text string) (m *Module, err error) {
	defer catch(&err)
	m = &Module{aliases: map[string]string{}}
	for text = ignored.ReplaceAllString(text, ""); ; {
		if text = strings.TrimSpace(text); text == "" {
			return m, nil
		}
		if top := functionTop.FindStringSubmatch(text); top != nil {
			if text = text[len(top[0]):]; top[4] == "{" {
				f := &function{name: top[2], params: parseVariables(top[3]), labels: map[string]int{}}
				if results := parseVariables(top[1]); len(results) > 0 {
					f.result = &results[0]
				}
				text, m.functions = f.parseBody(text), append(m.functions, f)
			}
			continue
		}
		var statement string
		statement, text, _ = strings.Cut(text, ";")
		if names, ok := strings.CutPrefix(statement, ".alias"); ok {
			m.aliases[split(names)[0]] = split(names)[1]
		} else {
			m.variables = append(m.variables, parseVariable(statement))
		}
	}
}

// Signatures has the size and alignment of the result and of each parameter, for each function that is defined.
func (m *Module) Signatures() map[string]string {
	signatures := map[string]string{}
	for _, f := range m.functions {
		if f.result != nil {
			signatures[f.name] = fmt.Sprintf("%d bytes at %d from ", f.result.size, f.result.align)
		}
		for _, param := range f.params {
			signatures[f.name] += fmt.Sprintf("(%d bytes at %d)", param.size, param.align)
		}
	}
	return signatures
}

func parseVariables(list string) (variables []variable) {
	for _, text := range split(list) {
		variables = append(variables, parseVariable(text))
	}
	return variables
}

func parseVariable(text string) variable {
	match := declaration.FindStringSubmatch(text)
	if match == nil {
		failf("no declaration: %.60s", text)
	}
	number := func(text string, otherwise uint64) uint64 {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return n
		}
		return otherwise
	}
	unit := number(match[3], 0) / 8
	return variable{name: match[4], space: match[1], unit: unit, size: unit * number(match[5], 1), align: number(match[2], unit), values: split(match[6])}
}

// parseBody returns what follows the function.
func (f *function) parseBody(text string) string {
	for depth := 1; depth > 0; {
		text = strings.TrimSpace(text)
		if label := labelled.FindStringSubmatch(text); label != nil {
			f.labels[label[1]], text = len(f.code), text[len(label[0]):]
			continue
		}
		switch {
		case text == "":
			failf("%s has no end", f.name)
		case text[0] == '{':
			depth, text = depth+1, text[1:]
			continue
		case text[0] == '}':
			depth, text = depth-1, text[1:]
			continue
		}
		var statement string
		statement, text, _ = strings.Cut(text, ";")
		switch strings.Fields(statement)[0] {
		case ".reg", ".callprototype":
		case ".param":
			slot := parseVariable(statement)
			f.code = append(f.code, &instr{text: statement, declares: &slot})
		case ".local":
			f.locals = append(f.locals, parseVariable(statement))
		default:
			f.code = append(f.code, parseInstr(statement))
		}
	}
	return text
}

func parseInstr(text string) *instr {
	in, fields := &instr{text: text}, strings.Fields(text)
	if guard, ok := strings.CutPrefix(fields[0], "@"); ok {
		in.guard, fields = guard, fields[1:]
	}
	words := strings.Split(fields[0], ".")
	in.head, in.operands = words[0], split(strings.Join(fields[1:], ""))
	for _, word := range words[1:] {
		if typeName.MatchString(word) {
			in.types = append(in.types, word)
		} else {
			in.modifiers = append(in.modifiers, word)
		}
	}
	return in
}

// split cuts a list at the commas that are in no brackets.
func split(list string) (items []string) {
	if strings.TrimSpace(list) == "" {
		return nil
	}
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			depth--
		case c == ',' && depth == 0:
			items, start = append(items, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return items
}

// members are those of an operand in braces or round brackets, or else the operand itself.
func members(operand string) []string { return split(strings.Trim(operand, "{}()")) }
