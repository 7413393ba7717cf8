package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/passlens/passlens/cmd/passlens/internal/tables"

	"github.com/spf13/cobra"

	"github.com/passlens/passlens/explorer"
	"github.com/passlens/passlens/internal/printable"
	"github.com/passlens/passlens/ir"
	"github.com/passlens/passlens/ir/interp"
)

// A terminal can wait for more than a page should.
const (
	runSteps  = 10 * interp.DefaultSteps
	runOutput = 64 * interp.DefaultOutput
)

// programStatus ends the command with the status of the program that it ran.
type programStatus int

func (s programStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

func runCommand() *cobra.Command {
	var request explorer.ExecuteRequest
	command := &cobra.Command{
		Use:   "run [FILE]",
		Short: "Interpret main, another function or a GPU kernel",
		Long: `Interprets the IR, after the passes of --pipeline if there is one, and stops at undefined behaviour.
As with lli, the exit status is that of main. For another function, its result and its buffers are printed.

An argument is a number, {1, 2.5}, <1, 2>, null, @global, "text", or a buffer: i32[1, 2, 3], float[0; 64], i32[0..64].`,
		Example: `  passlens run hello.ll
  passlens run hello.ll --pipeline sroa,instcombine --ignore-optnone --stats
  passlens run scale.ll --function scale --groups 2 --group-size 32 --arg 'float[0..64]' --arg 0.5`,
		Args: atMostOneFile,
	}
	addPipelineFlags(command, &request.RunRequest)
	flags := command.Flags()
	flags.Lookup("pipeline").Usage = "first run these `passes`; coroutines are lowered in any case"
	function := flags.String("function", "main", "the `name` of the function to run")
	flags.StringArrayVar(&request.Args, "arg", nil, "an `argument`; give one for each parameter")
	groups := flags.String("groups", "1", "a kernel's number of groups, as `X[,Y[,Z]]`")
	groupSize := flags.String("group-size", "1", "the work-items in each group, as `X[,Y[,Z]]`")
	flags.Uint64Var(&request.Budget.Steps, "max-steps", runSteps, "stop after this `number` of steps")
	flags.Uint64Var(&request.Budget.Memory, "max-memory", interp.DefaultMemory, "stop past this many `bytes` of memory")
	flags.Uint64Var(&request.Budget.Output, "max-output", runOutput, "stop past this many `bytes` of output")
	stats := flags.Bool("stats", false, "count the executed instructions, on standard error")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		request.Function, request.Launch = spellFunction(*function), &interp.Launch{}
		if request.Launch.Groups, err = parseExtent("groups", *groups); err != nil {
			return err
		}
		if request.Launch.GroupSize, err = parseExtent("group-size", *groupSize); err != nil {
			return err
		}
		if budget := request.Budget; min(budget.Steps, budget.Memory, budget.Output) == 0 {
			return usagef("a budget must be above 0")
		}
		return execute(command, args, request, *stats)
	}
	return command
}

// spellFunction takes a name as the IR spells it, or bare.
func spellFunction(name string) string {
	if strings.HasPrefix(name, "@") {
		return name
	}
	return ir.Spell('@', name)
}

func parseExtent(flag, text string) (extent [3]uint32, err error) {
	for i, part := range strings.Split(text, ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(part), 10, 32)
		if err != nil || n == 0 || i >= len(extent) {
			return extent, usagef("--%s needs up to three numbers above 0, such as 16,16, and not '%s'", flag, text)
		}
		extent[i] = uint32(n)
	}
	return extent, nil
}

func execute(command *cobra.Command, args []string, request explorer.ExecuteRequest, stats bool) error {
	compiler, in, err := prepare(command, args)
	if err != nil {
		return err
	}
	result, err := compiler.execute(request, in.source)
	if err != nil {
		return err
	}
	stderr := command.ErrOrStderr()
	if err := in.report(stderr, request.Pipeline, result.Notices, result.Error); err != nil {
		return err
	}
	run, isMain := result.Execution, request.Function == "@main"
	output := run.Output
	if !isMain && run.Problem == nil {
		output = append(output, resultText(run)...)
	}
	if _, err := command.OutOrStdout().Write(output); err != nil {
		return err
	}
	if stats && run.Ending != explorer.NotStarted {
		writeStats(stderr, run)
	}
	switch {
	case run.Problem != nil:
		return in.reportProblem(stderr, run)
	case (isMain || run.Ending == interp.Exited) && run.Status&0xFF != 0:
		return programStatus(run.Status & 0xFF)
	}
	return nil
}

func resultText(run *explorer.Execution) (text string) {
	if run.Result != "" {
		text = printable.String(run.Result) + "\n"
	}
	for _, buffer := range run.Buffers {
		text += fmt.Sprintf("argument %d: %s\n", buffer.Param+1, printable.String(buffer.Contents))
	}
	return text
}

func writeStats(w io.Writer, run *explorer.Execution) {
	if run.LoweredBy != "" {
		fmt.Fprintf(w, "coroutines were lowered by %s\n", run.LoweredBy)
	}
	fmt.Fprintf(w, "%15s instructions\n", tables.Number(run.Instructions))
	for _, count := range run.Executed {
		fmt.Fprintf(w, "%15s   %s\n", tables.Number(count.Count), count.Opcode)
	}
	fmt.Fprintf(w, "%15s heap allocations\n", tables.Number(run.Allocations))
}

// reportProblem prints why a run stopped, and how it got there.
func (in input) reportProblem(w io.Writer, run *explorer.Execution) error {
	failed := in.report(w, "", nil, &explorer.Failure{Error: *run.Problem})
	var notes []explorer.Notice
	note := func(at explorer.Place, message string) {
		if at.Source != nil {
			message += fmt.Sprintf(" (%s:%d)", at.Source.File, at.Source.Line)
		}
		notes = append(notes, explorer.Notice{Line: at.Line, Message: message})
	}
	for i, at := range run.Stack {
		if i > 0 {
			note(at, "called from "+at.Function)
		} else if at.Source != nil {
			note(at, "in "+at.Function)
		}
	}
	if run.Uninitialised != nil && run.Ending == interp.Undefined {
		note(*run.Uninitialised, "earlier, memory that was never written was read as 0")
	}
	if err := in.report(w, "", notes, nil); err != nil {
		return err
	}
	return failed
}
