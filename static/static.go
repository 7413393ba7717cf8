// Package static embeds what `make build` makes for the browser: the viewer, its styles and the engine.
package static

import (
	"embed"
	"errors"
	"io/fs"

	"github.com/passlens/passlens/static/internal/clang"
)

// The whole folder is named, since a pattern must match a file even when nothing is built.
//
//go:embed assets
var assets embed.FS

// ErrNotBuilt is the error of a program that was compiled by `go build` or `go install` alone.
var ErrNotBuilt = errors.New("this passlens was compiled without the viewer and the WebAssembly engine; " +
	"run `make build` or `make install` in its source folder")

// Built holds the built files, each also with .br and .gz added to its name.
func Built() (fs.FS, error) {
	for _, name := range []string{"app.js", "engine.wasm"} {
		if _, err := fs.Stat(assets, "assets/built/"+name); err != nil {
			return nil, ErrNotBuilt
		}
	}
	return fs.Sub(assets, "assets/built")
}

// Engine is the WebAssembly engine, byte for byte as browsers get it.
func Engine() ([]byte, error) {
	binary, err := assets.ReadFile("assets/built/engine.wasm")
	if err != nil {
		return nil, ErrNotBuilt
	}
	return binary, nil
}

// Clang holds the clang for the page, in a folder named for its version. A build with CLANG=no has no such folder.
func Clang() fs.FS {
	files, _ := fs.Sub(clang.Files, "files") // Only a malformed name fails.
	return files
}
