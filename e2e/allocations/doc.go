// Package allocations holds the compiler to counts of allocations, which unlike times are the same on every machine.
// Its benchmarks are for profiles.
package allocations
