package ipo

import "github.com/passlens/passlens/ir"

func callsItself(f *ir.Func) bool {
	for in := range f.Instrs() {
		if in.CalledFunc() == f {
			return true
		}
	}
	return false
}

func countInstrs(f *ir.Func) (count int) {
	for range f.Instrs() {
		count++
	}
	return count
}
