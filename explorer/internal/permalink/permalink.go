// Package permalink packs bytes into a URL fragment, and unpacks them again:
//
//	v1/22.1/DATA/CHECKSUM
//
// The checksum comes last. A fragment that lacks part of it was therefore cut short, and none
// ends in a character that a chat program might take for punctuation.
package permalink

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/passlens/passlens/internal/workspace"
)

// Version is the format that Pack writes. Unpack must read every earlier one for ever.
const Version = 1

const checksumDigits = 8

// The ways in which a fragment cannot be unpacked. Their texts are shown to the user.
var (
	ErrNotALink = errors.New("this is not a passlens link")
	ErrCutShort = errors.New("this link was cut short, as happens to long links in chat and mail; ask for it again, or for the file")
	ErrDamaged  = errors.New("this link is damaged: some of its characters were changed or lost; ask for it again, or for the file")
	ErrNewer    = errors.New("this link was made by a newer passlens")
	ErrTooLarge = errors.New("this link holds too much")
	ErrBadFile  = errors.New("this workspace file is damaged or was cut short; ask for it again")
)

// Pack makes a fragment, with no #, of a payload and the LLVM version that was modelled.
func Pack(llvm string, payload []byte) string {
	// The level is valid and a buffer takes every write, so nothing here can fail.
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, flate.BestCompression)
	_, _ = w.Write(payload)
	_ = w.Close()
	body := fmt.Sprintf("v%d/%s/%s/", Version, llvm, base64.RawURLEncoding.EncodeToString(deflated.Bytes()))
	return body + checksum(body)
}

func checksum(body string) string {
	return fmt.Sprintf("%0*x", checksumDigits, crc32.ChecksumIEEE([]byte(body)))
}

// Unpack reads a fragment, or a workspace file. It stops inflating as soon as the payload is longer than limit.
func Unpack(text string, limit int) (llvm string, payload []byte, err error) {
	fragment, isFile := workspace.Fragment(text)
	llvm, payload, err = unpack(fragment, limit)
	if isFile && (errors.Is(err, ErrNotALink) || errors.Is(err, ErrCutShort) || errors.Is(err, ErrDamaged)) {
		err = ErrBadFile
	}
	return llvm, payload, err
}

func unpack(fragment string, limit int) (llvm string, payload []byte, err error) {
	// A link in prose picks up the punctuation that follows it.
	fragment = strings.TrimRight(visibleASCII(fragment), `.,;:!?)]>'"`)
	fields := strings.SplitN(fragment, "/", 4)
	digits, isVersion := strings.CutPrefix(fields[0], "v")
	version, err := strconv.Atoi(digits)
	switch {
	case fragment == "" || fragment == "v":
		return "", nil, ErrCutShort
	case !isVersion || err != nil || version < 1:
		return "", nil, ErrNotALink
	case version > Version:
		return "", nil, ErrNewer
	case len(fields) < 4 || len(fields[3]) < checksumDigits:
		return "", nil, ErrCutShort
	case fields[3] != checksum(strings.TrimSuffix(fragment, fields[3])):
		return "", nil, ErrDamaged
	}
	inflater := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(fields[2])))
	payload, err = io.ReadAll(io.LimitReader(inflater, int64(limit)+1))
	switch {
	case len(payload) > limit:
		return "", nil, ErrTooLarge
	case err != nil:
		return "", nil, ErrDamaged
	}
	return fields[1], payload, nil
}

// visibleASCII undoes an address bar's escapes, and drops what no link has: the line ends of mail, a page's
// invisible breaks, a byte order mark and the zeros of UTF-16. The checksum vouches for what is left.
func visibleASCII(fragment string) string {
	kept := make([]byte, 0, len(fragment))
	for i := 0; i < len(fragment); i++ {
		c := fragment[i]
		if c == '%' && i+2 < len(fragment) {
			if escaped, err := strconv.ParseUint(fragment[i+1:i+3], 16, 8); err == nil {
				c, i = byte(escaped), i+2
			}
		}
		if c > ' ' && c <= '~' {
			kept = append(kept, c)
		}
	}
	return string(kept)
}
