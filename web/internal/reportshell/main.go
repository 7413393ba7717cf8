// Command reportshell prints the page that `passlens report` and the explorer's Download button both fill.
// Its standard input is the script that unpacks a report.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"log"
	"os"
)

// slots are the files of a report. Whoever fills the shell brings about.json and input; the rest are built files.
var slots = []struct{ name, contentType string }{
	{"about.json", "application/json"},
	{"input", "application/octet-stream"},
	{"icon.svg", "image/svg+xml"},
	{"licenses.txt", "text/plain;charset=utf-8"},
	{"app.css", "text/css;charset=utf-8"},
	{"report.js", "text/javascript"},
	{"worker.js", "text/javascript"},
	{"layout.js", "text/javascript"},
	{"engine.wasm", "application/wasm"},
}

// contentPolicy lets a report run its one script and what that unpacks, and reach no network.
func contentPolicy(script string) string {
	hash := sha256.Sum256([]byte(script))
	return "default-src 'none'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "' blob: 'wasm-unsafe-eval'; " +
		"style-src blob:; img-src blob: data:; connect-src blob: data:; worker-src blob:; base-uri 'none'; form-action 'none'"
}

func main() {
	script, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = shell(string(script)).Render(context.Background(), os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
