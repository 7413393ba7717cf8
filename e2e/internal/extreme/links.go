package extreme

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"hash/crc32"

	"github.com/passlens/passlens/internal/limits"
)

// Deflate compresses the payload of a link.
func Deflate(payload []byte, level int) []byte {
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, level) // The level is valid, and a buffer takes every write.
	_, _ = w.Write(payload)
	_ = w.Close()
	return deflated.Bytes()
}

// Seal makes a link's fragment around deflated bytes.
func Seal(deflated []byte) string {
	body := "v1/22.1/" + base64.RawURLEncoding.EncodeToString(deflated) + "/"
	return fmt.Sprintf("%s%08x", body, crc32.ChecksumIEEE([]byte(body)))
}

// LinkOfGibibytes is a fragment that a browser will open, and that inflates to more than the engine's memory.
func LinkOfGibibytes() string {
	var mebibyte bytes.Buffer
	w, _ := flate.NewWriter(&mebibyte, flate.BestCompression) // The level is valid, and a buffer takes every write.
	_, _ = w.Write(bytes.Repeat([]byte(" "), 1<<20))
	_ = w.Flush()
	return Seal(bytes.Repeat(mebibyte.Bytes(), limits.EngineMemoryBytes>>20+100))
}
