// Package codegen has the passes and rules that several back ends share.
package codegen
