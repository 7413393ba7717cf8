package web

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
)

// serviceWorker puts the list of a release's files in front of the built script.
// Every release thus has another worker, which is how a browser learns of it.
func (s *Site) serviceWorker(assets map[string][]byte) []byte {
	var names []string
	for name := range assets {
		if extension := path.Ext(name); extension != ".br" && extension != ".gz" && name != workerFile {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	// The explorer comes last: once it is in the cache, all is.
	manifest, _ := json.Marshal(map[string]any{"release": s.version, "assets": names, "pages": []string{licensesFile, embedFile, ""}})
	return fmt.Appendf(nil, "const manifest = %s;\n%s", manifest, assets[workerFile])
}
