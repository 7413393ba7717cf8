package main

import (
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/passlens/passlens/passes"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/passlens/passlens/explorer"
)

func addOptnoneFlag(command *cobra.Command, ignore *bool) {
	command.Flags().BoolVar(ignore, "ignore-optnone", false, "let the passes work on functions that are marked optnone, as by clang -O0")
}

// addPipelineFlags gives a command --ignore-optnone and --pipeline, which also answers to opt's name for it.
func addPipelineFlags(command *cobra.Command, request *explorer.RunRequest) {
	addOptnoneFlag(command, &request.IgnoreOptnone)
	command.Flags().StringVarP(&request.Pipeline, "pipeline", "p", "", "run these `passes`; by default the input chooses")
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "passes" {
			return "pipeline"
		}
		return pflag.NormalizedName(name)
	})
}

func addDumpFlags(command *cobra.Command, dumps *explorer.DumpFlags) {
	flags := command.Flags()
	flags.BoolVar(&dumps.PrintBeforeAll, "print-before-all", false, "dump the code before every pass")
	flags.BoolVar(&dumps.PrintAfterAll, "print-after-all", false, "dump the code after every pass")
	flags.StringSliceVar(&dumps.PrintBefore, "print-before", nil, "dump the code before these `passes`")
	flags.StringSliceVar(&dumps.PrintAfter, "print-after", nil, "dump the code after these `passes`")
}

var description = sync.OnceValue(func() explorer.Description { return explorer.NewEngine().Describe() })

// addTargetFlags gives a command llc's flags for the target. They are written to what aim returns.
func addTargetFlags(command *cobra.Command, aim func() *passes.Target) {
	flags := command.Flags()
	addFeatures := func(list string) error {
		aim().Features = strings.Trim(aim().Features+","+list, ",")
		return nil
	}
	flags.Func("mtriple", "compile for this `triple`, and not the input's", func(triple string) error {
		aim().Triple = triple
		return nil
	})
	flags.Func("mcpu", "compile for this `processor`", func(cpu string) error {
		aim().CPU = cpu
		return nil
	})
	flags.Func("mattr", "switch these `features` on or off, as in +a,-b", addFeatures)
	for _, level := range [][2]string{{"O0", "do not optimise in the back end"}, {"O1", ""}, {"O2", "optimise in the back end, as by default"}, {"O3", ""}} {
		flags.BoolFunc(level[0], level[1], func(string) error {
			aim().Level = level[0]
			return nil
		})
		flags.Lookup(level[0]).Hidden = level[1] == ""
	}
	for _, target := range description().Targets {
		for _, flag := range target.Flags {
			if flag.Features {
				flags.Func(flag.Name, flag.Purpose, addFeatures)
				continue
			}
			flags.Func(flag.Name, flag.Purpose, func(text string) error {
				value, err := strconv.ParseUint(strings.NewReplacer("true", "1", "false", "0").Replace(text), 10, 31)
				if err != nil {
					return errors.New("it needs a whole number from 0 to 2147483647, true or false")
				}
				if aim().Flags == nil {
					aim().Flags = map[string]int{}
				}
				aim().Flags[flag.Name] = int(value)
				return nil
			})
		}
	}
}

// addRunFlags gives a command the flags for the pipeline and the target.
func addRunFlags(command *cobra.Command, request *explorer.RunRequest) {
	addPipelineFlags(command, request)
	addTargetFlags(command, func() *passes.Target { return targetOf(request) })
}

// hasRunFlags reports whether any flag of addRunFlags was given.
func hasRunFlags(request explorer.RunRequest) bool {
	return request.Pipeline != "" || request.Target != nil || request.IgnoreOptnone
}

// targetOf is for a flag to write to. A request has no target until one does.
func targetOf(request *explorer.RunRequest) *passes.Target {
	if request.Target == nil {
		request.Target = &passes.Target{}
	}
	return request.Target
}
