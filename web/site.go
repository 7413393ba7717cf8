// Package web makes the explorer's site, and serves it or writes it out as static files.
// Nothing here compiles or stores a user's input: that is done in the browser.
package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
)

//go:generate go tool templ generate

// contentPolicy lets the page load from its own origin and from nowhere else.
const contentPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self' data:; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"

const (
	indexFile    = "index.html"
	embedFile    = "embed.html"
	licensesFile = "licenses.txt"
	workerFile   = "offline.js"
)

// Site is every file of the explorer.
type Site struct {
	// files are keyed by their paths, which have no leading slash.
	files map[string][]byte
	// version is a hash of the built files. It names their folder, so that they can be cached for ever.
	version string
	// clang has the files that are named in clangFiles, which are too large to hold a copy of.
	clang      fs.FS
	clangFiles []string
}

// NewSite makes the pages for the files of static.Built.
func NewSite(built fs.FS) (*Site, error) {
	assets, hash := map[string][]byte{}, sha256.New()
	err := fs.WalkDir(built, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		assets[name], err = fs.ReadFile(built, name)
		hash.Write(fmt.Appendf(nil, "%s %d\n", name, len(assets[name])))
		hash.Write(assets[name])
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the built files: %w", err)
	}
	site := &Site{files: map[string][]byte{}, version: fmt.Sprintf("%x", hash.Sum(nil)[:6])}
	for name, content := range assets {
		site.files[site.assetFolder()+name] = content
	}
	for _, name := range []string{indexFile, embedFile} {
		var page bytes.Buffer
		if err := shell(site.assetFolder(), name == embedFile).Render(context.Background(), &page); err != nil {
			return nil, err
		}
		site.files[name] = page.Bytes()
	}
	site.files[licensesFile], site.files[workerFile] = assets[licensesFile], site.serviceWorker(assets)
	return site, nil
}

func (s *Site) assetFolder() string { return "assets/" + s.version + "/" }
