// Package ascii classifies the bytes of compilers' text.
package ascii

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }
