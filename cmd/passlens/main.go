// Command passlens is the explorer's server and command line. docs/command-line.md describes it.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/printable"
)

// version is set by the Makefile.
var version string

const (
	exitBadInput = 1
	exitBadUsage = 2
)

// errReported ends a command that has printed its own diagnostic.
var errReported = errors.New("reported")

// usageError is a mistake on the command line that a command finds for itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	root, started := rootCommand(), false
	// Whatever fails before a command starts is cobra's complaint about the usage.
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(respell(root, os.Args[1:]))
	command, err := root.ExecuteC()
	var status programStatus
	switch {
	case err == nil:
	case errors.As(err, &status):
		os.Exit(int(status))
	case errors.Is(err, errReported):
		os.Exit(exitBadInput)
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "passlens: error: %s\nRun '%s --help' for usage.\n", printable.String(err.Error()), command.CommandPath())
		os.Exit(exitBadUsage)
	default:
		fmt.Fprintf(os.Stderr, "passlens: error: %s\n", printable.String(err.Error()))
		os.Exit(exitBadInput)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "passlens",
		Short: "See what LLVM's passes do, and why",
		Long: `passlens shows LLVM IR before and after each pass, draws coroutine frames, GPU stacks and spills
and SPIR-V modules, and says why each thing is where it is. Start with 'passlens serve'.

A FILE of '-', or none, is standard input.
Exit status: 0 done, 1 bad or unsupported input, 2 bad usage.`,
		Version:       fmt.Sprintf("%s (models LLVM %s)", buildVersion(), explorer.LLVMVersion),
		Args:          rejectUnknownCommand,
		RunE:          func(root *cobra.Command, _ []string) error { return root.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(serveCommand(), optCommand(), llcCommand(), explainCommand(), runCommand(), linkCommand(), reportCommand(), siteCommand())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return version
}
