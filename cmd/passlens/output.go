package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// writeOutput writes the file that -o names, or standard output for "-".
func writeOutput(command *cobra.Command, name string, content []byte) error {
	if name != "-" {
		return os.WriteFile(name, content, 0o666)
	}
	_, err := command.OutOrStdout().Write(content)
	return err
}

// writeJSON also escapes DEL and the C1 control characters, which the library leaves as they are.
func writeJSON(w io.Writer, value any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	var escapes []string
	for control := rune(0x7f); control <= 0x9f; control++ {
		escapes = append(escapes, string(control), fmt.Sprintf(`\u%04x`, control))
	}
	_, err := strings.NewReplacer(escapes...).WriteString(w, text.String())
	return err
}

func bufferDumps(command *cobra.Command) *bufio.Writer {
	return bufio.NewWriterSize(command.ErrOrStderr(), 64<<10)
}
