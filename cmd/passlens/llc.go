package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

func llcCommand() *cobra.Command {
	var request explorer.LlcRequest
	command := &cobra.Command{
		Use:   "llc [FILE]",
		Short: "Compile LLVM IR for a GPU, with the flags of LLVM's llc",
		Long: `Runs the back end of the input's triple, or of -mtriple, and prints assembly; or MIR, if it stops
before that. Dumps go to standard error. Every flag may have one dash or two.`,
		Example: `  passlens llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 kernel.ll -o kernel.ptx
  passlens llc -O0 -stop-after=nvptx-prolog-epilog kernel.ll`,
		Args: atMostOneFile,
	}
	flags := command.Flags()
	addTargetFlags(command, func() *passes.Target { return &request.Target })
	output := flags.StringP("output", "o", "-", "write the result to this `file`")
	fileType := flags.String("filetype", "asm", "write this `kind` of file: asm, obj or null")
	runPass := flags.StringArray("run-pass", nil, "run only these `passes`, or none")
	flags.StringVar(&request.StartBefore, "start-before", "", "begin with this `pass`")
	flags.StringVar(&request.StartAfter, "start-after", "", "begin after this `pass`")
	flags.StringVar(&request.StopBefore, "stop-before", "", "print MIR in place of running this `pass`")
	flags.StringVar(&request.StopAfter, "stop-after", "", "print MIR after this `pass`")
	addDumpFlags(command, &request.DumpFlags)
	flags.Bool("verify-machineinstrs", false, "verify after every pass, as passlens always does")
	addOptnoneFlag(command, &request.IgnoreOptnone)
	command.MarkFlagsMutuallyExclusive("start-before", "start-after", "run-pass")
	command.MarkFlagsMutuallyExclusive("stop-before", "stop-after", "run-pass")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *fileType != "asm" && *fileType != "obj" && *fileType != "null" {
			return usagef("-filetype is 'asm', 'obj' or 'null', and not '%s'", *fileType)
		}
		request.RunPass, request.Object = strings.Join(*runPass, ","), *fileType == "obj"
		if request.RunPass == "none" {
			request.RunPass = "," // An empty text would leave the choice to the input.
		}
		result, err := runLlc(command, args, request)
		if err != nil || *fileType == "null" {
			return err
		}
		return writeOutput(command, *output, append(result.Binary, result.Output...))
	}
	return command
}

func runLlc(command *cobra.Command, args []string, request explorer.LlcRequest) (*explorer.LlcResult, error) {
	compiler, in, err := prepare(command, args)
	if err != nil {
		return nil, err
	}
	request.File = in.name
	dumps := bufferDumps(command)
	result, err := compiler.llc(request, in.source, dumps)
	if err := errors.Join(err, dumps.Flush()); err != nil {
		return nil, err
	}
	return result, in.report(command.ErrOrStderr(), request.RunPass, result.Notices, result.Error)
}
