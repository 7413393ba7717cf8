package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/diag"
)

// respell lets every flag have one dash or two, as LLVM's tools do: -passes=P becomes --passes=P,
// and --S becomes -S.
func respell(root *cobra.Command, args []string) []string {
	command := root
	if len(args) > 0 {
		if found, _, err := root.Find(args[:1]); err == nil {
			command = found
		}
	}
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		bare := strings.TrimPrefix(strings.TrimPrefix(args[i], "-"), "-")
		name, _, hasValue := strings.Cut(bare, "=")
		if bare == args[i] || name == "" {
			continue
		}
		flag := command.Flags().Lookup(name)
		if args[i] = "--" + bare; len(name) == 1 {
			flag, args[i] = command.Flags().ShorthandLookup(name), "-"+bare
		}
		if flag != nil && flag.NoOptDefVal == "" && !hasValue {
			i++ // The next argument is the flag's value.
		}
	}
	return args
}

func suggestFlag(command *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return err
	}
	name := unknown.GetSpecifiedName()
	isPass := func(pass explorer.PassInfo) bool { return pass.Name == name }
	if command.Flags().Lookup("passes") != nil && slices.ContainsFunc(description().Passes, isPass) {
		return fmt.Errorf("%w; to run that pass, write -passes=%s", err, name)
	}
	names := []string{}
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	if near := diag.Nearest(name, names); near != "" && len(name) > 2 {
		return fmt.Errorf("%w; did you mean --%s?", err, near)
	}
	return err
}

func rejectUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if near := diag.Nearest(args[0], names); near != "" {
		return fmt.Errorf("unknown command '%s'; did you mean '%s'?", args[0], near)
	}
	return fmt.Errorf("unknown command '%s'", args[0])
}

func atMostOneFile(command *cobra.Command, args []string) error {
	for _, arg := range args {
		if bare := strings.TrimLeft(arg, "\u2010\u2011\u2013\u2014\u2212"); bare != arg {
			if _, err := os.Stat(arg); err != nil {
				return fmt.Errorf("'%s' begins with a typographic dash, as copying from a web page leaves; write -%s", arg, bare)
			}
		}
	}
	if len(args) > 1 {
		return fmt.Errorf("%s reads one file, and was given %d", command.Name(), len(args))
	}
	return nil
}
