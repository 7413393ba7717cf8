// Package clang embeds the clang that runs in the page, unless the build leaves it out. It is a package of its own so that
// a change to the viewer does not make Go compile these large files in again.
package clang

import "embed"

// Files has files/NOTICE, and what pack.mjs puts in files/VERSION.
//
//go:embed files
var Files embed.FS
