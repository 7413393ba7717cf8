package reader

import (
	"errors"
	"strings"

	"github.com/passlens/passlens/internal/diag"
)

// notText recognises the binary files that people open by mistake.
func notText(text string) error {
	err := &diag.Error{Pos: diag.Pos{Line: 1, Column: 1}, Length: 1}
	starts := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(text, prefix) {
				return true
			}
		}
		return false
	}
	switch {
	// Pasting turns the bytes of the magic number into replacement or Latin-1 characters.
	case starts("BC\xC0\xDE", "\xDE\xC0\x17\x0B", "BC\uFFFD\uFFFD", "BCÀÞ"):
		err.Message, err.Hint = "this is LLVM bitcode, and passlens reads IR as text", "Turn it into text first:"
		err.Command = "llvm-dis input.bc -o input.ll"
	case starts("\xFF\xFE", "\xFE\xFF"), len(text) >= 4 && text[0] != 0 && text[1] == 0 && text[2] != 0 && text[3] == 0:
		err.Message = "this file is UTF-16, and passlens reads UTF-8"
		err.Hint = "PowerShell's > and 2> write UTF-16. Have the compiler write the file with -o, redirect in cmd.exe, or save it again as UTF-8."
	case starts("\x7FELF", "\xCF\xFA\xED\xFE", "\x00asm"):
		err.Message, err.Hint = "this is machine code, and passlens reads LLVM IR", "Have the compiler write IR:"
		err.Command = "clang -S -emit-llvm input.c"
	default:
		return nil
	}
	return err
}

// explainOtherLanguage replaces the error for text that is not IR at all.
func explainOtherLanguage(text string, cause error) error {
	var err *diag.Error
	if !errors.As(cause, &err) {
		return cause
	}
	const options = "-O2 -g -fno-discard-value-names -Xclang -disable-llvm-passes -S -emit-llvm"
	language, command := "", ""
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.NewReplacer("(", " ( ", "<", " < ", "*", " * ").Replace(line))
		if len(words) == 0 {
			continue
		}
		switch words[0] {
		case "define", "declare", "target", "source_filename":
			return cause
		case "fn", "pub", "impl", "use":
			language, command = "Rust", "rustc --emit=llvm-ir --crate-type=lib input.rs"
		case "template", "namespace", "class", "using", "co_await", "co_return", "co_yield":
			language, command = "C++", "clang++ -std=c++20 "+options+" input.cpp"
		case "#include", "#define", "#pragma", "#ifndef", "typedef", "struct", "static", "extern", "int", "void", "char",
			"long", "unsigned", "bool", "auto", "const", "float", "double", "return":
			if language == "" && strings.ContainsAny(line, "#;{(") {
				language, command = "C or C++", "clang "+options+" input.c"
			}
		}
	}
	if language == "" {
		return cause
	}
	return &diag.Error{
		Pos: err.Pos, Message: "this looks like " + language + " source, and passlens reads LLVM IR",
		Hint: "Compile it to IR, and open the .ll file:", Command: command,
	}
}
