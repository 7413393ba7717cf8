package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/limits"
	"github.com/passlens/passlens/internal/workspace"
	"github.com/passlens/passlens/static"
	"github.com/passlens/passlens/web"
)

var errLessonReport = errors.New("a lesson needs an input that can be edited, and a report has none; share it with `passlens link`")

func reportCommand() *cobra.Command {
	var request explorer.RunRequest
	command := &cobra.Command{
		Use:   "report [FILE] -o REPORT.html",
		Short: "Write one HTML file that shows every step and picture, with no network",
		Long: `Writes the explorer, the engine and FILE as one HTML file that opens from disk.
FILE may also be a log of passes, a SPIR-V module, or a workspace file, which the report opens at its screen.`,
		Example: `  passlens report gen.ll -o gen.html
  passlens report kernel.ll -mcpu=gfx90a -O0 -o kernel.html`,
		Args: atMostOneFile,
	}
	addRunFlags(command, &request)
	output := command.Flags().StringP("output", "o", "", "write the report to this `file`; - is standard output")
	command.RunE = func(command *cobra.Command, args []string) error {
		if *output == "" {
			return usagef("report needs a file to write, as in -o report.html")
		}
		built, err := static.Built()
		if err != nil {
			return err
		}
		in, err := readInput(command, args)
		if err != nil {
			return err
		}
		carried, err := reportInput(command.ErrOrStderr(), in, request)
		if err != nil {
			return err
		}
		report, err := web.Report(built, filepath.Base(in.name), carried)
		if err != nil {
			return err
		}
		return writeOutput(command, *output, report)
	}
	return command
}

// checkWorkspace refuses a workspace file that a report could not show.
func checkWorkspace(in input) error {
	link, err := explorer.OpenLink(string(in.source))
	if err != nil {
		return err
	}
	state := link.State
	if state.Lesson != nil && state.Lesson.Step == "" {
		return errLessonReport
	}
	if needsClang(state) || state.Compare != nil && needsClang(state.Compare.LinkState) {
		return errors.New("this workspace needs clang, which only the explorer has; open it there, and download the report under Share")
	}
	return nil
}

func needsClang(state explorer.LinkState) bool {
	return state.Source != nil || strings.HasPrefix(strings.TrimSpace(state.Pipeline), "default<")
}

// reportInput is what a report carries: a workspace file, or a log that is too large for one.
func reportInput(notes io.Writer, in input, request explorer.RunRequest) ([]byte, error) {
	if isWorkspace(in.source) {
		if hasRunFlags(request) {
			return nil, usagef("a workspace file has its own pipeline and target, so it takes no flags for them")
		}
		return in.source, checkWorkspace(in)
	}
	if in.isLesson() {
		return nil, errLessonReport
	}
	isLargeLog := len(in.source) > limits.EditedLogBytes && explorer.IsLog(in.source)
	if isLargeLog && len(in.source) > limits.ReportLogBytes {
		return nil, fmt.Errorf("the log is larger than a report's limit of %d MiB; -print-changed or -filter-print-funcs=NAME makes a much smaller one",
			limits.ReportLogBytes>>20)
	}
	state, err := checkedState(notes, in, request)
	if err != nil || isLargeLog {
		return in.source, err
	}
	fragment, err := explorer.Link(state, in.source)
	return []byte(workspace.File(fragment)), err
}
