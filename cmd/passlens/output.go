package main

import (
	"os"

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
