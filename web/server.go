package web

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// contentTypes is not left to the system's table, which may be wrong about scripts or lack WebAssembly.
var contentTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
	".wasm": "application/wasm",
}

const cacheForEver = "public, max-age=31536000, immutable"

// encodings are the compressed copies that a file may have, the smallest first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

// ServeHTTP sends a file of the site, compressed if the client accepts that.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "passlens only serves files", http.StatusMethodNotAllowed)
		return
	}
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexFile)
	if s.serveClang(w, r, name) {
		return
	}
	content, found := s.files[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream"))
	header.Set("Vary", "Accept-Encoding")
	for _, encoding := range encodings {
		if packed, ok := s.files[name+encoding.suffix]; ok && accepts(r, encoding.name) {
			header.Set("Content-Encoding", encoding.name)
			header.Set("Content-Length", strconv.Itoa(len(packed)))
			content = packed
			break
		}
	}
	if strings.HasPrefix(name, s.assetFolder()) {
		header.Set("Cache-Control", cacheForEver)
	} else {
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", fmt.Sprintf(`"%s-%x"`, s.version, crc32.ChecksumIEEE(content)))
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// accepts reports whether Accept-Encoding names an encoding with a weight above zero.
func accepts(r *http.Request, encoding string) bool {
	offers := strings.ToLower(strings.Join(r.Header.Values("Accept-Encoding"), ","))
	for offer := range strings.SplitSeq(strings.ReplaceAll(offers, " ", ""), ",") {
		if name, weight, weighted := strings.Cut(offer, ";q="); name == encoding {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
