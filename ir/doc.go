// Package ir models LLVM 22's intermediate representation, and prints it.
//
// A Module owns its types, constants and attribute sets, which are interned and compare
// with ==. Every instruction is an Instr. Instructions and parameters know their users,
// so operands change only through methods; each such edit raises Func.Version.
//
// Parameters, blocks, instructions and debug records have an id that is dense in their
// function and never reused, and an Origin: the input lines that they come from. These let a
// viewer follow a value through passes.
//
// Exported fields of types, constants and attributes are for reading only.
package ir
