package web

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
)

// reportSlot is an empty element of the report's shell, which names the file that goes into it.
var reportSlot = regexp.MustCompile(`(<script id="([^"]+)" type="application/gzip"[^>]*>)</script>`)

// Report makes one HTML file that shows an input with no network, from the files of static.Built.
// The input is a workspace file or a log of passes, and name is its title.
func Report(built fs.FS, name string, input []byte) ([]byte, error) {
	shell, err := fs.ReadFile(built, "report.html")
	if err != nil {
		return nil, fmt.Errorf("reading the built files: %w", err)
	}
	about, _ := json.Marshal(map[string]string{"name": name}) // Strings always marshal.
	own := map[string][]byte{"about.json": about, "input": input}
	var report []byte
	done := 0
	for _, at := range reportSlot.FindAllSubmatchIndex(shell, -1) {
		file := string(shell[at[4]:at[5]])
		var packed []byte
		if content, isOwn := own[file]; isOwn {
			packed = gzipped(content)
		} else if packed, err = fs.ReadFile(built, file+".gz"); err != nil {
			return nil, fmt.Errorf("reading the built files: %w", err)
		}
		report = base64.StdEncoding.AppendEncode(append(report, shell[done:at[3]]...), packed)
		done = at[3]
	}
	return append(report, shell[done:]...), nil
}

func gzipped(content []byte) []byte {
	// A buffer takes every write, so nothing here can fail.
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}
