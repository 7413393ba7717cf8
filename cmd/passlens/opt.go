package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
)

// levels are opt's -O flags. They stand for LLVM's own pipelines, which are refused by name.
var levels = []string{"O0", "O1", "O2", "O3", "Os", "Oz"}

// legacyPass is one that LLVM's opt runs only by a flag of its own.
const legacyPass = "nvptx-lower-aggr-copies"

func optCommand() *cobra.Command {
	var request explorer.OptRequest
	var output, printChanged string
	command := &cobra.Command{
		Use:   "opt [FILE]",
		Short: "Run passes over LLVM IR, with the flags of LLVM's opt",
		Long: `Reads LLVM IR, runs the passes, and prints the result as text. With no -passes it only
reads, verifies and prints. Dumps go to standard error. Every flag may have one dash or two.`,
		Example: `  passlens opt -passes=mem2reg,simplifycfg -S sum.ll
  passlens opt -passes=coro-early,coro-split,coro-cleanup -print-changed -disable-output gen.ll`,
		Args: atMostOneFile,
	}
	flags := command.Flags()
	flags.StringVarP(&request.Pipeline, "passes", "p", "", "run this `pipeline`")
	flags.StringVarP(&output, "output", "o", "-", "write the result to this `file`")
	flags.BoolP("text", "S", false, "write the result as text, as passlens always does")
	flags.BoolVar(&request.DisableOutput, "disable-output", false, "do not write the result")
	addDumpFlags(command, &request.DumpFlags)
	flags.StringVar(&printChanged, "print-changed", "", "dump the IR when a pass changes it; the `mode` quiet says nothing else")
	flags.Lookup("print-changed").NoOptDefVal = "verbose"
	flags.BoolVar(&request.PrintModuleScope, "print-module-scope", false, "dump the whole module, and not only the function")
	flags.StringSliceVar(&request.FilterFuncs, "filter-print-funcs", nil, "dump only these `functions`")
	lowerCopies := flags.Bool(legacyPass, false, "run that pass of the NVPTX back end, after any others")
	addOptnoneFlag(command, &request.IgnoreOptnone)
	flags.Bool("verify-each", false, "verify after every pass, as passlens always does")
	for _, level := range levels {
		flags.Bool(level, false, "")
		flags.Lookup(level).Hidden = true
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		for _, level := range levels {
			if flags.Changed(level) {
				request.Pipeline = "default<" + level + ">"
			}
		}
		if *lowerCopies {
			request.Pipeline = strings.TrimPrefix(request.Pipeline+","+legacyPass, ",")
		}
		switch printChanged {
		case "":
		case "verbose", "quiet":
			request.PrintChanged, request.Quiet = true, printChanged == "quiet"
		default:
			return usagef("-print-changed has the modes 'verbose' and 'quiet', and not '%s'; 'passlens serve' shows diffs", printChanged)
		}
		return runOpt(command, args, request, output)
	}
	return command
}

func runOpt(command *cobra.Command, args []string, request explorer.OptRequest, output string) error {
	compiler, in, err := prepare(command, args)
	if err != nil {
		return err
	}
	request.File = in.name
	dumps := bufferDumps(command)
	result, err := compiler.opt(request, in.source, dumps)
	if err := errors.Join(err, dumps.Flush()); err != nil {
		return err
	}
	if err := in.report(command.ErrOrStderr(), request.Pipeline, result.Notices, result.Error); err != nil || request.DisableOutput {
		return err
	}
	return writeOutput(command, output, []byte(result.Output))
}
