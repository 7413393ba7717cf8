package web

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Export writes the site into a folder, which it makes if need be. It removes nothing, so tabs
// that are open on an earlier export keep working.
func (s *Site) Export(folder string) error {
	for _, name := range s.clangFiles {
		content, err := fs.ReadFile(s.clang, name)
		if err == nil {
			err = writeUnder(folder, clangFolder+name, content)
		}
		if err != nil {
			return err
		}
	}
	assets := slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool { return !strings.HasPrefix(name, s.assetFolder()) })
	// A live server must never offer a file before those that it loads.
	for _, name := range append(assets, licensesFile, embedFile, indexFile, workerFile) {
		if err := writeUnder(folder, name, s.files[name]); err != nil {
			return err
		}
	}
	return nil
}

func writeUnder(folder, name string, content []byte) error {
	path := filepath.Join(folder, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
