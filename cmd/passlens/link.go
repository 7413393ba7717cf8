package main

import (
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/printable"
)

// longLink is the length past which chat and mail programs begin to cut links.
const longLink = 2000

func linkCommand() *cobra.Command {
	var request explorer.RunRequest
	command := &cobra.Command{
		Use:   "link [FILE]",
		Short: "Print a permalink to a file, or the file in a permalink",
		Long: `Prints a URL that opens the explorer on FILE. The file is inside the URL; nothing is uploaded.
With --decode, the argument is such a URL, and its file is printed.`,
		Example: `  passlens link gen.ll --base https://example.org/passlens/
  passlens link --decode 'http://127.0.0.1:8080/#v1/...' > gen.ll`,
		Args: atMostOneFile,
	}
	addPipelineFlags(command, &request)
	addRequestTargetFlags(command, &request)
	base := command.Flags().String("base", "http://"+defaultAddress+"/", "the explorer's `URL`")
	decode := command.Flags().Bool("decode", false, "print the file in a URL; with no URL, read one from standard input")
	second := command.Flags().Bool("second", false, "with --decode, print the second file of a comparison")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *second && !*decode {
			return usagef("--second needs --decode")
		}
		if !*decode {
			return makeLink(command, args, request, *base)
		}
		if command.Flags().Changed("base") || command.Flags().Changed("pipeline") {
			return usagef("--decode takes neither --base nor --pipeline")
		}
		return decodeLink(command, args, *second)
	}
	return command
}

func makeLink(command *cobra.Command, args []string, request explorer.RunRequest, base string) error {
	page, err := url.Parse(base)
	if err != nil || page.Host == "" || page.Scheme != "http" && page.Scheme != "https" {
		return usagef("--base needs a URL such as https://example.org/passlens/, and '%s' is not one", base)
	}
	in, err := readInput(command, args)
	if err != nil {
		return err
	}
	trace := explorer.NewEngine().Run(request, in.source).Trace
	if err := in.report(command.ErrOrStderr(), request.Pipeline, trace.Notices, trace.Error); err != nil {
		return err
	}
	state := explorer.LinkState{Pipeline: trace.Pipeline, Chosen: strings.TrimSpace(request.Pipeline) == "", IgnoreOptnone: request.IgnoreOptnone}
	state.Target = request.Target
	if page.Fragment, err = explorer.Link(state, in.source); err != nil {
		return err
	}
	link := page.String()
	if len(link) > longLink {
		fmt.Fprintf(command.ErrOrStderr(), "%s: warning: the link has %s characters, and chat and mail may cut one of over %s; send the file too\n",
			printable.String(in.name), grouped(uint64(len(link))), grouped(longLink))
	}
	_, err = fmt.Fprintln(command.OutOrStdout(), link)
	return err
}

func decodeLink(command *cobra.Command, args []string, second bool) error {
	link := "-"
	if len(args) > 0 {
		link = args[0]
	}
	if link == "-" { // A long link does not fit on a command line.
		text, err := io.ReadAll(io.LimitReader(command.InOrStdin(), explorer.MaxLinkBytes))
		if err != nil {
			return err
		}
		link = string(text)
	}
	opened, err := explorer.OpenLink(link[strings.IndexByte(link, '#')+1:])
	if err != nil {
		return err
	}
	if opened, err = pickSide(command.ErrOrStderr(), opened, second); err != nil {
		return err
	}
	if opened.Binary != nil {
		opened.Source = string(opened.Binary)
	}
	_, err = io.WriteString(command.OutOrStdout(), opened.Source)
	return err
}
