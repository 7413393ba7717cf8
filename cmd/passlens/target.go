package main

import (
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/passes"
)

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
				if aim().Flags == nil {
					aim().Flags = map[string]int{}
				}
				aim().Flags[flag.Name] = int(value)
				return err
			})
		}
	}
}

// addRequestTargetFlags leaves the request with no target unless one of the flags is given.
func addRequestTargetFlags(command *cobra.Command, request *explorer.RunRequest) {
	addTargetFlags(command, func() *passes.Target {
		if request.Target == nil {
			request.Target = &passes.Target{}
		}
		return request.Target
	})
}
