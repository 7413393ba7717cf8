package main

import (
	"io"

	"github.com/passlens/passlens/cmd/passlens/internal/tables"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
)

func explainCommand() *cobra.Command {
	var request explorer.RunRequest
	command := &cobra.Command{
		Use:   "explain [FILE]",
		Short: "Print each coroutine's frame or kernel's stack, and the reason for every byte",
		Long: `Runs the passes, and prints what they laid out: each field of each frame with its reasons,
what stayed out, advice, the state machine, and which calls keep their frame off the heap.
For NVPTX it prints each function's stack, and the copies that became loops.
For AMDGPU it prints the value in each lane of a VGPR, scratch memory and register pressure.`,
		Example: `  clang++ -std=c++20 -O2 -g -fno-discard-value-names -Xclang -disable-llvm-passes -S -emit-llvm gen.cpp
  passlens explain gen.ll
  passlens explain gen.ll --against gen-before.ll
  passlens explain kernel.ll -O0`,
		Args: atMostOneFile,
	}
	addRunFlags(command, &request)
	asJSON := command.Flags().Bool("json", false, "print JSON in place of tables")
	against := command.Flags().String("against", "", "also say what changed since this older `file`")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *against == "-" && (len(args) == 0 || args[0] == "-") {
			return usagef("only one of the two files can be standard input")
		}
		in, explanation, err := explain(command, args, request)
		if err != nil {
			return err
		}
		if *against != "" && explanation.Error == nil {
			oldInput, old, err := explain(command, []string{*against}, request)
			if err != nil {
				return err
			}
			if err := oldInput.report(command.ErrOrStderr(), request.Pipeline, old.Notices, old.Error); err != nil {
				return err
			}
			explanation.CompareWith(old)
		}
		if *asJSON {
			err = writeJSON(command.OutOrStdout(), explanation)
		} else {
			_, err = io.WriteString(command.OutOrStdout(), tables.Of(explanation, *against != ""))
		}
		if err != nil {
			return err
		}
		return in.report(command.ErrOrStderr(), request.Pipeline, explanation.Notices, explanation.Error)
	}
	return command
}

func explain(command *cobra.Command, args []string, request explorer.RunRequest) (input, *explorer.Explanation, error) {
	compiler, in, err := prepare(command, args)
	if err != nil {
		return input{}, nil, err
	}
	explanation, err := compiler.explain(request, in.source)
	return in, explanation, err
}
