// Package scaling measures how each whole pipeline's time and memory grow with its input.
package scaling
