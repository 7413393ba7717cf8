package web

import (
	"io/fs"
	"net/http"
	"slices"
	"strings"
)

// clangFolder is outside the folder of assets, so that a new release of the site does not make browsers fetch clang again.
const clangFolder = "clang/"

// AddClang adds the files of static.Clang.
func (s *Site) AddClang(files fs.FS) (err error) {
	s.clang = files
	s.clangFiles, err = fs.Glob(files, "*/*")
	return err
}

// serveClang sends one of clang's files, if the name is that of one.
func (s *Site) serveClang(w http.ResponseWriter, r *http.Request, name string) bool {
	name, isUnder := strings.CutPrefix(name, clangFolder)
	if !isUnder || !slices.Contains(s.clangFiles, name) {
		return false
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", cacheForEver)
	http.ServeFileFS(w, r, s.clang, name)
	return true
}
